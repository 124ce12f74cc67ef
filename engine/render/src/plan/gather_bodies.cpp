#include <bitset>

#include "plan/gather.hpp"
#include "plan/volume.hpp"

namespace relief::render {
namespace {

// Past this size a body is cut to the view before it is measured, and a brush before it is drawn. Its corners
// then round no worse than those of a small one.
constexpr double kLargeBody = 64;
// A float's rounding, with room for the few operations between a corner and its depth.
constexpr double kSlackPerUnit = 1.0 / (1 << 21);

class BodyGatherer {
 public:
  BodyGatherer(const SceneData& scene, Gathered& gathered, FramePlan& plan)
      : library_(scene.library),
        gathered_(gathered),
        plan_(plan),
        lens_(gathered.lens),
        seen_(Region::seenBy(lens_)),
        uncovers_(lens_.nearClip || !scene.cutaways.empty()) {}

  [[nodiscard]] const Region& seen() const { return seen_; }

  void add(const Body& body) {
    Bounds box = body.bounds;
    const glm::dvec3 axis = lens_.frame.axis;
    Extent extent{};
    if (box.longestSide() > kLargeBody ||
        (lens_.perspective && intervalOf(box.moved(-lens_.origin), axis).low < 0.01)) {
      const Volume volume(box, seen_);
      if (volume.empty()) return;
      extent = extentOfCorners(lens_, volume);
      const Bounds part = volume.bounds();
      if (!body.mesh) box = box.within(part.grown(0.01 * (1 + part.longestSide())));
    } else {
      std::array<glm::dvec3, 8> corners{};
      for (unsigned i = 0; i < corners.size(); ++i) corners.at(i) = box.corner(i);
      extent = extentOfCorners(lens_, corners);
    }
    const ScreenRect rect = extent.rect;
    if (rect.high.x <= 0 || rect.high.y <= 0 || rect.low.x >= lens_.size.x || rect.low.y >= lens_.size.y)
      return;

    gathered_.nearest = std::min(gathered_.nearest, extent.nearest);
    const double reach = glm::distance(box.middle(), lens_.origin) + (0.5 * glm::length(box.size()));
    plan_.rankSlack = std::max(plan_.rankSlack, static_cast<float>(reach * kSlackPerUnit));
    const SeenSides sides = sidesOf(body);
    gathered_.bodies.push_back({&body, {lens_.origin, box, sides}, extent.farthest, rect});
    addFaces(body, sides, rect);
  }

 private:
  [[nodiscard]] SeenSides sidesOf(const Body& body) const {
    SeenSides sides =
        lens_.perspective ? sidesSeenFrom(body.bounds, lens_.origin) : sidesSeenAlong(lens_.frame.axis);
    // The cover may be cut away, and glass and cut-outs need their sides to find their far faces.
    if (uncovers_ || body.blends || library_.material(body.finish.material).doubleSided) return sides;
    for (int axis = 0; axis < 3; ++axis) {
      if ((body.buried & faceBit(axis, sides[axis] > 0)) != 0) sides[axis] = 0;
    }
    return sides;
  }

  void addFaces(const Body& body, SeenSides sides, ScreenRect rect) {
    const CellSpan span = gathered_.grid.spanOf(rect);
    const auto index = static_cast<std::uint32_t>(gathered_.bodies.size() - 1);
    const std::uint64_t tie = tieKey(body.finish.drawOrder, ItemKind::Body);
    const Bounds& box = body.bounds;
    const auto planeOf = [&](int axis) {
      return planeKey(body.finish.layer, sides[axis] < 0 ? -box.low[axis] : box.high[axis]);
    };
    for (int axis = 0; axis < 3; ++axis) {
      if (sides[axis] != 0) gathered_.addFace(planeOf(axis) | acrossKey(axis) | tie, span, index, axis);
    }
    if (!body.blends) return;

    // A slab, such as water, is ordered as a floor is, and anything else as a card through its middle.
    const glm::dvec3 size = box.size();
    const bool level =
        sides.z != 0 && (size.z < 0.5 * std::min(size.x, size.y) || std::abs(gathered_.cardNormal.z) == 1);
    const std::uint64_t plane =
        level ? planeOf(2)
              : planeKey(body.finish.layer, glm::dot(glm::dvec3(gathered_.cardNormal), box.middle())) |
                    kUprightBit;
    gathered_.addWhole(refOf(ItemKind::Body, index), plane | tie,
                       level ? plane : planeKey(body.finish.layer, sides.z < 0 ? -box.high.z : box.low.z),
                       rect, static_cast<float>(size.z));
    if (!gathered_.keepsReaches || body.mesh) return;
    Gathered::Reach& reach = gathered_.reaches.back();
    reach.sides = sides;
    for (int axis = 0; axis < 3; ++axis)
      reach.corner[axis] =
          static_cast<float>((sides[axis] < 0 ? box.low : box.high)[axis] - lens_.origin[axis]);
  }

  const MeshLibrary& library_;
  Gathered& gathered_;
  FramePlan& plan_;
  const Lens& lens_;
  Region seen_;
  bool uncovers_;
};

void rankMeshOrders(std::vector<SeenBody>& bodies) {
  constexpr std::size_t kOrders = 256;
  const auto placeOf = [](const SeenBody& seen) { return seen.body->finish.drawOrder + 128; };
  std::bitset<kOrders> used;
  for (const SeenBody& seen : bodies) {
    if (seen.body->mesh) used.set(placeOf(seen));
  }
  for (SeenBody& seen : bodies) {
    if (seen.body->mesh)
      seen.orderRank = static_cast<std::int16_t>((used << (kOrders - placeOf(seen))).count());
    seen.ranks.fill(seen.orderRank);
  }
}

}  // namespace

void gatherBodies(const SceneData& scene, Gathered& gathered, FramePlan& plan) {
  plan.bodies = 0;
  plan.rankSlack = 0;
  const Slots<Body>& bodies = scene.bodies.all();
  if (bodies.used() == 0) return;
  BodyGatherer gatherer(scene, gathered, plan);
  scene.bodies.find(Volume(scene.bodies.extent(), gatherer.seen()).bounds(), gathered.found);

  // Faces with one key then come in the order of their tie ranks.
  gathered.cells.clear();
  for (const std::uint32_t index : gathered.found) {
    const Body& body = bodies[index];
    if (body.finish.color.a > 0 && gatherer.seen().touches(body.bounds))
      gathered.cells.push_back({(std::uint64_t{body.tieRank} << 32U) | index, index});
  }
  radixSort(gathered.cells, gathered.scratch);
  for (const SortEntry& entry : gathered.cells) gatherer.add(bodies[indexOf(entry)]);
  rankMeshOrders(gathered.bodies);
  plan.bodies = static_cast<int>(gathered.bodies.size());
}

}  // namespace relief::render
