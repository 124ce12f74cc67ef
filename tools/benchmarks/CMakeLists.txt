find_package(CLI11 REQUIRED)
relief_add_program(relief-bench contest.cpp godot_side.cpp lit_side.cpp lit_workload.cpp love_side.cpp main.cpp
  point_side.cpp point_workload.cpp peer_side.cpp relief_side.cpp workload.cpp
  box_sides.cpp broad_sides.cpp hierarchy_sides.cpp large_map.cpp memory.cpp sandbox_start.cpp scaling.cpp
  streaming.cpp look_costs.cpp skinning.cpp crowd_chase.cpp web_sides.cpp millions.cpp)
target_link_libraries(relief-bench PRIVATE Relief::game CLI11::CLI11 fmt::fmt)
# Some benchmarks stop before the draw call or empty a cache, which the public API has no reason to offer.
# The GPU bundle builds this against an installed Relief, so it may use no generated header.
target_include_directories(relief-bench PRIVATE ../../engine/render/src ../../engine/game/src)
target_compile_definitions(relief-bench PRIVATE RELIEF_PEER_PROJECTS="${CMAKE_CURRENT_SOURCE_DIR}")
relief_skip_optimising(main.cpp)
add_dependencies(relief-bench relief-sandbox)  # which it times, and whose assets it shares
if(RELIEF_BENCH_ALONE)
  return()
endif()

# With any of these missing, Relief runs alone.
find_package(SFML 2.5 QUIET COMPONENTS graphics)
find_package(SDL2 2.0.18 QUIET)
find_package(fcl QUIET)
find_package(Bullet MODULE QUIET)
find_package(box2d QUIET)
if(SFML_FOUND AND SDL2_FOUND AND fcl_FOUND AND BULLET_FOUND AND box2d_FOUND)
  target_sources(relief-bench PRIVATE sdl_side.cpp sfml_side.cpp)
  target_compile_definitions(relief-bench PRIVATE RELIEF_HAS_PEERS)
  target_link_libraries(relief-bench PRIVATE sfml-graphics SDL2::SDL2 fcl ${BULLET_COLLISION_LIBRARY}
    ${BULLET_MATH_LIBRARY} box2d::box2d)
  target_include_directories(relief-bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
endif()
