# Relief's side of the web benchmarks, as a game's project.
cmake_minimum_required(VERSION 3.25)
project(web-bench LANGUAGES CXX)

include(${RELIEF_CHECKOUT}/tools/packager/sandbox/options.cmake)
find_package(Relief REQUIRED COMPONENTS game)
add_executable(web-bench relief_page.cpp ../workload.cpp ../lit_workload.cpp ../point_workload.cpp)
target_link_libraries(web-bench PRIVATE Relief::game)
