# relief_add_golden_test(NAME TARGET game EXPECT png [INPUT file] [TICKS n] [SIZE WxH]
#                        [TOLERANCE exact|cross-driver] [MASK png] [ARGS word...])
#
# Adds the test NAME, which runs a game that uses game::App with no window and compares its picture with EXPECT. The
# target update-NAME makes that picture anew, and update-goldens makes them all. Call enable_testing() first.
set(RELIEF_GOLDEN_TOLERANCE "" CACHE STRING "exact or cross-driver for every golden test; empty leaves it to each")

function(relief_add_golden_test name)
  cmake_parse_arguments(PARSE_ARGV 1 golden "" "TARGET;EXPECT;INPUT;TICKS;SIZE;TOLERANCE;MASK" "ARGS")
  if(DEFINED golden_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "relief_add_golden_test(${name}): unknown arguments: ${golden_UNPARSED_ARGUMENTS}")
  elseif(DEFINED golden_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "relief_add_golden_test(${name}): no value follows ${golden_KEYWORDS_MISSING_VALUES}")
  elseif(NOT TARGET "${golden_TARGET}" OR NOT DEFINED golden_EXPECT)
    message(FATAL_ERROR "relief_add_golden_test(${name}): it needs TARGET, which names a game that has been added, and EXPECT")
  endif()

  # Goldens are drawn by Mesa's software rasteriser on Linux, so anything else counts as another driver.
  if(RELIEF_GOLDEN_TOLERANCE)
    set(golden_TOLERANCE ${RELIEF_GOLDEN_TOLERANCE})
  elseif(NOT DEFINED golden_TOLERANCE AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
    set(golden_TOLERANCE exact)
  elseif(NOT DEFINED golden_TOLERANCE)
    set(golden_TOLERANCE cross-driver)
  endif()
  if(NOT golden_TOLERANCE MATCHES "^(exact|cross-driver)$")
    message(FATAL_ERROR "relief_add_golden_test(${name}): the tolerance is exact or cross-driver, not ${golden_TOLERANCE}")
  endif()

  get_property(emulator TARGET ${golden_TARGET} PROPERTY CROSSCOMPILING_EMULATOR)
  set(run ${CMAKE_COMMAND} -E env LIBGL_ALWAYS_SOFTWARE=1 ${emulator} $<TARGET_FILE:${golden_TARGET}> ${golden_ARGS})
  foreach(key EXPECT INPUT MASK)
    if(DEFINED golden_${key})
      cmake_path(ABSOLUTE_PATH golden_${key} NORMALIZE)
    endif()
  endforeach()
  foreach(key INPUT TICKS SIZE MASK TOLERANCE)
    if(DEFINED golden_${key})
      string(TOLOWER --${key} option)
      list(APPEND run ${option} ${golden_${key}})
    endif()
  endforeach()

  add_test(NAME ${name} COMMAND ${run} --expect ${golden_EXPECT} --screenshot ${CMAKE_BINARY_DIR}/goldens/${name}.png)
  set_tests_properties(${name} PROPERTIES LABELS golden)
  # Emscripten's own emulator is Node.js, which has no WebGL.
  if(CMAKE_CROSSCOMPILING AND (NOT emulator OR (EMSCRIPTEN AND emulator MATCHES "node(js|\\.exe)?(;|$)")))
    set_tests_properties(${name} PROPERTIES DISABLED ON)
    return()
  endif()

  add_custom_target(update-${name} COMMAND ${run} --screenshot ${golden_EXPECT} VERBATIM)
  add_dependencies(update-${name} ${golden_TARGET})
  if(NOT TARGET update-goldens)
    add_custom_target(update-goldens)
  endif()
  add_dependencies(update-goldens update-${name})
endfunction()
