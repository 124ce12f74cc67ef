# relief_add_assets(TARGET FOLDER) makes FOLDER the one that game::asset reads for that program: in the build folder,
# and once it is installed. It installs the program too.
include(GNUInstallDirs)
function(relief_add_assets target folder)
  cmake_path(ABSOLUTE_PATH folder)
  # A link, so that a file which is saved needs no build. In a build among the sources it is there already.
  set(beside $<TARGET_FILE_DIR:${target}>/assets)
  set(place $<IF:$<PLATFORM_ID:Windows>,copy_directory,create_symlink>)
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -E $<IF:$<PATH_EQUAL:${folder},${beside}>,true,${place}> ${folder} ${beside})
  install(TARGETS ${target})
  install(DIRECTORY ${folder}/ DESTINATION share/${target}/assets)
endfunction()
