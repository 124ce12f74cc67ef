// Reads Gaussian splats: 3DGS PLY, compressed PLY, SPZ, SOG (its meta.json, folder or zip) and .splat.
#pragma once

#include <filesystem>
#include <relief/core/result.hpp>
#include <relief/render/splats.hpp>

namespace relief::game {

// They come in the file's own axes. Those with a number that is not finite are dropped, with one warning.
[[nodiscard]] Result<render::SplatSet> readSplats(const std::filesystem::path& file);

}  // namespace relief::game
