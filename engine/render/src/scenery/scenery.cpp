#include "scenery/scenery.hpp"

#include "drawables/drawable_list.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

constexpr std::size_t kRecentPatches = 4096;
constexpr std::uint64_t kFramesKeptUnused = 600;
constexpr double kSurfelsPerSide = 16;

std::size_t recentPlaceOf(glm::ivec3 chunk) {
  const glm::uvec3 bits = glm::uvec3(chunk) & 15U;
  return bits.x | (bits.y << 4U) | (bits.z << 8U);
}

}  // namespace

Scenery::Scenery(const SceneData& scene, Use use, double side, glm::dvec3 origin)
    : scene_(scene), use_(use), side_(side), origin_(origin) {}

glm::ivec3 Scenery::chunkOf(glm::dvec3 point) const {
  constexpr double kFarthest = 1 << 27;
  const glm::dvec3 chunk = glm::floor((point - origin_) / side_);
  return glm::any(glm::isnan(chunk)) ? glm::dvec3(0) : glm::clamp(chunk, -kFarthest, kFarthest);
}

// An edit only makes a patch dirty. It is dropped if what it would be made from is no longer the same.
void Scenery::update(const DrawableList& drawables, const CasterSurvey& survey) {
  drawables_ = &drawables;
  bounds_ = survey.kept();
  floor_ = survey.floor();
  artReach_ = survey.artReach();
  const std::uint64_t obstacles = use_ == Use::Obstacles ? scene_.obstacleRevision : 0;
  const bool isKnown =
      epoch_ == survey.epoch() && survey.updates() <= surveys_ + 1 && obstacleRevision_ == obstacles;
  std::tie(epoch_, surveys_, obstacleRevision_) = std::tuple(survey.epoch(), survey.updates(), obstacles);
  ++frame_;
  int checksLeft = 48;
  const std::size_t dropped = std::erase_if(patches_, [&](const auto& entry) {
    Patch& patch = *entry.second;
    const Bounds box{cornerOf(patch.chunk), cornerOf(patch.chunk + 1)};
    const auto isNear = [&](const Bounds& change) { return change.touches(box); };
    patch.isDirty = patch.isDirty || !isKnown || std::ranges::any_of(survey.changes(), isNear) ||
                    std::ranges::any_of(survey.quietChanges(), isNear);
    // Under edits in every frame the patches take turns, so that none waits for ever.
    const bool hasTurn = checksLeft > 0 || (frame_ + ChunkHash{}(patch.chunk)) % 8 == 0;
    if (patch.isDirty && hasTurn) {
      Patch now{.chunk = patch.chunk};
      collect(now, PatchBuilder::Wants::Hash);
      checksLeft -= now.hash != 0 ? 1 : 0;
      patch.isDirty = false;
      patch.isStale = now.hash != patch.hash;
      revision_ += patch.isStale ? 1 : 0;
    }
    return patch.isStale || (entry.second.use_count() == 1 && patch.usedAt + kFramesKeptUnused < frame_);
  });
  if (dropped > 0 || recent_.empty()) recent_.assign(kRecentPatches, nullptr);
}

void Scenery::collect(Patch& patch, PatchBuilder::Wants wants) {
  const Bounds box{cornerOf(patch.chunk), cornerOf(patch.chunk + 1)};
  PatchBuilder builder(patch, box, wants, use_ == Use::Obstacles, side_ / kSurfelsPerSide, floor_);
  const CasterQuery query{.submitted = false,
                          .around = box,
                          .origin = box.low,
                          .scenery = &builder,
                          .floor = -Bounds::kNone,
                          .artReach = artReach_};
  for (const auto& drawable : *drawables_) drawable->addCasters(query, noBatches_);
  if (wants != PatchBuilder::Wants::Hash) builder.finish();
}

const std::shared_ptr<Patch>& Scenery::patchAt(glm::ivec3 chunk) {
  const std::shared_ptr<Patch>*& recent = recent_[recentPlaceOf(chunk)];
  if (recent == nullptr || (*recent)->chunk != chunk) [[unlikely]] {
    std::shared_ptr<Patch>& patch = patches_[chunk];
    if (!patch) {
      patch = std::make_shared<Patch>(Patch{.chunk = chunk});
      collect(*patch, use_ == Use::Bounce ? PatchBuilder::Wants::Surfels : PatchBuilder::Wants::Faces);
    }
    recent = &patch;
  }
  (*recent)->usedAt = frame_;
  return *recent;
}

std::uint32_t Scenery::note(const std::shared_ptr<Patch>& patch, SeenPatches& seen) {
  if (std::exchange(patch->seenBy, seen.number) != seen.number) {
    // Another list may have been filled since this one last had it.
    patch->seenAs = static_cast<std::uint32_t>(std::ranges::find(seen.patches, patch) - seen.patches.begin());
    if (patch->seenAs == seen.patches.size()) seen.patches.push_back(patch);
  }
  return patch->seenAs;
}

// It steps from chunk to chunk. A patch has every face that reaches into its chunk, so the first hit is the
// nearest.
SceneryHit Scenery::trace(const SceneryRay& ray, SeenPatches* seen) {
  ++rays_;
  const auto side = static_cast<float>(side_);
  glm::ivec3 step = glm::floor(ray.from / side);
  glm::vec3 exits;
  glm::vec3 strides;
  for (int axis = 0; axis < 3; ++axis) {
    strides[axis] = side / std::max(std::abs(ray.way[axis]), 1e-20f);
    const float inside = (ray.from[axis] / side) - static_cast<float>(step[axis]);
    exits[axis] = strides[axis] * std::max(ray.way[axis] < 0 ? inside : 1 - inside, 1e-12f);
  }
  for (PatchRay own = ray;;) {
    int axis = exits.x < exits.y ? 0 : 1;
    if (exits.z < exits[axis]) axis = 2;
    const std::shared_ptr<Patch>& patch = patchAt(ray.chunk + step);
    if (seen != nullptr) note(patch, *seen);
    own.from = ray.from - glm::vec3(step) * side;
    SceneryHit hit{{std::min(exits[axis], ray.reach)}, patch.get()};
    if (patch->trace(own, hit)) return hit;
    if (!(exits[axis] < ray.reach)) return {};
    exits[axis] += strides[axis];
    step[axis] += ray.way[axis] < 0 ? -1 : 1;
  }
}

}  // namespace relief::render
