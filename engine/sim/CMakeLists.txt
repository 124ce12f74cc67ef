relief_add_layer(sim src/fixed_step.cpp src/snapshot.cpp src/collision/solids.cpp)
target_link_libraries(relief_sim PUBLIC relief_core)
