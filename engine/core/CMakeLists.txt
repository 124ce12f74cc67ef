relief_add_layer(core src/assert.cpp src/file.cpp src/file_watch.cpp src/file_write.cpp src/input_files.cpp
  src/log.cpp src/pixels.cpp src/radix_sort.cpp src/repair.cpp src/result.cpp)
target_link_libraries(relief_core PUBLIC glm::glm tl::expected PRIVATE spdlog::spdlog fmt::fmt)
if(WIN32)
  target_sources(relief_core PRIVATE src/system_file_windows.cpp)
  set_source_files_properties(src/system_file_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  target_sources(relief_core PRIVATE src/system_file_posix.cpp)
endif()
