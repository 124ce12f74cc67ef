# The rules are apart, so that the tests can play them with no picture.
add_library(relief-sandbox-rules OBJECT rules/course.cpp rules/folk.cpp rules/hero.cpp rules/rules.cpp rules/things.cpp)
relief_compile_options(relief-sandbox-rules)
target_link_libraries(relief-sandbox-rules PUBLIC Relief::game)

relief_add_program(relief-sandbox live_files.cpp main.cpp play.cpp player.cpp run.cpp sandbox.cpp
  show/camera_controls.cpp show/cast.cpp show/glow.cpp show/hours.cpp show/hud.cpp show/sounds.cpp show/stage.cpp)
target_link_libraries(relief-sandbox PRIVATE relief-sandbox-rules CLI11::CLI11 fmt::fmt)
relief_build_as_unity(relief-sandbox relief-sandbox-rules)
set_target_properties(relief-sandbox PROPERTIES UNITY_BUILD_BATCH_SIZE 12)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
relief_skip_optimising(main.cpp)

# game::asset looks beside the program. A link keeps the files that it watches those of the checkout.
add_custom_command(TARGET relief-sandbox POST_BUILD COMMAND ${CMAKE_COMMAND} -E
  $<IF:$<PLATFORM_ID:Windows>,copy_directory,create_symlink> ${PROJECT_SOURCE_DIR}/assets
  $<TARGET_FILE_DIR:relief-sandbox>/assets)
install(TARGETS relief-sandbox)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets DESTINATION share/relief-sandbox)
