# The rules are apart, so that the tests can play them with no picture.
add_library(relief-sandbox-rules OBJECT rules/course.cpp rules/folk.cpp rules/hero.cpp rules/rules.cpp rules/things.cpp)
relief_compile_options(relief-sandbox-rules)
target_link_libraries(relief-sandbox-rules PUBLIC Relief::game)

add_library(relief-tactics-rules OBJECT tactics/battle.cpp tactics/turns.cpp)
add_library(relief-tactics OBJECT tactics/art.cpp tactics/board.cpp tactics/screens.cpp tactics/tactics.cpp)
foreach(target relief-tactics-rules relief-tactics)
  relief_compile_options(${target})
  relief_build_as_unity(${target})
  target_link_libraries(${target} PUBLIC Relief::game fmt::fmt)
endforeach()

relief_add_program(relief-sandbox live_files.cpp main.cpp play.cpp player.cpp run.cpp sandbox.cpp
  show/camera_controls.cpp show/cast.cpp show/glow.cpp show/hours.cpp show/hud.cpp show/sounds.cpp show/stage.cpp)
target_link_libraries(relief-sandbox PRIVATE relief-sandbox-rules relief-tactics relief-tactics-rules CLI11::CLI11 fmt::fmt)
relief_build_as_unity(relief-sandbox relief-sandbox-rules)
set_target_properties(relief-sandbox PROPERTIES UNITY_BUILD_BATCH_SIZE 12)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
relief_skip_optimising(main.cpp)
relief_add_assets(relief-sandbox ../assets)

install(DIRECTORY starter DESTINATION share/relief PATTERN build EXCLUDE)
# The starter is a project of its own. This is for the linters.
add_library(relief-starter OBJECT EXCLUDE_FROM_ALL starter/src/glade.cpp starter/src/main.cpp starter/src/menus.cpp)
target_link_libraries(relief-starter PRIVATE Relief::game)
