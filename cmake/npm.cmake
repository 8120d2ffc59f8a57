# Sets NODE_MODULES to the folder of the packages in package-lock.json: the checkout's own, if
# `npm ci` has been run there, or else a set in the build folder.
set(NODE_MODULES ${PROJECT_SOURCE_DIR}/node_modules)
if(EXISTS ${NODE_MODULES}/.package-lock.json)
  return()
endif()

set(folder ${PROJECT_BINARY_DIR}/npm)
set(NODE_MODULES ${folder}/node_modules)
foreach(name package.json package-lock.json)
  configure_file(${name} ${folder}/${name} COPYONLY)
endforeach()
if(${folder}/package-lock.json IS_NEWER_THAN ${NODE_MODULES}/.package-lock.json)
  find_program(NPM npm REQUIRED)
  execute_process(COMMAND ${NPM} ci --omit=dev --ignore-scripts --no-audit --no-fund --loglevel=error
                  WORKING_DIRECTORY ${folder} COMMAND_ERROR_IS_FATAL ANY)
endif()
