add_library(relief-fuzz-targets OBJECT targets.cpp)
relief_compile_options(relief-fuzz-targets)
target_include_directories(relief-fuzz-targets PUBLIC .. ${PROJECT_SOURCE_DIR}/engine/game/src
                                                      ${PROJECT_SOURCE_DIR}/engine/sim/src)
target_compile_definitions(relief-fuzz-targets PRIVATE RELIEF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(relief-fuzz-targets PUBLIC Relief::game relief-siege ZLIB::ZLIB)

# Only the preset `fuzz` can link it.
relief_add_program(relief-fuzz EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(relief-fuzz PRIVATE relief-fuzz-targets)
target_link_options(relief-fuzz PRIVATE -fsanitize=fuzzer)
