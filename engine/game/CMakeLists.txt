# Relief::content reads and writes files. It needs no window, sound or EGL, so tools and servers can link it alone.
# The sources that options affect come first, so that they share one batch of the unity build.
relief_add_layer(content
  src/content/references.cpp src/content/world_file.cpp src/content/io/inflate.cpp src/content/io/zip_archive.cpp
  src/content/gltf/gltf_draco.cpp src/content/gltf/gltf_file.cpp src/content/gltf/gltf_meshopt.cpp
  src/content/splats/splat_file.cpp src/content/worlds/map_set.cpp
  src/content/art_file.cpp src/content/asset_files.cpp src/content/loading.cpp src/content/replay_file.cpp
  src/content/world.cpp src/content/world_breach.cpp src/content/world_motion.cpp
  src/content/ramp_solids.cpp src/content/world_solids.cpp
  src/content/io/base64.cpp src/content/io/source.cpp
  src/content/gltf/gltf_animations.cpp src/content/gltf/gltf_data.cpp src/content/gltf/gltf_extensions.cpp
  src/content/gltf/gltf_lights.cpp src/content/gltf/gltf_materials.cpp
  src/content/gltf/gltf_meshes.cpp src/content/gltf/gltf_reader.cpp
  src/content/gltf/gltf_splats.cpp src/content/gltf/gltf_surfaces.cpp src/content/gltf/model_world.cpp
  src/content/level/animated_reader.cpp src/content/level/canonical.cpp src/content/level/comments.cpp
  src/content/level/entity_reader.cpp src/content/level/entry_list.cpp src/content/level/json_object.cpp src/content/level/json_document.cpp
  src/content/level/level_animated.cpp src/content/level/level_content.cpp src/content/level/level_diff.cpp
  src/content/level/level_document.cpp src/content/level/level_images.cpp src/content/level/level_patch.cpp
  src/content/level/level_reader.cpp src/content/level/level_world.cpp src/content/level/light_reader.cpp
  src/content/level/point_reader.cpp src/content/level/post_reader.cpp
  src/content/sheets/aseprite_frames.cpp src/content/sheets/aseprite_reader.cpp src/content/sheets/frame_numbers.cpp
  src/content/sheets/packed_frame.cpp src/content/sheets/sheet_file.cpp src/content/sheets/sheet_json.cpp
  src/content/sheets/sheet_world.cpp
  src/content/splats/ply.cpp src/content/splats/ply_splats.cpp src/content/splats/sog.cpp
  src/content/splats/splat_world.cpp src/content/splats/spz.cpp
  src/content/tiled/layer_data.cpp src/content/tiled/map_builder.cpp src/content/tiled/map_layout.cpp
  src/content/tiled/map_placement.cpp src/content/tiled/map_reader.cpp src/content/tiled/map_shapes.cpp
  src/content/tiled/map_sprites.cpp src/content/tiled/map_tile_types.cpp src/content/tiled/map_tiles.cpp
  src/content/tiled/map_world.cpp src/content/tiled/odd_diamonds.cpp src/content/tiled/overhead.cpp
  src/content/tiled/paint_stack.cpp src/content/tiled/resample.cpp src/content/tiled/silhouettes.cpp
  src/content/tiled/tile_art.cpp src/content/tiled/tiled_images.cpp src/content/tiled/tiled_json.cpp
  src/content/tiled/tiled_parts.cpp src/content/tiled/tileset_reader.cpp src/content/tiled/xml_reader.cpp
  src/content/tiled/map_margin.cpp src/content/tiled/world_reader.cpp src/content/io/name_pattern.cpp
  src/content/tiled/map_terrains.cpp src/content/tiled/terrain_reader.cpp
  src/content/ldtk/ldtk_fields.cpp src/content/ldtk/ldtk_json.cpp src/content/ldtk/ldtk_level.cpp
  src/content/ldtk/ldtk_map.cpp src/content/ldtk/ldtk_pictures.cpp src/content/ldtk/ldtk_project.cpp
  src/content/ldtk/ldtk_set.cpp src/content/ldtk/ldtk_stamps.cpp src/content/ldtk/ldtk_tilesets.cpp
  src/content/worlds/map_cache.cpp src/content/worlds/map_placer.cpp src/content/worlds/whole_set.cpp
  src/content/worlds/resident_map.cpp src/content/worlds/streamed_solids.cpp src/content/worlds/terrain_painter.cpp
  src/content/worlds/repainted_cells.cpp src/content/worlds/world_stream.cpp src/content/pbr_maps.cpp
  src/content/level/effect_reader.cpp src/content/level/level_effects.cpp src/content/level/water_reader.cpp
  src/content/save_file.cpp)

foreach(codec IN LISTS RELIEF_CODECS)
  string(TOUPPER ${codec} name)
  target_compile_definitions(relief_content PRIVATE RELIEF_HAS_${name})
  target_link_libraries(relief_content PRIVATE Relief_imported::${codec})
endforeach()

find_path(RELIEF_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(relief_content SYSTEM PRIVATE ${RELIEF_XXHASH_INCLUDE_DIR})
target_link_libraries(relief_content PUBLIC relief_render Threads::Threads
  PRIVATE fmt::fmt pugixml::pugixml ZLIB::ZLIB $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
if(RELIEF_WITH_ZSTD)
  relief_link_optional(content zstd
                       TARGET $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
endif()
if(RELIEF_WITH_ZIP)
  relief_link_optional(content zip HEADER zip.h)
endif()
if(RELIEF_WITH_UTF8PROC)
  relief_link_optional(content utf8proc HEADER utf8proc.h)
endif()
find_path(RELIEF_FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h DOC "Needed only with libc++")
if(RELIEF_FAST_FLOAT_INCLUDE_DIR)
  target_include_directories(relief_content SYSTEM PRIVATE ${RELIEF_FAST_FLOAT_INCLUDE_DIR})
endif()

relief_add_layer(game
  src/app/app.cpp src/app/app_input.cpp src/app/app_options.cpp src/app/assets.cpp
  src/golden/compare.cpp src/golden/junit.cpp src/golden/markup.cpp src/golden/moved_edges.cpp src/golden/report.cpp
  src/golden/run.cpp
  src/input/actions.cpp src/input/input.cpp src/input/input_script.cpp src/input/input_tape.cpp
  src/input/script_player.cpp
  src/platform/program_file.cpp src/platform/user_folder.cpp src/app/app_user.cpp src/input/buttons.cpp
  src/app/resolution_governor.cpp
  src/input/preferences.cpp)
set(ui_sources ui ui_router ui_router_buttons ui_text_field ui_tree ui_widgets)
list(TRANSFORM ui_sources REPLACE .+ src/ui/\\0.cpp)
target_sources(relief_game PRIVATE ${ui_sources})
if(WIN32)  # windows.h has macros such as `near` and `far`.
  set_source_files_properties(src/platform/program_file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

if(EMSCRIPTEN)
  set(web_sources src/platform/web/web_context.cpp src/platform/web/web_headless.cpp src/platform/web/web_input.cpp
                  src/platform/web/web_functions.cpp src/platform/web/web_window.cpp)
  target_sources(relief_game PRIVATE ${web_sources})
  # A page must download these two, and little of a frame's time is spent in them.
  target_compile_options(relief_content PRIVATE -Oz)
  target_compile_options(relief_game PRIVATE -Oz -fignore-exceptions)
  # These readers catch exceptions, which the rest of the layer does not, so they are compiled with the content.
  set(readers src/input/input_script.cpp src/input/preferences.cpp)
  get_target_property(sources_of_game relief_game SOURCES)
  list(REMOVE_ITEM sources_of_game ${readers})
  set_target_properties(relief_game PROPERTIES SOURCES "${sources_of_game}")
  target_sources(relief_content PRIVATE src/content/sliced_task.cpp ${readers})
  set_source_files_properties(${readers} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set_source_files_properties(${web_sources} src/content/sliced_task.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  target_sources(relief_game PRIVATE src/platform/glfw_context.cpp src/platform/glfw_input.cpp src/platform/window.cpp)
endif()
if(WIN32 OR APPLE)
  target_sources(relief_game PRIVATE src/platform/hidden_window.cpp)
elseif(NOT EMSCRIPTEN)
  # EGL is opened at run time, so that its absence is a message and not a failure to start.
  target_sources(relief_game PRIVATE src/platform/headless.cpp)
  find_path(RELIEF_EGL_INCLUDE_DIR EGL/egl.h REQUIRED)
  target_include_directories(relief_game SYSTEM PRIVATE ${RELIEF_EGL_INCLUDE_DIR})
endif()

if(RELIEF_WITH_INSPECTOR)
  target_sources(relief_game PRIVATE src/inspector/edit_panel.cpp src/inspector/frame_panel.cpp
    src/inspector/inspector.cpp src/inspector/level_editor.cpp src/inspector/light_panel.cpp)
  if(EMSCRIPTEN)
    target_sources(relief_game PRIVATE src/inspector/imgui_web.cpp)
  else()
    target_sources(relief_game PRIVATE src/inspector/imgui_glfw.cpp)
  endif()
  relief_link_optional(game imgui HEADER imgui.h)
else()
  target_sources(relief_game PRIVATE src/inspector/no_inspector.cpp)
endif()

target_link_libraries(relief_game PUBLIC relief_content
  PRIVATE fmt::fmt glfw ${CMAKE_DL_LIBS} $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

include(${PROJECT_SOURCE_DIR}/cmake/sound.cmake)
