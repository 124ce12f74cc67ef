# A game that streams a world.
cmake_minimum_required(VERSION 3.25)
project(walker LANGUAGES CXX)

include(${RELIEF_CHECKOUT}/tools/packager/sandbox/options.cmake)
find_package(Relief REQUIRED COMPONENTS game)
add_executable(walker walker.cpp)
target_link_libraries(walker PRIVATE Relief::game)
