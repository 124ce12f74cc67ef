// Bodies as the GPU draws them: a record for each, in runs that take one draw call. The view and the shadow
// maps both use it.
#pragma once

#include <array>
#include <vector>

#include "scene/body_store.hpp"

namespace relief::render {

// Its twin is read in shaders/body.glsl.
struct BodyRecord {
  static constexpr unsigned kSidesShift = 8;         // for each axis: whether a face is drawn, then which
  static constexpr std::uint16_t kInside = 1U << 7;  // a brush's faces are seen from behind

  // A mesh: the rows of its matrix. A brush: its low and high corner, with the copies of its texture to a
  // unit in w, and then where the origin falls in that texture.
  std::array<glm::vec4, 3> rows;
  Color color;
  std::uint16_t flags;  // the above, over those of scene/light_flags.hpp
  std::uint16_t layerSlot = 0;
  std::array<std::int16_t, 4> ranks{};  // of the faces across x, y and z, and of all others
};
static_assert(sizeof(BodyRecord) == 64);

struct BodyBatch {
  std::optional<MeshId> mesh;
  MaterialId material{};
  bool mirrored = false;
  std::uint32_t first = 0, count = 0;
  std::uint32_t quadsBefore = 0;  // in the translucent pass: how much of its list of quads comes first
};

// For each axis, the face of a box that is seen: -1 for the low one, 1 for the high one, or 0.
using SeenSides = glm::ivec3;
[[nodiscard]] SeenSides sidesSeenFrom(const Bounds& box, glm::dvec3 eye);
[[nodiscard]] SeenSides sidesSeenAlong(glm::dvec3 axis);

struct BodyPlacement {
  glm::dvec3 origin;  // what the record counts from
  Bounds box;         // the part of a brush to draw
  SeenSides sides;
  bool inside = false;
};

[[nodiscard]] BodyRecord recordOf(const Body& body, const Material& material, const BodyPlacement& placement);

// Bodies with one key can share a draw call.
[[nodiscard]] std::uint64_t batchKeyOf(const BodyBatch& batch);
[[nodiscard]] BodyBatch batchOf(const Body& body);
// Casters differ only in their shape and their holes.
[[nodiscard]] BodyBatch casterBatchOf(const Body& body, const Material& material);

// Adds the record to the last batch if that is past `firstOpen` and like `batch`, and otherwise starts one.
void append(const BodyRecord& record, BodyBatch batch, std::vector<BodyRecord>& records,
            std::vector<BodyBatch>& batches, std::size_t firstOpen = 0);

}  // namespace relief::render
