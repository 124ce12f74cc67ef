# A game that loads a save, shapes text, streams music and keeps a file for its player.
cmake_minimum_required(VERSION 3.25)
project(keeper LANGUAGES CXX)

include(${RELIEF_CHECKOUT}/tools/packager/sandbox/options.cmake)
set(RELIEF_WITH_SHAPING ON)
find_package(Relief REQUIRED COMPONENTS game)
add_executable(keeper keeper.cpp ../../sim/siege.cpp)
target_link_libraries(keeper PRIVATE Relief::game)
