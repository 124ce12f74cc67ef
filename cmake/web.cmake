# The flags of the web, for Emscripten. tools/package reads the first two settings as plain words, and compiles the
# libraries, Relief and the game with them.
#
# A game keeps its own loop because Asyncify suspends it between frames. That works in every browser, which JSPI does
# not, and it cannot be combined with WebAssembly's own exceptions.
set(RELIEF_WEB_OPTIMISATION -Os)
set(RELIEF_WEB_COMPILE_FLAGS -fexceptions)

# Makes a program of a game into a page. ASSETS is its folder of assets, or empty. A game's own web/page.html takes the
# place of Relief's. tools/package calls this.
function(relief_web_program target assets)
  set(inputs "")
  set(preloads "")
  if(assets)
    file(GLOB_RECURSE inputs FOLLOW_SYMLINKS CONFIGURE_DEPENDS RELATIVE ${assets} ${assets}/*)
    list(FILTER inputs EXCLUDE REGEX "(^|/)\\.")
    foreach(name IN LISTS inputs)
      string(REPLACE @ @@ from "${assets}/${name}")
      string(REPLACE @ @@ to "/assets/${name}")
      string(REPLACE "\"" "\\\"" option "${from}@${to}")
      string(APPEND preloads "--preload-file \"${option}\"\n")
    endforeach()
    list(TRANSFORM inputs PREPEND ${assets}/)
  endif()
  set(suffixes .wasm)  # The page downloads the files that end so.
  if(inputs)
    list(APPEND suffixes .data)
  endif()

  set(page ${CMAKE_SOURCE_DIR}/web/page.html)
  if(NOT EXISTS ${page})
    set(page ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/web_page.html)
  endif()
  set(made ${CMAKE_BINARY_DIR}/${target}-page)
  configure_file(${page} ${made}.html @ONLY)
  file(GENERATE OUTPUT ${made}.rsp CONTENT "${preloads}")

  set_target_properties(${target} PROPERTIES SUFFIX .html)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${made}.html ${made}.rsp ${inputs})
  target_link_options(${target} PRIVATE
    --shell-file=${made}.html @${made}.rsp -sMINIFY_HTML=0 -sENVIRONMENT=web
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
    -sASYNCIFY -sASYNCIFY_STACK_SIZE=262144 -sSTACK_SIZE=4MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
    -sEXIT_RUNTIME -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS,ENV)
endfunction()
