#include "drawables/meshes/mesh_culling.hpp"

#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

// Past this size an object is cut to the view before it is measured, and a brush before it is drawn. Its
// corners then round no worse than those of a small one.
constexpr double kLargeObject = 64;
// This is a float's rounding, with room for the few operations between a corner and its depth.
constexpr double kSlackPerUnit = 1.0 / (1 << 21);

static_assert(MeshObject::kHighestStack == Stack::kTooHigh);

SeenSides sidesOf(const MeshObject& object, const SceneData& scene, const ViewConstants& view) {
  SeenSides sides =
      view.perspective ? sidesSeenFrom(object.bounds, view.origin) : sidesSeenAlong(view.frame.axis);
  // The cover may be cut away or masked out, an effect may move the object out of it, and glass and cut-outs
  // need their sides to find their far faces.
  if (view.nearClip || view.mirrorHeight || !scene.cutaways.empty() || !scene.viewMasks.empty() ||
      scene.effectTraits[object.effect].moves || object.blends ||
      scene.library.material(object.finish.material).doubleSided)
    return sides;
  for (int axis = 0; axis < 3; ++axis) {
    if ((object.buried & faceBit(axis, sides[axis] > 0)) != 0) sides[axis] = 0;
  }
  return sides;
}

std::uint64_t planeOfFace(const SeenObject& seen, int axis) {
  const Bounds& box = seen.object->bounds;
  return planeKey(seen.object->finish.layer,
                  seen.placement.sides[axis] < 0 ? -box.low[axis] : box.high[axis]);
}

// A slab, such as water, is ordered as a floor is, and anything else as a card through its middle.
void placeTranslucent(const SeenObject& seen, std::uint64_t tie, VisibleSet& visible) {
  const Bounds& box = seen.object->bounds;
  const SeenSides sides = seen.placement.sides;
  const int layer = seen.object->finish.layer;
  const glm::dvec3 size = box.size();
  const bool level = sides.z != 0 && (size.z < 0.5 * std::min(size.x, size.y) || visible.cards.isLevel);
  const std::uint64_t plane =
      level ? planeOfFace(seen, 2)
            : planeKey(layer, glm::dot(glm::dvec3(visible.cards.normal), box.middle())) | kUprightBit;
  Item& item = visible.items.back();
  item.translucentParts = item.draw.parts;
  item.groundKey = level ? plane : planeKey(layer, sides.z < 0 ? -box.high.z : box.low.z);
  item.setHeight(static_cast<float>(size.z));
  visible.place(plane | tie, seen.rect, visible.cells.spanOf(seen.rect));
  if (!visible.keepsDetails || seen.object->mesh) return;
  visible.details.back().sides = sides;
  visible.details.back().corner =
      glm::mix(box.high, box.low, glm::lessThan(sides, SeenSides(0))) - visible.view.origin;
}

// Faces with one key come in the order of their heights, and those that are too high in the order of adding.
std::uint64_t stackKeyOf(const MeshObject& object, std::uint32_t index) {
  constexpr std::uint64_t kTooHigh = std::uint64_t{1} << 62U;
  return object.stackHeight < Stack::kTooHigh ? (std::uint64_t{object.stackHeight} << 32U) | index
                                              : kTooHigh | object.serial;
}

}  // namespace

std::optional<SeenObject> seeObject(const MeshObject& object, const SceneData& scene, const Region& region,
                                    VisibleSet& visible) {
  const ViewConstants& view = visible.view;
  Bounds box = object.bounds;
  if (view.perspective && !object.mesh) {
    // Past this it is within half a pixel of the horizon, and its corners would only make every bias coarse.
    const double farthest = 2048 * std::max(4.0, box.distanceTo(view.origin) + box.size().z);
    box = box.within(Bounds{view.origin, view.origin}.grown(farthest));
  }
  Extent extent{};
  if (box.longestSide() > kLargeObject ||
      (view.perspective && intervalOf(box.moved(-view.origin), view.frame.axis).low < 0.01)) {
    const Volume volume(box, region);
    if (volume.empty()) return std::nullopt;
    extent = extentOfCorners(view, volume);
    const Bounds part = volume.bounds();
    if (!object.mesh) box = box.within(part.grown(0.01 * (1 + part.longestSide())));
  } else {
    extent = extentOfCorners(view, box.corners());
  }
  extent = extent.grown(scene.effectTraits[object.effect].reach, view);
  if (!extent.rect.touches(view.size)) return std::nullopt;
  visible.nearest = std::min(visible.nearest, extent.nearest);
  const double reach = glm::distance(box.middle(), view.origin) + (0.5 * glm::length(box.size()));
  visible.biasSlack = std::max(visible.biasSlack, static_cast<float>(reach * kSlackPerUnit));
  return SeenObject{&object, {view.origin, box, sidesOf(object, scene, view)}, extent.farthest, extent.rect};
}

// Each of its three parts is the face across one axis.
void addObjectItem(const SeenObject& seen, std::uint32_t index, std::uint8_t drawable, bool isDoubleSided,
                   VisibleSet& visible) {
  const MeshObject& object = *seen.object;
  const auto bias = static_cast<std::int16_t>(2 * seen.leastBias);
  const unsigned traits = Item::kStacked | (object.blends ? Item::kGlass | Item::kInexact : Item::kOpaque);
  visible.add({.draw = {.index = index,
                        .bias = {bias, bias, bias},
                        .drawable = drawable,
                        .parts = 0b111,
                        .faces = 0b100100},
               .group = static_cast<std::uint32_t>(visible.stacks.size()),
               .traits = static_cast<std::uint8_t>(traits)});
  visible.stacks.push_back({object.stackHeight, seen.leastBias, seen.farthest, seen.rect});
  const std::uint64_t tie = tieKey(object.finish.drawOrder, TieClass::Mesh);
  for (int axis = 0; axis < 3; ++axis) {
    if (seen.placement.sides[axis] != 0)
      visible.addFace(planeOfFace(seen, axis) | acrossKey(axis) | tie, visible.cells.spanOf(seen.rect), axis);
  }
  if (object.blends) {
    // A mesh that is flat is a plane too.
    const glm::dvec3 size = object.bounds.size();
    if (!object.mesh || std::min({size.x, size.y, size.z}) < 1e-4) {
      visible.markDivider();
      if (!object.mesh && isDoubleSided) visible.items.back().draw.flags |= DrawItem::kTwoLayers;
    } else {
      visible.items.back().draw.flags |= DrawItem::kManyLayers;
    }
    placeTranslucent(seen, tie, visible);
  } else {
    visible.leaveUnordered(object.finish.layer, seen.rect);
  }
}

void sinkSides(const DrawItem& item, const SeenObject& seen, const SortedItems& sorted, MeshRecord& record) {
  // A top that is seen nearly edge-on sinks far along the view, and a side follows it by at most so many
  // times its steps.
  constexpr double kMostFollowing = 8;
  const MeshObject& object = *seen.object;
  const SeenSides sides = seen.placement.sides;
  const int halfStepBack = (item.flags & DrawItem::kHalfStepBack) != 0 ? 1 : 0;
  const int sunk = std::max(-item.bias[2] - halfStepBack, 0);
  if (object.mesh || object.blends || sides.z <= 0 || (sunk == 0 && object.buried == 0)) return;
  // This is how far a step moves a face along the view, but for a factor.
  const ViewConstants& view = sorted.view;
  const auto depthOfStep = [&](int axis) {
    glm::vec3 normal(0);
    normal[axis] = 1;
    const double slope = slopeOf(normal, sorted.cards, view);
    const double plane = sides[axis] > 0 ? object.bounds.high[axis] : object.bounds.low[axis];
    return (slope + 0.02) /
           std::max<double>(std::abs(view.perspective ? plane - view.origin[axis] : view.frame.axis[axis]),
                            0.02);
  };
  for (int axis = 0; axis < 2; ++axis) {
    const bool isBuried = (object.buried & faceBit(axis, sides[axis] > 0)) != 0;
    // A side with a bias lies over another face, and must stay there if it can be seen.
    if (sides[axis] == 0 || (!isBuried && (sunk == 0 || item.bias.at(axis) > 0))) continue;
    const double halfSteps = (sunk + 2) * std::clamp(depthOfStep(2) / depthOfStep(axis), 1.0, kMostFollowing);
    record.biases.at(axis) = static_cast<std::int16_t>(
        std::max(std::min<int>(item.bias.at(axis), 0) - std::ceil(halfSteps), -32767.0));
    // The foot of a wall stays where it is, since the ground there may not have sunk.
    if (item.bias.at(axis) == 0 && seen.placement.box.size().z > sorted.biasReach)
      record.flags |= MeshRecord::kTiltsSide << axis;
  }
}

// Each mesh gets a step over those of a lower drawOrder that it touches. So many drawOrders cost nothing
// unless their meshes overlap.
void MeshCuller::biasByDrawOrder(const MeshStore& store) {
  constexpr int kMostSteps = 16;
  order_.clear();
  for (std::size_t i = 0; i < seen_.size(); ++i) {
    if (seen_[i].object->mesh)
      order_.push_back({tieKey(seen_[i].object->finish.drawOrder, TieClass::Mesh), i});
  }
  radixSort(order_, scratch_);
  if (order_.empty() || order_.front().key == order_.back().key) return;
  stepsOver_.assign(store.all().size(), 0);
  for (const SortEntry& entry : order_) {
    SeenObject& seen = seen_[entry.value];
    if (entry.key != order_.front().key) {
      store.find(seen.object->bounds.grown(1 / kLevelsPerUnit), found_);
      for (const std::uint32_t other : found_) {
        if (store.all()[other].finish.drawOrder < seen.object->finish.drawOrder)
          seen.leastBias = std::max(seen.leastBias, stepsOver_[other]);
      }
    }
    stepsOver_[seen.object - &store.all()[0]] =
        static_cast<std::int16_t>(std::min(seen.leastBias + 1, kMostSteps));
  }
}

std::span<const SeenObject> MeshCuller::cull(const SceneData& scene, std::uint8_t drawable,
                                             VisibleSet& visible) {
  seen_.clear();
  const SlotMap<MeshObject>& objects = scene.meshes.all();
  if (objects.used() == 0) return {};
  const Region region = Region::seenBy(visible.view);
  scene.meshes.find(Volume(scene.meshes.extent(), region).bounds(), found_);
  order_.clear();
  for (const std::uint32_t index : found_) {
    const MeshObject& object = objects[index];
    if (object.finish.color.a > 0 && region.touches(object.bounds) &&
        (scene.viewMasks.empty() || !scene.isMaskedOut(scene.meshes.thingOf(object), visible.view.mask)))
      order_.push_back({stackKeyOf(object, index), index});
  }
  radixSort(order_, scratch_);
  for (const SortEntry& entry : order_) {
    if (const auto seen = seeObject(objects[indexOf(entry)], scene, region, visible)) seen_.push_back(*seen);
  }
  biasByDrawOrder(scene.meshes);
  for (std::uint32_t i = 0; i < seen_.size(); ++i) {
    const MeshObject& object = *seen_[i].object;
    addObjectItem(seen_[i], i, drawable,
                  object.blends && scene.library.material(object.finish.material).doubleSided, visible);
  }
  return seen_;
}

}  // namespace relief::render
