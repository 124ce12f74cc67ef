# The relief command as a page, which draws the goldens in a browser. It leaves out what the sandbox's page does, so
# that the two share a build of Relief.
cmake_minimum_required(VERSION 3.25)
project(relief-command LANGUAGES CXX)

file(STRINGS ${RELIEF_CHECKOUT}/tools/packager/sandbox/CMakeLists.txt line REGEX "foreach\\(part ")
string(REGEX MATCHALL "[A-Z][A-Z0-9_]+" parts "${line}")
foreach(part IN LISTS parts)
  set(RELIEF_WITH_${part} OFF)
endforeach()
find_package(Relief REQUIRED COMPONENTS game)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

include(${RELIEF_CHECKOUT}/cmake/targets.cmake)
set(RELIEF_WARNINGS_AS_ERRORS OFF)
add_subdirectory(${RELIEF_CHECKOUT}/tools/relief relief)
