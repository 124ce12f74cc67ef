# The programs of tools/gpu-bundle, as a game's project.
cmake_minimum_required(VERSION 3.25)
project(relief-gpu-bundle LANGUAGES CXX)

find_package(Relief REQUIRED COMPONENTS game)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

include(${RELIEF_CHECKOUT}/cmake/targets.cmake)
set(RELIEF_WARNINGS_AS_ERRORS OFF)
set(RELIEF_BENCH_ALONE ON)
add_subdirectory(${RELIEF_CHECKOUT}/sandbox sandbox)
add_subdirectory(${RELIEF_CHECKOUT}/tools/relief relief)
add_subdirectory(${RELIEF_CHECKOUT}/tools/benchmarks benchmarks)
set_target_properties(relief relief-bench PROPERTIES RELIEF_SHIPPED TRUE)
