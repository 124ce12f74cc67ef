// Takes the faces that the drawables have in a chunk, and makes a Patch of them.
#pragma once

#include <functional>
#include <relief/core/pixels.hpp>
#include <unordered_map>

#include "scene/bounds.hpp"
#include "scenery/patch.hpp"

namespace relief::render {

// It holds corner + edgeU * u + edgeV * v, for u and v from 0 to 1. Its front is towards cross(edgeU, edgeV).
struct SceneryFace {
  glm::dvec3 corner, edgeU, edgeV;
  std::uint8_t flags = PatchFace::kSolid | PatchFace::kCasts;
  bool isTriangle = false;
  bool hasHoles = false;
};

// Both colours are linear.
struct SceneryPaint {
  glm::vec3 albedo{1}, emission{0};
  bool isHole = false;

  // An unlit surface gives off the colour that it shows.
  [[nodiscard]] SceneryPaint unlit() const { return {glm::vec3(0), albedo + emission, isHole}; }
};

[[nodiscard]] glm::vec3 quickLinearOf(Color color);

class PatchBuilder {
 public:
  enum class Wants : std::uint8_t {
    Hash,   // Nothing is built.
    Faces,  // These are for particles to meet, so only solid ones count, and they have no colour.
    Surfels,
  };
  using Painter = std::function<SceneryPaint(glm::vec2)>;

  // `surfelSide` is the most that a surfel measures, and nothing faces down at or under `floor`.
  PatchBuilder(Patch& patch, const Bounds& chunk, Wants wants, bool isForParticles, double surfelSide,
               double floor)
      : patch_(patch),
        chunk_(chunk),
        wants_(wants),
        isForParticles_(isForParticles),
        surfelSide_(surfelSide),
        floor_(floor) {}

  [[nodiscard]] bool isForParticles() const { return isForParticles_; }
  [[nodiscard]] const Bounds& chunk() const { return chunk_; }

  // Each thing starts with this, and gives its faces only if it returns true. The arguments stand for all of
  // it that matters: a change of view or of an animation's frame must leave them as they are.
  bool begin(const Bounds& place, Color color, std::uint64_t kind);
  // `painter` takes u and v.
  void add(SceneryFace face, const Painter& painter);
  // It holds corner + edges * (u, v, w). The painter is told the axis of a face, and the point.
  void addBox(glm::dvec3 corner, const glm::dmat3& edges, std::uint8_t flags, bool hasHoles,
              const std::function<SceneryPaint(int, glm::dvec3)>& painter);
  void finish();

 private:
  void addSurfels(PatchFace& face, const SceneryFace& given, const Painter& painter);

  Patch& patch_;
  Bounds chunk_;
  Wants wants_;
  bool isForParticles_;
  double surfelSide_, floor_;
  // The small triangles of a thing share a surfel where they lie together and face one way.
  std::unordered_map<std::uint64_t, std::uint32_t> shared_;
};

}  // namespace relief::render
