// Reads a sprite sheet: an Aseprite file, or the JSON of Aseprite or TexturePacker with its images.
#pragma once

#include <filesystem>
#include <relief/render/animation.hpp>
#include <relief/render/scene.hpp>

namespace relief::game {

// Its frames become images of the scene.
[[nodiscard]] Result<render::SpriteSheet> loadSheet(const std::filesystem::path& file, render::Scene& scene);

}  // namespace relief::game
