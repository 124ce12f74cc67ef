# The gallery as a game's project, which tools/docs packages for the web.
cmake_minimum_required(VERSION 3.25)
project(relief-gallery LANGUAGES CXX)

include(${RELIEF_CHECKOUT}/tools/packager/sandbox/options.cmake)  # So it shares the sandbox's build of Relief.
find_package(Relief REQUIRED COMPONENTS game)

include(${RELIEF_CHECKOUT}/cmake/targets.cmake)
set(RELIEF_WARNINGS_AS_ERRORS OFF)
include(${RELIEF_CHECKOUT}/examples/gallery.cmake)
relief_add_assets(relief-gallery ${RELIEF_CHECKOUT}/assets)
