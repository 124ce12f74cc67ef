# A game with every option on, so that it shares the sandbox's build of Relief.
cmake_minimum_required(VERSION 3.25)
project(listener LANGUAGES CXX)

find_package(Relief 0.1 REQUIRED)
add_executable(listener listener.cpp)
target_link_libraries(listener PRIVATE Relief::game)
