include(${PROJECT_SOURCE_DIR}/cmake/generated.cmake)
relief_generate_glad(glad_source)
relief_embed_shaders(shader_header)

if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(relief_generated DEPENDS ${glad_source} ${shader_header})  # all that a linter needs built
endif()

relief_add_layer(render
  src/gpu/device.cpp src/gpu/frame_state.cpp src/gpu/geometry.cpp src/gpu/layer_target.cpp src/gpu/name.cpp
  src/gpu/program.cpp src/gpu/storage.cpp src/gpu/target.cpp src/gpu/textures.cpp src/gpu/timer.cpp
  src/gpu/requests.cpp src/passes/frame.cpp src/passes/light_buffers.cpp src/passes/painter.cpp src/passes/programs.cpp
  src/passes/renderer.cpp src/passes/repertoire.cpp src/passes/scene_buffers.cpp src/passes/shadow_pass.cpp
  src/passes/shaft_pass.cpp
  src/passes/surface_pass.cpp src/passes/canvases.cpp src/passes/overlay_pass.cpp src/passes/post_pass.cpp
  src/passes/motes/compute_sort.cpp src/passes/motes/compute_worker.cpp src/passes/motes/mote_pass.cpp
  src/passes/motes/processor_worker.cpp src/plan/motes/mote_table.cpp
  src/plan/body_batches.cpp src/plan/body_list.cpp src/plan/coverage.cpp src/plan/gather.cpp
  src/plan/gather_bodies.cpp src/plan/gather_sprites.cpp src/plan/gather_tiles.cpp src/plan/pixel_masks.cpp
  src/plan/planner.cpp src/plan/quad_lists.cpp src/plan/ranks.cpp src/plan/stretches.cpp src/plan/sure_order.cpp
  src/plan/surface.cpp src/plan/tile_surfaces.cpp src/plan/under_glass.cpp src/plan/volume.cpp
  src/plan/decal_bins.cpp src/plan/marks.cpp src/plan/overlay_list.cpp src/plan/pick_codes.cpp
  src/plan/light/art_caster.cpp src/plan/light/cascade_fit.cpp src/plan/light/caster_collector.cpp
  src/plan/light/caster_survey.cpp src/plan/light/light_bins.cpp src/plan/light/light_cache.cpp
  src/plan/light/light_planner.cpp src/plan/light/sun_cache.cpp
  src/plan/motes/mote_gaps.cpp src/plan/motes/mote_gatherer.cpp src/plan/motes/mote_looks.cpp
  src/plan/motes/mote_sorter.cpp src/plan/motes/particle_ledger.cpp src/plan/motes/particle_motion.cpp
  src/plan/motes/particle_pool.cpp
  src/resources/atlas.cpp src/resources/hull.cpp src/resources/image_decode.cpp
  src/resources/image_encode.cpp src/resources/jpeg_decode.cpp src/resources/png_decode.cpp
  src/resources/stb_decode.cpp src/resources/font_face.cpp src/resources/shader_text.cpp
  src/scene/body_store.cpp src/scene/box_grid.cpp src/scene/interpolate.cpp src/scene/looks.cpp src/scene/primitives.cpp
  src/scene/mesh_library.cpp src/scene/model.cpp src/scene/pose.cpp src/scene/scene_figures.cpp
  src/scene/animation.cpp src/view/facing_set.cpp
  src/scene/scene.cpp src/scene/scene_lights.cpp src/scene/sprite_store.cpp src/scene/tile_grid.cpp
  src/scene/tile_store.cpp src/scene/effect_store.cpp src/scene/overlay.cpp src/scene/parallax.cpp
  src/scene/scene_marks.cpp src/scene/repairs.cpp src/scene/typesetter.cpp
  src/scene/cloud_store.cpp src/scene/emitter_state.cpp src/scene/emitter_store.cpp src/scene/particle_reach.cpp
  src/scene/scene_motes.cpp src/scene/splat_packing.cpp
  src/view/camera.cpp src/view/lens.cpp src/view/projection.cpp src/view/view.cpp
  src/view/camera_rig.cpp src/view/viewport.cpp
  ${glad_source} ${shader_header})

relief_vectorise(src/plan/motes/mote_sorter.cpp src/plan/motes/particle_pool.cpp src/scene/emitter_state.cpp)

find_path(RELIEF_STB_INCLUDE_DIR stb_rect_pack.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(relief_render SYSTEM PRIVATE ${RELIEF_STB_INCLUDE_DIR}
                                                        ${CMAKE_CURRENT_BINARY_DIR}/generated/include)
# Renamed, so that a game can link a glad loader of its own.
target_compile_definitions(relief_render PRIVATE gladLoadGLContext=reliefLoadGl
                                                 gladLoadGLContextUserPtr=reliefLoadGlUserPtr)
target_link_libraries(relief_render PUBLIC relief_sim
  PRIVATE fmt::fmt Freetype::Freetype PNG::PNG JPEG::JPEG ZLIB::ZLIB Relief_imported::webp)
