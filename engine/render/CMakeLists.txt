include(${PROJECT_SOURCE_DIR}/cmake/generated.cmake)
relief_generate_glad(glad_source)
relief_embed_shaders(shader_header)

if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(relief_generated DEPENDS ${glad_source} ${shader_header})  # all that a linter needs built
endif()

# A drawable is a folder of its own, and occlusion clipping can be deleted, so neither is listed here.
file(GLOB drawables CONFIGURE_DEPENDS src/drawables/*.cpp src/drawables/*/*.cpp src/software/*.cpp)
file(GLOB tracing CONFIGURE_DEPENDS src/scenery/*.cpp src/bounce/*.cpp)

relief_add_layer(render
  src/assets/codecs/image_decode.cpp src/assets/codecs/image_encode.cpp src/assets/codecs/jpeg_decode.cpp
  src/assets/codecs/png_decode.cpp src/assets/codecs/stb_decode.cpp
  src/view/camera.cpp src/view/camera_rig.cpp src/view/card_plane.cpp src/view/facing_set.cpp src/view/projection.cpp
  src/view/view.cpp src/view/view_constants.cpp src/view/viewport.cpp src/view/volume.cpp
  src/assets/asset_store.cpp src/assets/assets.cpp src/assets/atlas_piece.cpp src/assets/depth_texels.cpp
  src/assets/effect_store.cpp
  src/assets/font_face.cpp src/assets/hull.cpp src/assets/image_store.cpp src/assets/mesh_library.cpp
  src/assets/mipmaps.cpp src/assets/model.cpp src/assets/primitives.cpp src/assets/shelf_packer.cpp
  src/assets/splat_packing.cpp src/assets/store_core.cpp
  src/scene/animation.cpp src/scene/interpolate.cpp src/scene/looks.cpp src/scene/overlay.cpp
  src/scene/parallax.cpp src/scene/repairs.cpp src/scene/scene.cpp src/scene/scene_assets.cpp src/scene/scene_figures.cpp
  src/scene/scene_bends.cpp src/scene/scene_lights.cpp src/scene/scene_marks.cpp src/scene/scene_points.cpp
  src/scene/scene_water.cpp
  src/shading/glsl.cpp src/shading/shader_text.cpp src/shading/variant.cpp
  src/order/depth_bias.cpp src/order/depth_range.cpp src/order/item_sorter.cpp src/order/pass_items.cpp
  src/order/repaint.cpp src/order/dividers.cpp
  src/plan/decal_bins.cpp src/plan/highlights.cpp src/plan/overlay_list.cpp src/plan/pick_codes.cpp
  src/plan/planner.cpp
  src/lighting/cascade_fit.cpp src/lighting/caster_survey.cpp src/lighting/light_bins.cpp src/lighting/light_cache.cpp
  src/lighting/light_atlas.cpp src/lighting/light_planner.cpp src/lighting/shadow_footprints.cpp src/lighting/shadow_plan.cpp src/lighting/sun_cache.cpp
  src/passes/canvases.cpp src/passes/draw_context.cpp src/passes/frame.cpp src/passes/gpu_assets.cpp
  src/passes/gpu_atlas.cpp src/passes/occlusion_pass.cpp
  src/passes/light_buffers.cpp src/passes/overlay_pass.cpp src/passes/post_pass.cpp src/passes/programs.cpp
  src/passes/renderer.cpp src/passes/shadow_pass.cpp src/passes/shaft_pass.cpp src/passes/shared_layouts.cpp
  src/passes/surface_pass.cpp src/passes/warm_up.cpp
  src/gpu/caps.cpp src/gpu/settings.cpp src/gpu/device.cpp src/gpu/frame_state.cpp src/gpu/geometry.cpp
  src/gpu/layer_target.cpp
  src/gpu/name.cpp src/gpu/program.cpp src/gpu/program_cache.cpp src/gpu/requests.cpp src/gpu/storage.cpp
  src/gpu/target.cpp src/gpu/textures.cpp src/gpu/timer.cpp
  ${drawables} ${tracing} ${glad_source} ${shader_header})

set(text glyph_cache line_breaks markup shaper text_layout typesetter typesetter_lines)
list(TRANSFORM text REPLACE .+ src/text/\\0.cpp)
target_sources(relief_render PRIVATE ${text} src/scene/scene_sight.cpp src/plan/war_fog_rows.cpp
  src/assets/splat_records.cpp src/assets/splat_levels.cpp src/plan/scroll_cache.cpp src/lighting/sun_follower.cpp
  src/order/visible_set.cpp src/passes/frame_picking.cpp src/plan/immersion.cpp src/lighting/flank_maps.cpp
  src/passes/frame_presenting.cpp src/scene/figure_shower.cpp)

relief_vectorise(src/drawables/points/point_sorter.cpp src/drawables/particles/particle_pool.cpp
                 src/drawables/particles/emitter_state.cpp src/drawables/sprites/unsorted_cards.cpp
                 src/drawables/points/key_sorter.cpp src/drawables/sprites/card_levels.cpp)

if(EMSCRIPTEN)  # A page must download these, and no frame spends much time in them.
  set_source_files_properties(
    src/assets/assets.cpp src/assets/asset_store.cpp src/assets/effect_store.cpp src/assets/mesh_library.cpp
    src/scene/repairs.cpp src/scene/scene_assets.cpp src/shading/glsl.cpp src/shading/shader_text.cpp
    src/passes/programs.cpp src/passes/shared_layouts.cpp src/passes/warm_up.cpp src/passes/frame.cpp
    src/passes/canvases.cpp src/passes/gpu_assets.cpp src/passes/occlusion_pass.cpp src/passes/post_pass.cpp
    src/passes/renderer.cpp src/passes/shadow_pass.cpp src/passes/frame_picking.cpp src/gpu/device.cpp src/gpu/program.cpp
    src/gpu/target.cpp src/lighting/flank_maps.cpp src/lighting/cascade_fit.cpp src/assets/store_core.cpp
    src/assets/image_store.cpp src/assets/font_face.cpp src/view/camera_rig.cpp
    src/assets/model.cpp src/assets/primitives.cpp src/assets/shelf_packer.cpp src/scene/looks.cpp
    src/scene/scene_points.cpp src/scene/scene_sight.cpp src/scene/scene_water.cpp src/text/markup.cpp
    src/view/camera.cpp src/view/viewport.cpp src/gpu/caps.cpp src/gpu/textures.cpp src/passes/gpu_atlas.cpp
    src/passes/overlay_pass.cpp src/passes/shaft_pass.cpp src/lighting/light_atlas.cpp src/lighting/sun_follower.cpp
    src/passes/frame_presenting.cpp src/passes/light_buffers.cpp src/passes/surface_pass.cpp src/shading/variant.cpp
    src/assets/codecs/image_decode.cpp src/assets/codecs/image_encode.cpp src/assets/codecs/png_decode.cpp
    src/scene/scene_lights.cpp src/scene/scene_marks.cpp src/view/facing_set.cpp src/view/projection.cpp
    src/view/view_constants.cpp src/plan/pick_codes.cpp src/plan/highlights.cpp src/lighting/light_planner.cpp
    src/lighting/light_cache.cpp src/lighting/sun_cache.cpp src/gpu/program_cache.cpp src/gpu/requests.cpp
    src/drawables/water/water_drawable.cpp src/drawables/water/water_outline.cpp
    src/drawables/particles/particle_appearance.cpp src/drawables/particles/particle_reach.cpp
    src/drawables/particles/emitter_store.cpp src/drawables/splats/cloud_store.cpp src/text/glyph_cache.cpp
    src/drawables/sprites/submitted_crowd.cpp src/drawables/sprites/card_planes.cpp src/plan/immersion.cpp
    src/drawables/splats/splat_residency.cpp src/drawables/particles/particle_residency.cpp src/scene/scene_bends.cpp
    src/drawables/art_meshes/depth_planes.cpp src/drawables/tiles/tile_surfaces.cpp src/drawables/drawable_list.cpp
    src/drawables/quads/piece_table.cpp src/gpu/layer_target.cpp src/gpu/name.cpp src/order/depth_range.cpp
    src/scene/parallax.cpp src/view/view.cpp src/lighting/shadow_plan.cpp src/assets/hull.cpp src/scene/overlay.cpp
    src/assets/splat_records.cpp src/assets/splat_levels.cpp src/drawables/art_meshes/facets.cpp src/scene/animation.cpp
    src/drawables/art_meshes/depth_mesh.cpp src/drawables/meshes/mesh_scenery.cpp src/drawables/quads/art_scenery.cpp
    src/drawables/meshes/skin.cpp src/drawables/tiles/tile_grid.cpp src/drawables/tiles/tile_pieces.cpp
    src/drawables/sprites/sprite_key.cpp src/gpu/storage.cpp src/gpu/geometry.cpp src/lighting/caster_survey.cpp
    src/plan/decal_bins.cpp src/plan/planner.cpp src/passes/draw_context.cpp src/assets/depth_texels.cpp
    src/drawables/art_meshes/shaped_casters.cpp src/drawables/tiles/stand_ins.cpp src/scenery/patch_builder.cpp
    src/drawables/bends/bend_drawable.cpp src/drawables/splats/splat_drawable.cpp src/drawables/tiles/tile_casters.cpp
    src/drawables/particles/particle_drawable.cpp src/drawables/meshes/sunlit_faces.cpp
    src/drawables/particles/particle_layouts.cpp
    PROPERTIES COMPILE_OPTIONS -Oz)
endif()

find_path(RELIEF_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(relief_render SYSTEM PRIVATE ${RELIEF_STB_INCLUDE_DIR}
                                                        ${CMAKE_CURRENT_BINARY_DIR}/generated/include)
# Renamed, so that a game can link a glad loader of its own.
target_compile_definitions(relief_render PRIVATE gladLoadGLContext=reliefLoadGl
                                                 gladLoadGLContextUserPtr=reliefLoadGlUserPtr
                                                 gladLoadGLES2Context=reliefLoadGles
                                                 gladLoadGLES2ContextUserPtr=reliefLoadGlesUserPtr)
target_link_libraries(relief_render PUBLIC relief_sim
  PRIVATE fmt::fmt Freetype::Freetype PNG::PNG ZLIB::ZLIB)
if(RELIEF_WITH_SHAPING)
  relief_link_optional(render harfbuzz HEADER harfbuzz/hb.h)
  relief_link_optional(render fribidi HEADER fribidi/fribidi.h)
endif()
if(RELIEF_WITH_JPEG)
  relief_link_optional(render JPEG TARGET JPEG::JPEG)
endif()
if(RELIEF_WITH_WEBP)
  relief_link_optional(render webp HEADER webp/decode.h)
endif()
