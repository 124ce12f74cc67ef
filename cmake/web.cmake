# The flags of the web, for Emscripten. tools/package reads the first two settings as plain words, and compiles the
# libraries, Relief and the game with them.
set(RELIEF_WEB_OPTIMISATION -Os)
set(RELIEF_WEB_COMPILE_FLAGS -fexceptions)

# Makes a program of a game into a page. ASSETS is its folder of assets, or empty. tools/package calls this.
function(relief_web_program target assets)
  set_target_properties(${target} PROPERTIES SUFFIX .html)
  target_link_options(${target} PRIVATE -sUSE_GLFW=3 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH)
endfunction()
