# The dashboard: bundled by esbuild, and built in as `web_files`.
set(bundle ${CMAKE_CURRENT_BINARY_DIR}/bundle)
set(ESBUILD ${NODE_MODULES}/esbuild/bin/esbuild)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.ts src/*.tsx src/*.css)
file(GLOB static CONFIGURE_DEPENDS static/*)

set(outputs ${static} app.js app.css font.woff2)
list(TRANSFORM outputs REPLACE "^.*/" "")
list(TRANSFORM outputs PREPEND ${bundle}/)

add_custom_command(
  OUTPUT ${outputs}
  COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${NODE_MODULES}
          ${ESBUILD} app=src/main.tsx --outdir=${bundle} --bundle --minify --format=esm
          --target=es2022 --jsx=automatic --jsx-import-source=preact --log-level=warning
          --loader:.woff2=file --asset-names=font --public-path=/
  COMMAND ${CMAKE_COMMAND} -E copy ${static} ${bundle}
  DEPENDS ${sources} ${static} ${ESBUILD}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Bundling the dashboard"
  VERBATIM)

add_library(web STATIC ${outputs})
embed_files(web web_files ${bundle} ${outputs})
