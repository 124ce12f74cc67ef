#include "plan/body_list.hpp"

#include <glm/matrix.hpp>
#include <glm/vector_relational.hpp>

#include "scene/light_flags.hpp"

namespace relief::render {

SeenSides sidesSeenFrom(const Bounds& box, glm::dvec3 eye) {
  return SeenSides(glm::greaterThan(eye, box.high)) - SeenSides(glm::lessThan(eye, box.low));
}

SeenSides sidesSeenAlong(glm::dvec3 axis) {
  constexpr glm::dvec3 kEdgeOn(1e-6);
  return SeenSides(glm::lessThan(axis, -kEdgeOn)) - SeenSides(glm::greaterThan(axis, kEdgeOn));
}

BodyRecord recordOf(const Body& body, const Material& material, const BodyPlacement& placement) {
  unsigned flags = lightFlagsOf(body.finish) | (placement.inside ? BodyRecord::kInside : 0U);
  BodyRecord record{.color = body.finish.color};
  const glm::dvec3 origin = placement.origin;
  if (body.mesh) {
    const glm::mat4x3& matrix = body.worldFromMesh;
    for (int i = 0; i < 3; ++i)
      record.rows.at(i) = {matrix[0][i], matrix[1][i], matrix[2][i], matrix[3][i] - origin[i]};
  } else {
    const glm::dvec2 copies = 1.0f / material.repeat;
    record.rows = {glm::vec4(placement.box.low - origin, copies.x),
                   glm::vec4(placement.box.high - origin, copies.y),
                   glm::fract(glm::dvec4(origin.x, origin.y, origin.y, origin.z) *
                              glm::dvec4(copies.x, copies.x, copies.y, copies.y))};
    for (int axis = 0; axis < 3; ++axis) {
      // A brush with no thickness is one sheet, and has no far face behind its near one.
      const int farSide = body.bounds.size()[axis] > 0 ? -placement.sides[axis] : 0;
      const int side = placement.inside ? farSide : placement.sides[axis];
      flags |= ((side != 0 ? 1U : 0U) | (side > 0 ? 2U : 0U)) << (BodyRecord::kSidesShift + (2 * axis));
    }
  }
  record.flags = static_cast<std::uint16_t>(flags);
  return record;
}

std::uint64_t batchKeyOf(const BodyBatch& batch) {
  // Brushes last: they are the floors and walls that meshes stand before.
  const std::uint64_t mesh = batch.mesh ? static_cast<std::uint64_t>(*batch.mesh) : 0x7fffffffU;
  return (mesh << 33U) | (static_cast<std::uint64_t>(batch.material) << 1U) | (batch.mirrored ? 1U : 0U);
}

BodyBatch batchOf(const Body& body) {
  return {body.mesh, body.finish.material, body.mesh && glm::determinant(glm::mat3(body.worldFromMesh)) < 0};
}

BodyBatch casterBatchOf(const Body& body, const Material& material) {
  return {body.mesh, material.alpha == AlphaMode::Cutout ? body.finish.material : MaterialId::Plain};
}

void append(const BodyRecord& record, BodyBatch batch, std::vector<BodyRecord>& records,
            std::vector<BodyBatch>& batches, std::size_t firstOpen) {
  if (batches.size() == firstOpen || batchKeyOf(batches.back()) != batchKeyOf(batch) ||
      batches.back().quadsBefore != batch.quadsBefore) {
    batch.first = static_cast<std::uint32_t>(records.size());
    batches.push_back(batch);
  }
  ++batches.back().count;
  records.push_back(record);
}

}  // namespace relief::render
