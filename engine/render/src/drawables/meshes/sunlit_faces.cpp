#include "drawables/meshes/sunlit_faces.hpp"

#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

// A brush of fewer pixels than this costs less to shade than to search.
constexpr double kFewestPixels = 64;

double pixelsOf(const SeenObject& seen, const ViewConstants& view) {
  const glm::vec2 size = glm::max(glm::min(seen.rect.high, view.size) - glm::max(seen.rect.low, 0.0f), 0.0f);
  return size.x * size.y;
}

AxisFace faceOf(const SeenObject& seen, int axis) {
  AxisFace face{seen.placement.box, axis, seen.placement.sides[axis], seen.farthest};
  face.rect.low[axis] = face.rect.high[axis] = face.side > 0 ? face.rect.high[axis] : face.rect.low[axis];
  return face;
}

}  // namespace

bool SunlitFaces::canSplit(const MeshObject& object, const SceneData& scene) {
  return !object.mesh && !object.blends && object.effect == EffectId::None &&
         !scene.library.material(object.finish.material).doubleSided;
}

bool SunlitFaces::begin(std::span<const SeenObject> seen, const SceneData& scene, const ViewConstants& view) {
  ShadowFootprints* footprints = view.limits.footprints;
  if (footprints == nullptr) return false;
  view_ = view;
  ground_ = nullptr;
  double pixels = 0;
  double widest = 0;
  for (const SeenObject& one : seen) {
    if (!canSplit(*one.object, scene)) continue;
    pixels += pixelsOf(one, view);
    const glm::dvec3 size = one.placement.box.size();
    if (one.placement.sides.z > 0 && !view.perspective && size.x * size.y > widest) {
      widest = size.x * size.y;
      ground_ = one.object;
    }
  }
  if (pixels < view.size.x * view.size.y / 8 || !footprints->findCasters()) return false;
  for (int axis = 0; axis < 3; ++axis)
    lookups_.at(axis) = footprints->suitsTwoSlabs(axis) ? SunLookup::TwoSlabs : SunLookup::Masked;
  if (ground_ != nullptr) maskGround(seen, scene);
  return true;
}

bool SunlitFaces::isGround(const SeenObject& seen) const {
  return ground_ != nullptr && seen.placement.sides.z > 0 &&
         seen.object->bounds.high.z == ground_->bounds.high.z &&
         seen.object->finish.layer == ground_->finish.layer;
}

void SunlitFaces::maskGround(std::span<const SeenObject> seen, const SceneData& scene) {
  AxisFace all{.axis = 2, .side = 1, .farthest = std::numeric_limits<float>::lowest()};
  for (const SeenObject& one : seen) {
    if (one.object->mesh || !isGround(one)) continue;
    all.rect.add(faceOf(one, 2).rect);
    all.farthest = std::max(all.farthest, one.farthest);
  }
  // A large brush is cut to the view, and may have lost its top.
  all.rect.low.z = all.rect.high.z = ground_->bounds.high.z;
  const auto footprints = view_.limits.footprints->allOn(all);
  if (!footprints) {
    ground_ = nullptr;
    return;
  }
  mask_.clear(view_);
  for (const ShadowFootprint& footprint : *footprints) mask_.shade(footprint);
  if (view_.nearClip || view_.farClip || !scene.cutaways.empty()) return;
  for (const SeenObject& one : seen) {
    const MeshObject& object = *one.object;
    Bounds above = one.placement.box;
    above.low.z = std::max(above.low.z, all.rect.high.z);
    if (!object.mesh && object.isSolid && object.finish.layer >= ground_->finish.layer &&
        above.high.z > all.rect.high.z)
      mask_.hide(above);
  }
}

std::array<BrushPart, 3> SunlitFaces::split(const SeenObject& seen) {
  std::array parts{BrushPart{.lookup = SunLookup::None}, BrushPart{.lookup = SunLookup::TwoSlabs},
                   BrushPart{.lookup = SunLookup::Masked}};
  const double pixels = pixelsOf(seen, view_);
  for (int axis = 0; axis < 3; ++axis) {
    if (seen.placement.sides[axis] == 0) continue;
    const AxisFace face = faceOf(seen, axis);
    const bool readsMask = axis == 2 && isGround(seen);
    std::optional<double> highest;
    if (seen.object->finish.receivesShadows && seen.object->finish.lighting != Lighting::Unlit)
      highest = view_.limits.footprints->highestOn(
          face, pixels < kFewestPixels ? 0 : static_cast<std::size_t>(pixels));
    BrushPart& part =
        *std::ranges::find(parts, highest ? lookups_.at(axis) : SunLookup::None, &BrushPart::lookup);
    part.sides[axis] = face.side;
    part.isGround = part.isGround || readsMask;
    if (highest && axis != 2 && face.rect.size().z > 0)
      part.shadedShare = std::max(part.shadedShare, (*highest - face.rect.low.z) / face.rect.size().z);
  }
  return parts;
}

}  // namespace relief::render
