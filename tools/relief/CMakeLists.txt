relief_add_program(relief commands.cpp main.cpp)
target_link_libraries(relief PRIVATE Relief::game CLI11::CLI11 fmt::fmt)
install(TARGETS relief)
target_compile_definitions(relief PRIVATE RELIEF_VERSION="${PROJECT_VERSION}")
