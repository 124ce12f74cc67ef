cmake_minimum_required(VERSION 3.25)
project(starter VERSION 0.1.0 DESCRIPTION "A small game made with Relief" LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# What this game does not use is left out of its packages, and of a Relief that is fetched. Take a name off the list
# when the game comes to need it.
foreach(part GLTF DRACO MESHOPT SPLATS LDTK TILED_WORLDS TERRAINS ZIP ZSTD JPEG WEBP STB_IMAGE UTF8PROC
             OTHER_FONTS SHAPING BOUNCE INSPECTOR VORBIS OPUS FLAC SNDFILE)
  set(RELIEF_WITH_${part} OFF)
endforeach()

set(RELIEF_GIT_URL "" CACHE STRING "Fetch Relief from this repository, in place of an installed one")
set(RELIEF_GIT_TAG HEAD CACHE STRING "The commit, tag or branch to fetch")
if(RELIEF_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(Relief GIT_REPOSITORY ${RELIEF_GIT_URL} GIT_TAG ${RELIEF_GIT_TAG})
  FetchContent_MakeAvailable(Relief)
else()
  find_package(Relief REQUIRED COMPONENTS game)
endif()

add_executable(starter src/glade.cpp src/main.cpp src/menus.cpp)
target_link_libraries(starter PRIVATE Relief::game)
set_target_properties(starter PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}>)
relief_add_assets(starter assets)
install(FILES LICENSE DESTINATION share/doc/starter)

# The goldens are drawn by Mesa's software rasteriser, so they are the same with any graphics card, or none.
enable_testing()
relief_add_golden_test(golden TARGET starter EXPECT tests/golden.png SIZE 640x360 TICKS 60)
relief_add_golden_test(first-gem TARGET starter EXPECT tests/first-gem.png SIZE 640x360 INPUT tests/first-gem.txt)
relief_add_golden_test(continued TARGET starter EXPECT tests/continued.png SIZE 640x360 INPUT tests/continued.txt)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "${PROJECT_NAME}")  # your name and address
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1")  # which it opens as it runs
find_program(FILE_PROGRAM file)
if(FILE_PROGRAM)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()
include(CPack)
