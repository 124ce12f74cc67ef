#include "drawables/meshes/mesh_records.hpp"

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

MeshRecord recordOf(const MeshObject& object, const Material& material, const MeshPlacement& placement) {
  unsigned flags = lightFlagsOf(object.finish) | (placement.inside ? MeshRecord::kInside : 0U);
  MeshRecord record{.color = object.finish.color};
  const glm::dvec3 origin = placement.origin;
  if (object.mesh) {
    const glm::mat4x3& matrix = object.worldFromMesh;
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
      const int farSide = object.bounds.size()[axis] > 0 ? -placement.sides[axis] : 0;
      const int side = placement.inside ? farSide : placement.sides[axis];
      flags |= ((side != 0 ? 1U : 0U) | (side > 0 ? 2U : 0U)) << (MeshRecord::kSidesShift + (2 * axis));
    }
  }
  record.flags = static_cast<std::uint16_t>(flags);
  return record;
}

MeshStyle MeshStyle::of(const MeshObject& object, const EffectTraitTable& effects) {
  return {object.mesh, object.finish.material,
          object.mesh && glm::determinant(glm::mat3(object.worldFromMesh)) < 0,
          effects.ifActive(object.finish.effect), object.skin.get()};
}

MeshStyle MeshStyle::ofCaster(const MeshObject& object, const Material& material,
                              const EffectTraitTable& effects) {
  const bool isShaped = effects[object.effect].shapesShadow;
  return {object.mesh,
          material.alpha == AlphaMode::Cutout || isShaped ? object.finish.material : MaterialId::Plain,
          false,
          effects.ifShapesShadow(object.finish.effect),
          object.skin.get(),
          object.finish.color.a < 255};
}

std::uint64_t MeshStyle::key() const {
  // The store's tag is left out, so that the order of batches is the same in every run.
  const auto untagged = [](auto id) {
    return static_cast<std::uint64_t>(id) % (kMaxAssets << kAssetGenerationBits);
  };
  const std::uint64_t shape = mesh ? untagged(*mesh) : 0x7fffffffU;
  // Few objects have the rest, so it is only mixed in. Styles that then share a key are merely batched less
  // well.
  const std::uint64_t rest =
      (static_cast<std::uint64_t>(effect) << 2U) | (skin != nullptr ? 2U : 0U) | (fades ? 1U : 0U);
  return (shape << 33U) | (((untagged(material) << 1U) | (isMirrored ? 1U : 0U)) ^ (rest << 14U));
}

// A brush is three quads, one for each axis.
DrawBatch MeshList::batchOf(const MeshStyle& style, std::size_t record) const {
  const std::uint32_t count = style.mesh ? 1 : 3;
  const bool isMasked = style.lookup >= SunLookup::Masked;
  return {.shader = &shader_,
          .tables = &tables,
          .form = style.mesh ? DrawBatch::Form::Instances : DrawBatch::Form::Quads,
          .first = static_cast<std::uint32_t>(record) * count,
          .count = count,
          .options = (style.mesh ? 0U : kBrushOption) | (style.skin != nullptr ? kSkinnedOption : 0U) |
                     (style.fades ? kFadesOption : 0U) | (isMasked ? kMaskedOption : 0U) |
                     (style.lookup == SunLookup::TwoSlabs ? kTwoSlabsOption : 0U),
          .arguments = style.skin != nullptr
                           ? glm::uvec3(joints_.size(), style.skin->argument(), style.skin->firstRow)
                           : glm::uvec3(isMasked ? maskWordsPerRow : 0, 0, 0),
          .mesh = style.mesh.value_or(MeshId{}),
          .material = style.material,
          .effect = style.effect,
          .isMirrored = style.isMirrored,
          .isSunlit = style.lookup == SunLookup::None,
          .discards = style.fades};
}

void MeshList::clear() {
  records.clear();
  joints_.clear();
}

void MeshList::send(Uploader& uploader) {
  uploader.replace(recordTable_, records);
  uploader.replace(jointTable_, joints_);
}

void MeshList::append(const MeshRecord& record, const MeshStyle& style, std::span<const sim::Affine> joints,
                      std::vector<DrawBatch>& batches) {
  if (std::exchange(open_, style) == style) {
    batches.back().count += style.mesh ? 1 : 3;
  } else {
    batches.push_back(batchOf(style, records.size()));
  }
  records.push_back(record);
  for (const sim::Affine& joint : joints) joints_.push_back(glm::transpose(joint));
}

}  // namespace relief::render
