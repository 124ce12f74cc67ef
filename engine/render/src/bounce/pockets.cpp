#include "bounce/pockets.hpp"

#include "bounce/probe_block.hpp"

namespace relief::render {

glm::uvec3 Pocket::packedBox() const {
  return glm::uvec3(box.low * double{kPocketSteps}) | (glm::uvec3(box.high * double{kPocketSteps}) << 16U);
}

PocketFinder::PocketFinder(Scenery& scenery, SeenPatches& seen, std::vector<Pocket>& pockets)
    : scenery_(scenery),
      seen_(seen),
      pockets_(pockets),
      patch_(*seen.patches.front()),
      spacing_(static_cast<float>(scenery.side()) / kProbesPerSide) {}

SceneryHit PocketFinder::cast(glm::vec3 from, glm::vec3 way, float reach) {
  return scenery_.trace({{from * spacing_, way, PatchFace::kSolid}, patch_.chunk, reach * spacing_}, &seen_);
}

// The higher probes are tried first, since most surfels are those of a floor.
bool PocketFinder::seesProbe(glm::vec3 place) {
  const Bounds probes{glm::floor(place - 0.5f) + 0.5f, glm::floor(place - 0.5f) + 1.5f};
  for (unsigned corner = 8; corner-- > 0;) {
    const glm::vec3 span = glm::vec3(probes.corner(corner)) - place;
    const float length = glm::length(span);
    if (length < 1e-4f || cast(place, span / length, length).face == nullptr) return true;
  }
  return false;
}

void PocketFinder::look(std::uint32_t number) {
  // This is more than the way to the next surfel, so that a pocket's boxes leave no gap.
  constexpr float kReach = 0.75f;
  const Surfel& surfel = patch_.surfels[number];
  const glm::vec3 place = surfel.position / spacing_;
  if (seesProbe(place)) return;
  Bounds room{place, place};
  for (int side = 0; side < 6; ++side) {
    glm::vec3 way(0);
    way[side / 2] = side % 2 == 0 ? 1 : -1;
    const SceneryHit hit = cast(place, way, kReach);
    const glm::vec3 end = place + way * (hit.face != nullptr ? hit.distance / spacing_ : kReach);
    // A surfel that another solid covers is in no space at all, and one in an open crevice is in no pocket.
    if (hit.face != nullptr ? isInside(hit) : seesProbe(end)) return;
    room.add(end);
  }
  const glm::ivec3 first = glm::max(glm::ivec3(glm::floor(room.low)), 0);
  const glm::ivec3 count = glm::min(glm::ivec3(glm::ceil(room.high)), kProbesPerSide) - first;
  for (int i = 0; std::min({count.x, count.y, count.z}) > 0 && i < count.x * count.y * count.z; ++i) {
    const glm::ivec3 cell = first + glm::ivec3(i % count.x, i / count.x % count.y, i / count.x / count.y);
    const int probe = cell.x + (kProbesPerSide * cell.y) + (kProbesPerLevel * cell.z);
    auto pocket = std::ranges::lower_bound(pockets_, probe, {}, &Pocket::probe);
    if (pocket == pockets_.end() || pocket->probe != probe) pocket = pockets_.insert(pocket, {probe});
    pocket->box.add(room.moved(-cell).within({glm::dvec3(0), glm::dvec3(1)}));
    pocket->surfels.push_back(number);
  }
}

void PocketFinder::finish() {
  for (Pocket& pocket : pockets_) {
    const Bounds inner = pocket.box.moved(cellOfProbe(pocket.probe)).grown(-0.01);
    const auto isOpen = [this](glm::vec3 corner) { return seesProbe(corner); };
    pocket.isRough = patch_.touches(glm::vec3(inner.low) * spacing_, glm::vec3(inner.high) * spacing_,
                                    PatchFace::kSolid) ||
                     std::ranges::any_of(inner.corners(), isOpen);
  }
}

}  // namespace relief::render
