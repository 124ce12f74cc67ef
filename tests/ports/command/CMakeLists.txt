# The relief command as a page, which draws the goldens in a browser.
cmake_minimum_required(VERSION 3.25)
project(relief-command LANGUAGES CXX)

include(${RELIEF_CHECKOUT}/tools/packager/sandbox/options.cmake)
find_package(Relief REQUIRED COMPONENTS game)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

include(${RELIEF_CHECKOUT}/cmake/targets.cmake)
set(RELIEF_WARNINGS_AS_ERRORS OFF)
add_subdirectory(${RELIEF_CHECKOUT}/tools/relief relief)
