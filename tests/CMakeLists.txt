option(RELIEF_TEST_ON_GPU "Draw the tests on a GPU if there is one" OFF)

find_package(Catch2 REQUIRED)
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

# Each file is one CTest test. Those that draw run once on each OpenGL path. Those of the sim are in a program that
# links nothing else of the engine.
set(sim_tests
  sim/broad_phase sim/character sim/colliders sim/crowd
  sim/fixed_step sim/hierarchy sim/obb sim/path_finder sim/simulation)
set(plain_tests
  core/color core/file core/radix_sort
  render/resources/image_file render/resources/shader_twins render/scene/interpolate render/scene/scene
  render/plan/cascade_fit render/plan/light_bins render/scene/box_grid render/view/camera render/view/projection
  render/scene/emitter render/plan/particle_motion
  game/content/level game/content/level_light game/content/level_motes game/content/splat_file
  game/content/tiled_placement game/content/tiled_reader game/golden/compare
  game/content/level_saving game/content/level_document game/content/replay_file game/content/tiled_objects fuzz/replay
  game/content/aseprite game/content/sheet_json game/content/gltf game/content/loading render/scene/animation
  render/view/camera_rig game/input game/audio game/level_editor sandbox/rules)
set(drawing_tests
  render/passes/cropping render/passes/order render/passes/pixels render/passes/reference render/passes/renderer
  render/passes/tiles render/passes/antialiasing render/passes/bodies render/passes/fog render/passes/lights
  render/passes/shadow_cache render/passes/sprite_light render/passes/sun_shadows game/content/tiled_picture
  game/content/tiled_order game/content/gltf_extensions
  render/passes/mote_order render/passes/particles render/passes/splats render/passes/live_edit
  game/content/animated_picture render/passes/marks render/passes/pick render/passes/overlay render/passes/effects
  render/passes/post render/passes/scrolling render/passes/strain render/passes/repair)

add_library(relief-test-main OBJECT support/main.cpp support/test.cpp)
relief_compile_options(relief-test-main)
target_include_directories(relief-test-main PUBLIC .)
target_compile_definitions(relief-test-main PUBLIC CATCH_CONFIG_FAST_COMPILE)
target_link_libraries(relief-test-main PUBLIC Relief::core Catch2::Catch2 fmt::fmt)

list(TRANSFORM sim_tests APPEND _test.cpp OUTPUT_VARIABLE sim_sources)
relief_add_program(relief-sim-tests ${sim_sources})
target_link_libraries(relief-sim-tests PRIVATE Relief::sim relief-test-main)
relief_add_program(relief-playground sim/playground.cpp sim/playground_main.cpp)
target_link_libraries(relief-playground PRIVATE Relief::sim)

add_library(relief-test-support OBJECT reference/light.cpp reference/ray_caster.cpp reference/splat_rasteriser.cpp
  support/motes.cpp support/splat_files.cpp support/drawing.cpp support/files.cpp support/maps.cpp support/shadows.cpp
  support/gltf.cpp support/sheets.cpp support/stage.cpp sim/playground.cpp)
relief_compile_options(relief-test-support)
target_include_directories(relief-test-support PUBLIC ${PROJECT_SOURCE_DIR}/engine/render/src)
target_compile_definitions(relief-test-support PUBLIC
  RELIEF_SOURCE_DIR="${PROJECT_SOURCE_DIR}" RELIEF_FAILURE_DIR="${PROJECT_BINARY_DIR}/failures")
target_link_libraries(relief-test-support PUBLIC Relief::game relief-test-main
  Relief_imported::webp Relief_imported::zip ZLIB::ZLIB zstd::libzstd_shared)
add_subdirectory(fuzz)

# It records the play-throughs in sandbox/ anew.
relief_add_program(relief-sandbox-bot EXCLUDE_FROM_ALL sandbox/bot.cpp)
target_link_libraries(relief-sandbox-bot PRIVATE relief-sandbox-rules fmt::fmt)

set(sources ${plain_tests} ${drawing_tests})
list(TRANSFORM sources APPEND _test.cpp)
relief_add_program(relief-tests ${sources})
target_link_libraries(relief-tests PRIVATE relief-test-support relief-test-main relief-fuzz-targets
  relief-sandbox-rules)

# A locale with a decimal comma.
set(locale ${CMAKE_CURRENT_BINARY_DIR}/de_DE.UTF-8)
add_custom_command(OUTPUT ${locale}/LC_NUMERIC COMMAND localedef -i de_DE -f UTF-8 ${locale})
target_sources(relief-tests PRIVATE ${locale}/LC_NUMERIC)
target_compile_definitions(relief-tests PRIVATE RELIEF_LOCALE_DIR="${CMAKE_CURRENT_BINARY_DIR}")

relief_build_as_unity(relief-tests relief-sim-tests relief-test-support)
relief_skip_optimising(relief-tests relief-sim-tests relief-test-main)

# One path crops, as on a software driver, and the other does not, as on a GPU.
# Mesa keeps the later extensions on when only the version is overridden.
set(gl_4.1 RELIEF_TEST_GL=4.1 RELIEF_CROP=1 MESA_GL_VERSION_OVERRIDE=4.1 MESA_GLSL_VERSION_OVERRIDE=410
  "MESA_EXTENSION_OVERRIDE=-GL_ARB_compute_shader -GL_ARB_shader_storage_buffer_object")
set(gl_4.3 RELIEF_TEST_GL=4.3 RELIEF_CROP=0)

function(relief_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "COMMAND;ENVIRONMENT")
  add_test(NAME ${name} COMMAND ${test_COMMAND})
  # The goldens are llvmpipe's pictures, and the overrides above are Mesa's, so a GPU is used only on request.
  if(NOT RELIEF_TEST_ON_GPU)
    list(APPEND test_ENVIRONMENT LIBGL_ALWAYS_SOFTWARE=1)
  endif()
  # The leak checker can crash on the thread-local storage of a driver that was unloaded, unless it is kept from it.
  list(APPEND test_ENVIRONMENT PYTHONDONTWRITEBYTECODE=1 ASAN_OPTIONS=intercept_tls_get_addr=0)
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT "${test_ENVIRONMENT}")
endfunction()

if(Catch2_VERSION VERSION_LESS 3)
  set(fail_if_empty --warn NoTests)
endif()
foreach(test IN LISTS sim_tests plain_tests drawing_tests)
  get_filename_component(file ${test} NAME)
  string(REPLACE / . name ${test})
  set(options ${fail_if_empty} --filenames-as-tags "[#${file}_test]")
  if(test IN_LIST sim_tests)
    relief_add_test(${name} COMMAND relief-sim-tests ${options})
  elseif(test IN_LIST plain_tests)
    relief_add_test(${name} COMMAND relief-tests ${options})
  else()
    foreach(gl 4.1 4.3)
      relief_add_test(${name}.gl${gl} COMMAND relief-tests ${options} ENVIRONMENT ${gl_${gl}})
    endforeach()
  endif()
endforeach()

foreach(gl 4.1 4.3)
  relief_add_test(golden.gl${gl} ENVIRONMENT ${gl_${gl}} COMMAND relief golden ${CMAKE_CURRENT_SOURCE_DIR}/golden
                  --gl ${gl} --report ${PROJECT_BINARY_DIR}/reports/golden-gl${gl}.html)
endforeach()
relief_add_test(sim.hash COMMAND relief-playground)
relief_add_test(stored-levels COMMAND relief golden ${CMAKE_CURRENT_SOURCE_DIR}/samples/levels)

foreach(test command golden package sandbox shader)
  relief_add_test(programs.${test} COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/programs/${test}_test.py
                  ENVIRONMENT RELIEF_BUILD_DIR=${PROJECT_BINARY_DIR} RELIEF_CMAKE=${CMAKE_COMMAND}
                              CXX=${CMAKE_CXX_COMPILER})
endforeach()

# The longest start first, so that no core waits at the end.
set_tests_properties(programs.sandbox programs.golden PROPERTIES COST 100)

add_subdirectory(lint)
