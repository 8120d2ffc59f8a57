# The dashboard: bundled by esbuild, and built in as `web_files`.
set(bundle ${CMAKE_CURRENT_BINARY_DIR}/bundle)
execute_process(COMMAND node -p "require.resolve('esbuild/bin/esbuild')"
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE ESBUILD OUTPUT_STRIP_TRAILING_WHITESPACE
  RESULT_VARIABLE missing ERROR_QUIET)
if(missing)
  message(FATAL_ERROR "The dashboard needs Node.js and its packages: run `./run build` or `npm ci`.")
endif()
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.ts src/*.tsx src/*.css)
file(GLOB static CONFIGURE_DEPENDS static/*)

set(outputs ${static} app.js app.css font.woff2)
list(TRANSFORM outputs REPLACE "^.*/" "")
list(TRANSFORM outputs PREPEND ${bundle}/)

add_custom_command(
  OUTPUT ${outputs}
  COMMAND ${ESBUILD} app=src/main.tsx --outdir=${bundle} --bundle --minify --format=esm
          --target=es2022 --jsx=automatic --jsx-import-source=preact --log-level=warning
          --loader:.woff2=file --asset-names=font --public-path=/
  COMMAND ${CMAKE_COMMAND} -E copy ${static} ${bundle}
  DEPENDS ${sources} ${static} ${ESBUILD}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Bundling the dashboard"
  VERBATIM)

add_library(web STATIC ${outputs})
embed_files(web web_files ${bundle} ${outputs})
