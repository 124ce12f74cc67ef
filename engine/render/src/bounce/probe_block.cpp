#include "bounce/probe_block.hpp"

#include <numbers>

namespace relief::render {
namespace {

constexpr float kGoldenAngle = 2.39996323f;
constexpr int kRaySets = 8;
// An actor who stands or jumps on a surface reaches so many units above it.
constexpr float kActorHeight = 2.5f;
constexpr std::uint32_t kNoPlane = 0xfff02040U;

class BlockTracer {
 public:
  BlockTracer(Scenery& scenery, ProbeBlock& block)
      : scenery_(scenery),
        block_(block),
        spacing_(static_cast<float>(scenery.side()) / kProbesPerSide),
        floor_(static_cast<float>(scenery.floor() - scenery.cornerOf(block.chunk).z)) {}

  Probe probeOf(int number, std::span<const glm::vec3> ways) {
    const glm::vec3 home = (glm::vec3(cellOfProbe(number)) + 0.5f) * spacing_;
    if (home.z < floor_) return {scenery_.bounds().empty() ? ProbeState::Open : ProbeState::Buried};
    if (!isNearScenery(home)) return {};
    const std::optional<glm::vec3> place = unburied(home);
    if (!place) return {ProbeState::Buried};
    const Probe probe{ProbeState::Traced, static_cast<std::uint32_t>(block_.probeLinks.size()),
                      planesOf(home, *place)};
    for (const glm::vec3 way : ways) block_.probeLinks.push_back(linkOf(*place, way));
    return probe;
  }

  void addView(std::uint32_t number) {
    const Surfel& surfel = block_.own().surfels[number];
    SurfelView view{number, 0, glm::vec3(0)};
    for (int i = 0; i < ProbeBlock::kSurfelRays; ++i) {
      const glm::vec3 way = wayFrom(surfel, i, ProbeBlock::kSurfelRays);
      const std::uint32_t link = linkOf(surfel.position, way);
      if (link < kLinkToDark) block_.surfelLinks.push_back(link);
      if (link != kLinkToSky) continue;
      const float steep = std::sqrt(std::abs(way.z));
      view.sky[way.z > 0 ? 0 : 2] += steep / ProbeBlock::kSurfelRays;
      view.sky[1] += (1 - steep) / ProbeBlock::kSurfelRays;
    }
    view.endLink = static_cast<std::uint32_t>(block_.surfelLinks.size());
    block_.views.push_back(view);
  }

 private:
  SceneryHit cast(glm::vec3 from, glm::vec3 way, float reach, std::uint8_t needs = 0) {
    return scenery_.trace({{from, way, needs}, block_.chunk, reach}, &block_.seen);
  }

  bool isNearScenery(glm::vec3 place) {
    const auto side = static_cast<float>(scenery_.side());
    const glm::vec3 low = place - (1.2f * spacing_) - glm::vec3(0, 0, kActorHeight);
    const glm::vec3 high = place + (1.2f * spacing_);
    const glm::ivec3 first = glm::floor(low / side);
    const glm::ivec3 count = glm::ivec3(glm::floor(high / side)) - first + 1;
    for (int i = 0; i < count.x * count.y * count.z; ++i) {
      const glm::ivec3 step = first + glm::ivec3(i % count.x, i / count.x % count.y, i / count.x / count.y);
      const std::shared_ptr<Patch>& patch = scenery_.patchAt(block_.chunk + step);
      Scenery::note(patch, block_.seen);
      if (patch->touches(low - glm::vec3(step) * side, high - glm::vec3(step) * side)) return true;
    }
    return false;
  }

  // A probe that lies just inside a solid steps out of it.
  std::optional<glm::vec3> unburied(glm::vec3 place, bool mayMove = true) {
    int insides = 0;
    glm::vec3 wayOut(0);
    float nearest = 0.45f * spacing_;
    for (int side = 0; side < 6; ++side) {
      glm::vec3 way(0);
      way[side / 2] = side % 2 == 0 ? 1 : -1;
      const SceneryHit hit = cast(place, way, rayReachIn(scenery_), PatchFace::kSolid);
      if (hit.face == nullptr || !isInside(hit)) continue;
      ++insides;
      if (hit.distance < nearest) std::tie(nearest, wayOut) = std::pair(hit.distance, way);
    }
    if (insides < 2) return place;
    place += wayOut * (nearest + (0.05f * spacing_));
    return mayMove && wayOut != glm::vec3(0) && place.z > floor_ ? unburied(place, false) : std::nullopt;
  }

  // A room that reaches into a cell holds one of its corners, so a ray to that corner finds a wall that has
  // all of the room behind it.
  std::array<glm::uvec4, 8> planesOf(glm::vec3 home, glm::vec3 place) {
    std::array<glm::uvec4, 8> planes{};
    planes.fill(glm::uvec4(kNoPlane));
    for (const int length : {1, 2, 3}) {
      for (int neighbour = 0; neighbour < 27; ++neighbour) {
        const glm::ivec3 step = glm::ivec3(neighbour % 3, neighbour / 3 % 3, neighbour / 9) - 1;
        if (std::abs(step.x) + std::abs(step.y) + std::abs(step.z) != length) continue;
        const glm::vec3 span = home + glm::vec3(step) * spacing_ - place;
        const SceneryHit hit = cast(place, glm::normalize(span), glm::length(span), PatchFace::kSolid);
        if (hit.face == nullptr) continue;
        const glm::vec3 normal = hit.isBack ? -hit.face->normal : hit.face->normal;
        const float distance =
            glm::dot(normal, home - place - glm::normalize(span) * hit.distance) / spacing_;
        const glm::uvec3 across = glm::round(normal * 63.0f) + 64.0f;
        const auto away =
            static_cast<std::uint32_t>(std::clamp(distance * kPlaneStepsPerCell + 1024, 0.0f, 2047.0f));
        addPlane(across.x | (across.y << 7U) | (across.z << 14U) | (away << 21U), step, planes);
      }
    }
    return planes;
  }

  static void addPlane(std::uint32_t plane, glm::ivec3 step, std::array<glm::uvec4, 8>& planes) {
    for (unsigned cell = 0; cell < planes.size(); ++cell) {
      const glm::ivec3 agreement =
          step * ((2 * glm::ivec3((glm::uvec3(cell) >> glm::uvec3(0, 1, 2)) & 1U)) - 1);
      if (std::min({agreement.x, agreement.y, agreement.z}) < 0) continue;
      glm::uvec4& own = planes.at(cell);
      int slot = 0;
      while (slot < 4 && own[slot] != kNoPlane && own[slot] != plane) ++slot;
      if (slot < 4) own[slot] = plane;
    }
  }

  std::uint32_t linkOf(glm::vec3 from, glm::vec3 way) {
    const SceneryRay ray{{from, way}, block_.chunk, rayReachIn(scenery_)};
    const SceneryHit hit = scenery_.trace(ray, &block_.seen);
    if (hit.face == nullptr) return endsIndoors(scenery_, ray, &block_.seen) ? kLinkToDark : kLinkToSky;
    if (isInside(hit)) return kLinkToDark;

    // A surfel that a wall stands on may have its middle on the wall's other side. The next one then serves.
    Patch& patch = *hit.patch;
    const PatchFace& face = *hit.face;
    const glm::ivec2 cells(face.cells[0], face.cells[1]);
    const glm::vec2 place = hit.place * glm::vec2(cells);
    const glm::ivec2 own = glm::clamp(glm::ivec2(place), glm::ivec2(0), cells - 1);
    const glm::ivec2 next = glm::sign(place - glm::vec2(own) - 0.5f);
    const glm::vec3 point = from + way * hit.distance -
                            glm::vec3(patch.chunk - block_.chunk) * static_cast<float>(scenery_.side());
    for (const glm::ivec2 step : {glm::ivec2(0), {next.x, 0}, {0, next.y}, next}) {
      const glm::ivec2 cell = glm::clamp(own + step, glm::ivec2(0), cells - 1);
      const std::uint32_t number =
          face.firstSurfel + ((((hit.isBack ? cells.y : 0) + cell.y) * cells.x) + cell.x);
      Surfel& surfel = patch.surfels[number];
      if (isParted(patch, point, surfel, cell != own)) continue;
      surfel.isUsed = true;
      return (patch.seenAs << kLinkPatchShift) | number;
    }
    return kLinkToDark;
  }

  // A surfel's middle may lie in the next chunk, past a wall that its own patch does not have.
  bool isParted(const Patch& patch, glm::vec3 point, const Surfel& surfel, bool isBeside) {
    const bool isOutside = surfel.position != glm::clamp(surfel.position, 0.0f, spacing_ * kProbesPerSide);
    if (!isOutside && !isBeside && !surfel.isCrowded) return false;
    const glm::vec3 from = point + surfel.normal * (0.01f * spacing_);
    PatchHit hit{glm::distance(from, surfel.position)};
    if (hit.distance <= 1e-6f) return false;
    const PatchRay ray{from, (surfel.position - from) / hit.distance, PatchFace::kSolid};
    return isOutside ? scenery_.trace({ray, patch.chunk, hit.distance}, &block_.seen).face != nullptr
                     : patch.trace(ray, hit);
  }

  Scenery& scenery_;
  ProbeBlock& block_;
  float spacing_;
  float floor_;
};

}  // namespace

// This is a Fibonacci spiral, whose points cover a sphere evenly.
ProbeRays::ProbeRays(int count) : count_(count) {
  for (int set = 0; set < kRaySets; ++set) {
    for (int i = 0; i < count; ++i) {
      const float z = 1 - ((2 * static_cast<float>(i)) + 1) / static_cast<float>(count);
      const float bearing = (kGoldenAngle * static_cast<float>(i)) + (0.83f * static_cast<float>(set));
      ways_.emplace_back(glm::vec2(std::cos(bearing), std::sin(bearing)) * std::sqrt(1 - (z * z)), z);
    }
  }
}

std::span<const glm::vec3> ProbeRays::of(int probe) const {
  const glm::ivec3 odd = cellOfProbe(probe) & 1;
  return std::span(ways_).subspan((odd.x + (2 * odd.y) + (4 * odd.z)) * count_, count_);
}

bool endsIndoors(Scenery& scenery, const SceneryRay& ray, SeenPatches* seen) {
  const glm::vec3 end = ray.from + ray.way * ray.reach;
  const double height = scenery.cornerOf(ray.chunk).z + end.z;
  const auto headroom = static_cast<float>(std::min<double>(scenery.bounds().high.z - height, ray.reach));
  return headroom > 0 && height > scenery.floor() &&
         scenery.trace({{end, {0, 0, 1}, PatchFace::kSolid | PatchFace::kCasts}, ray.chunk, headroom + 1e-3f},
                       seen)
                 .face != nullptr;
}

glm::vec3 wayFrom(const Surfel& surfel, int number, int count) {
  const glm::vec3 normal = surfel.normal;
  const glm::vec3 across =
      glm::normalize(glm::cross(normal, std::abs(normal.z) < 0.9f ? glm::vec3(0, 0, 1) : glm::vec3(1, 0, 0)));
  const glm::vec2 random =
      glm::fract(surfel.position * glm::mat2x3(7.31f, 13.7f, 23.9f, 17.3f, 5.77f, 11.1f));
  const float lean = (static_cast<float>(number) + random.x) / static_cast<float>(count);
  const float bearing =
      (kGoldenAngle * static_cast<float>(number)) + (2 * std::numbers::pi_v<float> * random.y);
  return (across * std::cos(bearing) + glm::cross(normal, across) * std::sin(bearing)) * std::sqrt(lean) +
         normal * std::sqrt(std::max(1 - lean, 0.0f));
}

ProbeBlock::ProbeBlock(Scenery& scenery, glm::ivec3 itsChunk) : chunk(itsChunk), seen(scenery.newList()) {
  Scenery::note(scenery.patchAt(chunk), seen);
}

ProbeBlock::~ProbeBlock() {
  if (isTraced_) --own().blocks;
}

bool ProbeBlock::isStale() const {
  return std::ranges::any_of(seen.patches, [](const auto& patch) { return patch->isStale; });
}

bool ProbeBlock::trace(Scenery& scenery, const ProbeRays& rays, std::size_t untilRay) {
  BlockTracer tracer(scenery, *this);
  PocketFinder finder(scenery, seen, pockets);
  const std::size_t before = scenery.rays();
  while (!isTraced_ && scenery.rays() < untilRay) {
    if (const auto probe = static_cast<int>(probes.size()); probe < kProbesPerLevel * kProbesPerSide) {
      probes.push_back(tracer.probeOf(probe, rays.of(probe)));
    } else if (nextSurfel_ < own().surfels.size()) {
      const auto surfel = static_cast<std::uint32_t>(nextSurfel_++);
      if (own().surfels[surfel].isHidden) continue;
      tracer.addView(surfel);
      if (views.back().sky == glm::vec3(0)) finder.look(surfel);
    } else {
      finder.finish();
      finish();
    }
  }
  cost += scenery.rays() - before;
  return isTraced_;
}

void ProbeBlock::finish() {
  const auto isNot = [](ProbeState state) {
    return [state](const Probe& probe) { return probe.state != state; };
  };
  lowLevel = static_cast<int>(std::ranges::find_if(probes, isNot(ProbeState::Buried)) - probes.begin()) /
             kProbesPerLevel;
  const auto end = static_cast<int>(
      probes.rend() - std::ranges::find_if(probes.rbegin(), probes.rend(), isNot(ProbeState::Open)));
  endLevel = std::max((end + kProbesPerLevel - 1) / kProbesPerLevel, lowLevel);
  if (!pockets.empty()) {
    lowLevel = std::min(lowLevel, pockets.front().probe / kProbesPerLevel);
    endLevel = std::max(endLevel, (pockets.back().probe / kProbesPerLevel) + 1);
  }
  tracedProbes = std::ranges::count(probes, ProbeState::Traced, &Probe::state);
  probes = {probes.begin() + (std::ptrdiff_t{lowLevel} * kProbesPerLevel),
            probes.begin() + (std::ptrdiff_t{endLevel} * kProbesPerLevel)};
  for (const SurfelView& view : views) own().surfels[view.surfel].isUsed = true;
  for (const auto& patch : seen.patches) radiances_.push_back(patch->radiance.data());
  ++own().blocks;
  isTraced_ = true;
}

}  // namespace relief::render
