relief_add_layer(core src/assert.cpp src/file.cpp src/file_watch.cpp src/file_write.cpp src/input_files.cpp
  src/log.cpp src/pixels.cpp src/radix_sort.cpp src/repair.cpp src/result.cpp)
target_link_libraries(relief_core PUBLIC glm::glm tl::expected PRIVATE spdlog::spdlog fmt::fmt)
