// The kept things of a scene as the processor traces rays against them, on screen or not. It is made chunk by
// chunk where rays go, and made again where the scene is edited. Bounced light and colliding particles each
// have one.
#pragma once

#include <optional>
#include <unordered_map>

#include "lighting/caster_survey.hpp"
#include "order/draw_batch.hpp"
#include "scenery/patch_builder.hpp"

namespace relief::render {

struct SceneData;

// Its start counts from the low corner of `chunk`, and may lie outside that.
struct SceneryRay : PatchRay {
  glm::ivec3 chunk;
  float reach;
};

struct SceneryHit : PatchHit {
  Patch* patch = nullptr;
};

// The patches that some rays have crossed, each once.
struct SeenPatches {
  std::uint64_t number = 0;
  std::vector<std::shared_ptr<Patch>> patches;
};

class Scenery {
 public:
  enum class Use : std::uint8_t { Obstacles, Bounce };

  // The scene must outlast all use of this. A chunk has that side, and that at (0, 0, 0) starts at `origin`.
  Scenery(const SceneData& scene, Use use, double side, glm::dvec3 origin = glm::dvec3(0.0137));

  // Call this before any ray of a frame, after the survey's update.
  void update(const DrawableList& drawables, const CasterSurvey& survey);
  // This rises when a patch goes stale.
  [[nodiscard]] std::uint32_t revision() const { return revision_; }
  [[nodiscard]] std::size_t rays() const { return rays_; }

  [[nodiscard]] double side() const { return side_; }
  [[nodiscard]] glm::dvec3 cornerOf(glm::ivec3 chunk) const { return origin_ + glm::dvec3(chunk) * side_; }
  [[nodiscard]] glm::ivec3 chunkOf(glm::dvec3 point) const;
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  [[nodiscard]] double floor() const { return floor_; }

  [[nodiscard]] const std::shared_ptr<Patch>& patchAt(glm::ivec3 chunk);
  [[nodiscard]] SeenPatches newList() { return {++lists_}; }
  // Returns the patch's place in the list, to which it is added if need be.
  static std::uint32_t note(const std::shared_ptr<Patch>& patch, SeenPatches& seen);
  // The result has no face if the ray meets none. The patches on its way are added to `seen`.
  [[nodiscard]] SceneryHit trace(const SceneryRay& ray, SeenPatches* seen = nullptr);

 private:
  struct ChunkHash {
    std::size_t operator()(glm::ivec3 chunk) const {
      const glm::uvec3 bits = chunk;
      return (bits.x * 73856093U) ^ (bits.y * 19349663U) ^ (bits.z * 83492791U);
    }
  };

  void collect(Patch& patch, PatchBuilder::Wants wants);

  const SceneData& scene_;
  Use use_;
  double side_;
  glm::dvec3 origin_;
  const DrawableList* drawables_ = nullptr;
  Bounds bounds_;
  double floor_ = 0, artReach_ = 0;

  std::unordered_map<glm::ivec3, std::shared_ptr<Patch>, ChunkHash> patches_;
  std::vector<const std::shared_ptr<Patch>*> recent_;  // It goes by the low bits of a chunk.
  std::vector<DrawBatch> noBatches_;
  std::uint64_t frame_ = 0, lists_ = 0, epoch_ = 0, surveys_ = 0, obstacleRevision_ = 0;
  std::uint32_t revision_ = 1;
  std::size_t rays_ = 0;
};

}  // namespace relief::render
