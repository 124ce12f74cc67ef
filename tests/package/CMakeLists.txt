# A project of its own, which uses an installed Relief. tests/programs/package_test.py builds it.
# Its sources use only the first release. Never edit them: they stand for programs that people have written.
cmake_minimum_required(VERSION 3.25)
project(UsesRelief LANGUAGES CXX)

find_package(Relief REQUIRED)

add_executable(walk walk.cpp)
target_link_libraries(walk PRIVATE Relief::sim)

if(TARGET Relief::game)
  add_executable(first_picture first_picture.cpp)
  target_link_libraries(first_picture PRIVATE Relief::game)
  add_executable(visit_all visit_all.cpp)
  target_link_libraries(visit_all PRIVATE Relief::game)
endif()
