relief_add_layer(sim
  src/blocks.cpp src/entities.cpp src/fixed_step.cpp src/recording.cpp src/simulation.cpp src/snapshot.cpp
  src/spawn.cpp src/paths/path_finder.cpp src/paths/terrain.cpp
  src/collision/box_tree.cpp src/collision/broad_phase.cpp src/collision/character.cpp
  src/collision/collider_data.cpp src/collision/colliders.cpp src/collision/obb.cpp src/collision/obb_batch.cpp
  src/collision/pair_search.cpp src/collision/queries.cpp src/collision/separation.cpp
  src/transforms/angles.cpp src/transforms/hierarchy.cpp src/transforms/hierarchy_poses.cpp
  src/transforms/tracks.cpp src/transforms/transform.cpp src/transforms/easing.cpp src/random.cpp
  src/paths/ground_watch.cpp src/paths/walk_graph.cpp src/paths/flow_field.cpp src/paths/crowd.cpp
  src/paths/move_range.cpp src/paths/sight.cpp
  src/saves/save.cpp src/saves/save_envelope.cpp src/saves/save_stream.cpp src/saves/hierarchy_save.cpp
  src/saves/colliders_save.cpp)
target_link_libraries(relief_sim PUBLIC relief_core)
# A game's own sums are part of its state, so they too must not depend on whether the processor can fuse them.
target_compile_options(relief_sim INTERFACE $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-ffp-contract=off>)

if(EMSCRIPTEN)  # A page must download these, and no step spends its time in them.
  set_source_files_properties(src/saves/save.cpp src/saves/hierarchy_save.cpp src/saves/colliders_save.cpp
                              PROPERTIES COMPILE_OPTIONS -Oz)
endif()
