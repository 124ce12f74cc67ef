# A game that takes Relief with add_subdirectory and does not call relief_add_assets.
cmake_minimum_required(VERSION 3.25)
project(probe LANGUAGES CXX)

# It leaves out what the starter does, so that the two share a build of Relief.
file(STRINGS ../../../sandbox/starter/CMakeLists.txt line REGEX "^foreach\\(part |^ +[A-Z_ ]+\\)$")
string(REGEX MATCHALL "[A-Z][A-Z0-9_]+" parts "${line}")
foreach(part IN LISTS parts)
  set(RELIEF_WITH_${part} OFF)
endforeach()
add_subdirectory(../../.. relief)

add_executable(probe probe.cpp)
target_link_libraries(probe PRIVATE Relief::game)
