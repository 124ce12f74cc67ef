# A game with a text field, cursors and gamepads.
cmake_minimum_required(VERSION 3.25)
project(desk LANGUAGES CXX)

include(${RELIEF_CHECKOUT}/tools/packager/sandbox/options.cmake)
find_package(Relief REQUIRED COMPONENTS game)
add_executable(desk ../../programs/desk_probe.cpp)
target_link_libraries(desk PRIVATE Relief::game)
relief_add_assets(desk ${RELIEF_CHECKOUT}/assets)
