# relief_add_assets(TARGET FOLDER) makes FOLDER the one that game::asset reads for that program: in the build folder,
# and once it is installed. It installs the program too.
include(GNUInstallDirs)
include(${CMAKE_CURRENT_LIST_DIR}/windows.cmake)
function(relief_add_assets target folder)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  set_target_properties(${target} PROPERTIES RELIEF_ASSETS ${folder})  # for tools/package
  # A link, so that a file which is saved needs no build. In a build among the sources it is there already.
  set(beside $<TARGET_FILE_DIR:${target}>/assets)
  set(place $<IF:$<BOOL:${CMAKE_HOST_WIN32}>,copy_directory,create_symlink>)
  string(REPLACE , $<COMMA> escaped "${folder}")
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -E $<IF:$<PATH_EQUAL:${escaped},${beside}>,true,${place}> ${folder} ${beside})
  relief_windows_program(${target})

  # The program carries the name of its installed folder, so that it can be renamed. This needs no library to link.
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${target}_assets.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT [[
namespace relief::detail {
inline const char* installedName = nullptr;  // NOLINT(misc-use-internal-linkage)
struct InstalledNameSetter {
  InstalledNameSetter() noexcept { installedName = "@target@"; }
};
static const InstalledNameSetter kInstalledNameSetter;
}
]])
  target_sources(${target} PRIVATE ${source})
  target_compile_features(${target} PRIVATE cxx_std_17)
  install(TARGETS ${target})
  install(DIRECTORY ${folder}/ DESTINATION share/${target}/assets)
endfunction()
