option(RELIEF_TEST_ON_GPU "Draw the tests on a GPU if there is one" OFF)

find_package(Catch2 REQUIRED)
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

# Each file is one CTest test. Those that draw run once on each of two profiles, and a few on more. Those of the sim are in a program that
# links nothing else of the engine.
set(sim_tests
  sim/broad_phase sim/character sim/colliders sim/crowd
  sim/fixed_step sim/hierarchy sim/obb sim/path_finder sim/simulation sim/save sim/flow_field sim/tactics)
set(plain_tests
  core/color core/file core/radix_sort
  render/assets/asset_store render/assets/image_file render/shading/glsl render/scene/interpolate render/scene/scene render/gpu/caps render/gpu/programs
  render/lighting/cascade_fit render/lighting/light_bins render/scene/box_index render/view/camera render/view/projection
  render/scene/emitter render/drawables/particle_motion render/drawables/sprite_index render/order/ties
  game/content/level game/content/level_light game/content/level_points game/content/splat_file
  game/content/tiled_placement game/content/tiled_reader game/golden/compare game/golden/cross_driver
  game/content/level_saving game/content/level_document game/content/replay_file game/content/tiled_objects fuzz/replay
  game/content/aseprite game/content/sheet_json game/content/gltf game/content/loading render/scene/animation
  render/view/camera_rig game/input game/input_script game/audio game/level_editor sandbox/rules
  game/sound_device game/sound_file
  game/content/tiled_world game/content/asset_files game/music game/preferences game/ui game/ui_scrolling
  render/text/typesetting
  core/jobs render/drawables/key_sorter game/resolution_governor)
set(drawing_tests
  render/order/crowd_order render/gpu/host render/passes/asset_lifetime render/passes/atlas
  render/passes/order render/passes/pixels render/passes/reference render/passes/renderer
  render/passes/tiles render/passes/tile_lifetime render/passes/antialiasing render/passes/meshes
  render/passes/brush_ties render/passes/fog render/passes/lights
  render/passes/shadow_cache render/passes/sprite_light render/passes/sun_shadows game/content/tiled_picture
  game/content/tiled_order game/content/world_picture game/content/gltf_extensions
  render/passes/point_order render/passes/particles render/passes/splats render/passes/live_edit
  game/content/animated_picture render/passes/marks render/passes/pick render/passes/overlay render/passes/effects
  render/passes/post render/passes/scrolling render/passes/strain render/passes/repair
  render/passes/depth_art render/passes/translucency render/passes/turning render/passes/bending
  game/content/relief_files game/content/ldtk game/content/terrain game/content/world_stream
  render/passes/bounce render/passes/materials render/passes/water render/passes/lamps render/passes/moving_effects
  render/passes/collision game/content/level_looks render/passes/sight
  render/passes/scroll_cache render/passes/computed_quads render/passes/splat_levels render/passes/live_frames)
if(EXISTS ${PROJECT_SOURCE_DIR}/engine/render/src/software)
  list(APPEND drawing_tests render/software/occlusion_clipping)
endif()

add_library(relief-test-main OBJECT support/main.cpp support/test.cpp)
relief_compile_options(relief-test-main)
target_include_directories(relief-test-main PUBLIC .)
target_compile_definitions(relief-test-main PUBLIC CATCH_CONFIG_FAST_COMPILE)
target_link_libraries(relief-test-main PUBLIC Relief::core Catch2::Catch2 fmt::fmt)

list(TRANSFORM sim_tests APPEND _test.cpp OUTPUT_VARIABLE sim_sources)
add_library(relief-siege STATIC sim/siege.cpp)
relief_compile_options(relief-siege)
target_link_libraries(relief-siege PUBLIC Relief::sim)
relief_add_program(relief-sim-tests ${sim_sources})
target_compile_definitions(relief-sim-tests PRIVATE RELIEF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(relief-sim-tests PRIVATE relief-siege relief-test-main)
relief_add_program(relief-playground sim/playground.cpp sim/playground_main.cpp)
target_link_libraries(relief-playground PRIVATE relief-siege)

add_library(relief-test-support OBJECT reference/light.cpp reference/ray_caster.cpp reference/splat_rasteriser.cpp
  support/points.cpp support/splat_files.cpp support/drawing.cpp support/files.cpp support/maps.cpp support/shadows.cpp
  support/gltf.cpp support/lands.cpp support/sheets.cpp support/stage.cpp sim/playground.cpp reference/path_tracer.cpp)
relief_compile_options(relief-test-support)
target_include_directories(relief-test-support PUBLIC ${PROJECT_SOURCE_DIR}/engine/render/src
                                                      ${PROJECT_SOURCE_DIR}/engine/game/src
                                                      ${PROJECT_BINARY_DIR}/generated/include)
target_compile_definitions(relief-test-support PUBLIC
  RELIEF_SOURCE_DIR="${PROJECT_SOURCE_DIR}" RELIEF_FAILURE_DIR="${PROJECT_BINARY_DIR}/failures")
target_link_libraries(relief-test-support PUBLIC Relief::game relief-test-main
  Relief_imported::webp Relief_imported::zip ZLIB::ZLIB zstd::libzstd_shared)
add_subdirectory(fuzz)

# It records the play-throughs in sandbox/ anew.
relief_add_program(relief-sandbox-bot EXCLUDE_FROM_ALL sandbox/bot.cpp)
target_link_libraries(relief-sandbox-bot PRIVATE relief-sandbox-rules fmt::fmt)
relief_add_program(relief-tactics-bot EXCLUDE_FROM_ALL sandbox/tactics_bot.cpp)
target_link_libraries(relief-tactics-bot PRIVATE relief-tactics-rules)

set(sources ${plain_tests} ${drawing_tests} render/passes/sunlit)
list(TRANSFORM sources APPEND _test.cpp)
relief_add_program(relief-tests ${sources})
target_link_libraries(relief-tests PRIVATE relief-test-support relief-test-main relief-fuzz-targets
  relief-sandbox-rules relief-tactics-rules ${CMAKE_DL_LIBS})
target_include_directories(relief-tests SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/engine/render/generated/include)

# The tests of sound use its private headers, and act as a game that uses SDL itself.
find_package(SDL2 CONFIG REQUIRED)
target_link_libraries(relief-tests PRIVATE SDL2::SDL2)
target_include_directories(relief-tests PRIVATE ${PROJECT_SOURCE_DIR}/engine/game/src)

# A locale with a decimal comma.
set(locale ${CMAKE_CURRENT_BINARY_DIR}/de_DE.UTF-8)
add_custom_command(OUTPUT ${locale}/LC_NUMERIC COMMAND localedef -i de_DE -f UTF-8 ${locale})
target_sources(relief-tests PRIVATE ${locale}/LC_NUMERIC)
target_compile_definitions(relief-tests PRIVATE RELIEF_LOCALE_DIR="${CMAKE_CURRENT_BINARY_DIR}")

relief_build_as_unity(relief-tests relief-sim-tests relief-test-support)
relief_skip_optimising(relief-tests relief-sim-tests relief-test-main)

# Mesa keeps the later extensions on when only the version is overridden. Without ES2 compatibility it is as strict
# about framebuffers as macOS is.
set(strict RELIEF_TEST_GL=4.1 MESA_GL_VERSION_OVERRIDE=4.1 MESA_GLSL_VERSION_OVERRIDE=410
  "MESA_EXTENSION_OVERRIDE=-GL_ARB_compute_shader -GL_ARB_shader_storage_buffer_object -GL_ARB_ES2_compatibility")
set(profile_gl4.1 ${strict} RELIEF_PROFILE=software,strict)
set(profile_gl4.3 RELIEF_TEST_GL=4.3 RELIEF_PROFILE=gpu)
set(profile_mac ${strict} RELIEF_PROFILE=gpu,strict)
set(profile_coarse RELIEF_TEST_GL=4.3 RELIEF_PROFILE=gpu,coarse)
set(profile_es3.0 RELIEF_TEST_GL=es3.0 RELIEF_PROFILE=gpu MESA_GLES_VERSION_OVERRIDE=3.0)
set(also_mac render/passes/translucency render/passes/shadow_cache render/passes/antialiasing)
set(also_coarse render/order/crowd_order render/passes/translucency render/passes/computed_quads)
set(also_es3.0 render/order/crowd_order render/passes/atlas render/passes/translucency render/passes/depth_art render/passes/bending
  render/passes/antialiasing render/passes/effects render/passes/lights render/passes/marks
  render/passes/overlay render/passes/pick render/passes/pixels render/passes/post render/passes/renderer
  render/passes/collision render/passes/moving_effects render/passes/sight render/passes/splat_levels
  render/passes/live_frames render/passes/materials render/passes/water render/passes/lamps
  render/passes/bounce)

function(relief_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "COMMAND;ENVIRONMENT")
  add_test(NAME ${name} COMMAND ${test_COMMAND})
  # The goldens are llvmpipe's pictures, and the overrides above are Mesa's, so a GPU is used only on request.
  if(NOT RELIEF_TEST_ON_GPU)
    list(APPEND test_ENVIRONMENT LIBGL_ALWAYS_SOFTWARE=1)
  endif()
  # The leak checker can crash on the thread-local storage of a driver that was unloaded, unless it is kept from it.
  list(APPEND test_ENVIRONMENT PYTHONDONTWRITEBYTECODE=1 ASAN_OPTIONS=intercept_tls_get_addr=0)
  list(APPEND test_ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache)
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
    set(profiles gl4.1 gl4.3)
    foreach(profile mac coarse es3.0)
      if(test IN_LIST also_${profile})
        list(APPEND profiles ${profile})
      endif()
    endforeach()
    foreach(profile IN LISTS profiles)
      relief_add_test(${name}.${profile} COMMAND relief-tests ${options} ENVIRONMENT ${profile_${profile}})
    endforeach()
  endif()
endforeach()

# These short cuts are taken only by a software driver of OpenGL ES.
relief_add_test(render.passes.sunlit COMMAND relief-tests ${fail_if_empty} --filenames-as-tags "[#sunlit_test]"
                ENVIRONMENT RELIEF_TEST_GL=es3.0 RELIEF_PROFILE=software MESA_GLES_VERSION_OVERRIDE=3.0)

foreach(profile gl4.1 gl4.3 mac)
  relief_add_test(golden.${profile} ENVIRONMENT ${profile_${profile}} COMMAND relief golden
                  ${CMAKE_CURRENT_SOURCE_DIR}/golden --report ${PROJECT_BINARY_DIR}/reports/golden-${profile}.html)
endforeach()
foreach(profile es3.0 coarse)
  relief_add_test(golden.${profile} ENVIRONMENT ${profile_${profile}} COMMAND relief golden
                  ${CMAKE_CURRENT_SOURCE_DIR}/golden --gl $<IF:$<STREQUAL:${profile},coarse>,4.3,es3.0>
                  --tolerance cross-driver --report ${PROJECT_BINARY_DIR}/reports/golden-${profile}.html)
endforeach()
relief_add_test(sim.hash COMMAND relief-playground)
relief_add_test(stored-levels COMMAND relief golden ${CMAKE_CURRENT_SOURCE_DIR}/samples/levels)

relief_add_program(relief-walker ports/walker/walker.cpp)
target_link_libraries(relief-walker PRIVATE Relief::game)
relief_skip_optimising(relief-walker)
relief_add_test(streamed-hash COMMAND relief-walker ${CMAKE_CURRENT_SOURCE_DIR}/samples/terrains/strip.world
                --ticks 121 --size 400x300 --screenshot ${PROJECT_BINARY_DIR}/reports/walker.png)

relief_add_program(relief-input-probe programs/input_probe.cpp)
target_link_libraries(relief-input-probe PRIVATE Relief::game fmt::fmt)
relief_add_program(relief-saver programs/saver.cpp)
target_link_libraries(relief-saver PRIVATE Relief::content)
relief_add_program(relief-desk-probe programs/desk_probe.cpp)
target_link_libraries(relief-desk-probe PRIVATE Relief::game)
relief_skip_optimising(relief-input-probe relief-saver relief-desk-probe)

foreach(test bake command gallery golden input package sandbox saves shader tactics)
  relief_add_test(programs.${test} COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/programs/${test}_test.py
                  ENVIRONMENT RELIEF_BUILD_DIR=${PROJECT_BINARY_DIR} RELIEF_CMAKE=${CMAKE_COMMAND}
                              CXX=${CMAKE_CXX_COMPILER})
endforeach()

# The longest start first, so that no core waits at the end.
set_tests_properties(programs.sandbox programs.golden PROPERTIES COST 100)

add_subdirectory(lint)
