# A game with the sandbox's options, so that it shares that build of Relief.
cmake_minimum_required(VERSION 3.25)
project(listener LANGUAGES CXX)

include(${RELIEF_CHECKOUT}/tools/packager/sandbox/options.cmake)
find_package(Relief 0.1 REQUIRED)
add_executable(listener listener.cpp)
target_link_libraries(listener PRIVATE Relief::game)
