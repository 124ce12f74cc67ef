# The sandbox and the relief command as a game's project, which is what tools/package builds by default.
cmake_minimum_required(VERSION 3.25)
project(relief-sandbox LANGUAGES CXX)

include(options.cmake)
find_package(Relief REQUIRED COMPONENTS game)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

include(${RELIEF_CHECKOUT}/cmake/targets.cmake)
set(RELIEF_WARNINGS_AS_ERRORS OFF)
add_subdirectory(${RELIEF_CHECKOUT}/sandbox sandbox)
if(NOT EMSCRIPTEN)
  add_subdirectory(${RELIEF_CHECKOUT}/tools/relief relief)
  set_target_properties(relief PROPERTIES RELIEF_SHIPPED TRUE RELIEF_CONSOLE TRUE)
endif()
