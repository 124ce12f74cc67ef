// The readers of the splat formats, and what they share. docs/splats.md says what each format may hold.
#pragma once

#include <cmath>
#include <relief/game/world.hpp>

#include "content/io/bytes.hpp"

namespace relief::game {

// The file itself, or the meta.json of a SOG folder.
[[nodiscard]] std::filesystem::path entryFileOf(const std::filesystem::path& file);
[[nodiscard]] bool holdsSplats(const std::filesystem::path& file, std::string_view bytes);
[[nodiscard]] render::SplatSet decodeSplats(const std::filesystem::path& file, std::string bytes);
// Frames them for viewing.
[[nodiscard]] World splatWorld(const render::SplatSet& set, const Place& place, const render::Assets& store);

[[nodiscard]] render::SplatSet readPlySplats(const std::filesystem::path& file, std::string_view bytes);
[[nodiscard]] render::SplatSet readSpz(const std::filesystem::path& file, std::string_view bytes);
[[nodiscard]] render::SplatSet readSogFolder(const Source& meta);
[[nodiscard]] render::SplatSet readSogZip(const std::filesystem::path& file, std::string_view bytes);

// Refuses a count past the limit.
void expectSplatCount(std::uint64_t count, const Place& place);
// Makes room. Of harmonics past degree 3 it warns, and keeps that much.
[[nodiscard]] render::SplatSet emptySet(std::size_t count, int shDegree, const Place& place);

inline float colorFromDc(float dc) { return 0.5f + (0.28209479f * dc); }
inline float opacityFromLogit(float logit) { return 1 / (1 + std::exp(-logit)); }

// The four parts of a unit quaternion, from three and the place of the fourth, which is positive.
[[nodiscard]] glm::vec4 withLargestPart(glm::vec3 others, unsigned place);
inline glm::quat fromWxyz(glm::vec4 parts) { return {parts[0], parts[1], parts[2], parts[3]}; }

}  // namespace relief::game
