#include "assets/splat_packing.hpp"

#include <cmath>

namespace relief::render {

std::pair<glm::vec3, glm::vec3> bulkOf(const SplatSet& set) {
  constexpr std::size_t kSamples = 4096;
  constexpr std::size_t kStrayShare = 100;
  std::vector<std::size_t> samples;
  for (std::size_t i = 0; i < set.splats.size(); i += 1 + (set.splats.size() / kSamples)) {
    if (isFinite(set, i)) samples.push_back(i);
  }
  std::pair box(glm::vec3(0), glm::vec3(0));
  if (samples.empty()) return box;
  const auto strays = static_cast<std::ptrdiff_t>(samples.size() / kStrayShare);
  for (int axis = 0; axis < 3; ++axis) {
    const auto edge = [&](double side) {
      const auto outwards = [&](std::size_t i) {
        const glm::dvec3 scale = glm::abs(set.splats[i].scale);
        return (side * set.splats[i].position[axis]) + (2 * std::max({scale.x, scale.y, scale.z}));
      };
      std::ranges::nth_element(samples, samples.begin() + strays, std::greater(), outwards);
      return static_cast<float>(side * std::clamp(outwards(samples[strays]), -1e30, 1e30));
    };
    box.first[axis] = edge(-1);
    box.second[axis] = edge(1);
  }
  return box;
}

PackedSplats packSplats(const SplatSet& set) {
  const auto [low, high] = bulkOf(set);
  PackedSplats packed;
  packed.shDegree = set.shDegree;
  packed.antialiased = set.antialiased;
  packed.middle = Bounds{low, high}.middle();
  packed.bulk = Bounds{low, high}.moved(-packed.middle);
  packed.records.reserve(set.splats.size());
  packed.shRows.reserve(set.splats.size() * set.shDegree);
  std::vector<std::uint32_t> kept;
  for (std::uint32_t i = 0; i < set.splats.size(); ++i) {
    if (!isFinite(set, i)) continue;
    kept.push_back(i);
    packed.add(set, i, packed.middle);
    const SplatRecord& record = packed.records.back();
    const double sigma =
        std::exp2((std::ranges::max(record.logScale) / double{kLogScaleSteps}) + kLeastLogScale);
    packed.centers.add(record.position);
    packed.drawn.add(Bounds{record.position, record.position}.grown(kDrawnSigmas * sigma));
  }
  if (kept.size() >= kLeastSplatsWithLevels) packed.levels = levelsOf(set, kept, packed.middle);
  return packed;
}

}  // namespace relief::render
