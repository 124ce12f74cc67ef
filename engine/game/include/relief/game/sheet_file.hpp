// Reads a sprite sheet: an Aseprite file, or the JSON of Aseprite or TexturePacker with its images.
#pragma once

#include <filesystem>
#include <relief/render/animation.hpp>
#include <relief/render/scene.hpp>

namespace relief::game {

// Its frames become images of the scene.
[[nodiscard]] Result<render::SpriteSheet> loadSheet(const std::filesystem::path& file, render::Scene& scene);
// Does the same for a baked sheet, and gives each frame the art for 4 or 8 yaws of the camera from its other
// directions. The number of those must be a multiple of `yaws`.
[[nodiscard]] Result<render::SpriteSheet> loadSheetWithYaws(const std::filesystem::path& file,
                                                            render::Scene& scene, int yaws);

}  // namespace relief::game
