#include "plan/gather.hpp"

namespace relief::render {

void Gathered::reset(const Lens& view) {
  lens = view;
  const Surface surface(lens.frame, lens);
  cardNormal = surface.cardNormal;
  const glm::vec3 extent = glm::abs(cardNormal);
  cardsAreAlone = surface.hasGround() && std::max({extent.x, extent.y, extent.z}) < 1;
  grid.resize(lens.size);
  items.clear();
  footprints.clear();
  reaches.clear();
  order.clear();
  faces.clear();
  bodies.clear();
  tileLevels.clear();
  nearest = std::numeric_limits<float>::max();
  farthest = std::numeric_limits<float>::lowest();
  negativeDrawOrders = 0;
  anyGlass = false;
}

// Of the plane across a world axis, `offset` from the candidate's position.
double Gathered::levelTowardsViewer(const Placed& placed, const Candidate& candidate, int axis,
                                    float offset) const {
  const float ray = lens.perspective ? placed.anchor[axis] + offset : lens.frame.axis[axis];
  const double place = candidate.position[axis] + offset - (candidate.forward * lens.frame.axis[axis]);
  return ray > 0 ? -place : place;
}

void Gathered::addFace(const Candidate& candidate, std::uint64_t plane, CellSpan span, unsigned face) {
  if (candidate.isAmongTiles) {
    facesAmongTiles.push_back({plane | candidate.tie(), entryValue(span, (candidate.index << 2U) | face)});
  } else if (candidate.kind == ItemKind::Sprite) {
    addFace(plane | candidate.tie(), span, candidate.index, face);
    return;
  }
  // Tiles have their ranks from their layer.
  if (!bodies.empty() && (tileLevels.empty() || tileLevels.back() != levelOf(plane)))
    tileLevels.push_back(levelOf(plane));
}

bool Gathered::add(const Placed& placed, const Candidate& candidate) {
  const auto [rect, itsNearest, itsFarthest] = extentOf(lens, placed, candidate.forward);
  const bool isBox = placed.shape == Shape::Box;
  const Surface& surface = *placed.surface;
  // Written so that a number that is not finite fails.
  const bool inView = rect.high.x > 0 && rect.high.y > 0 && rect.low.x < lens.size.x &&
                      rect.low.y < lens.size.y &&
                      std::abs(itsNearest) + std::abs(itsFarthest) < std::numeric_limits<float>::max();
  if (!inView) return false;
  widenDepths(itsNearest, itsFarthest);

  const CellSpan span = grid.spanOf(rect);

  Item& item = items.emplace_back();
  item = {.groundKey = planeKey(candidate.layer, levelTowardsViewer(placed, candidate, 2, 0)),
          .ref = refOf(candidate.kind, candidate.index),
          .parts = partBit(Part::Whole),
          .flags = candidate.passes,
          .height = 0};
  const bool isCard = placed.shape == Shape::Card;
  const bool isLevel = isCard ? surface.hasLevelCards() : surface.hasGround();
  const auto planeOf = [&](glm::vec3 normal) {
    return planeKey(candidate.layer, glm::dot(glm::dvec3(normal), candidate.position) -
                                         (candidate.forward * glm::dot(normal, lens.frame.axis)));
  };

  std::uint64_t key = 0;
  if (isBox) {
    key = shapeBox(placed, candidate, span, item);
  } else if (isLevel) {
    key = item.groundKey;
    addFace(candidate, key, span, isCard ? 0 : 2);
  } else {
    key = planeOf(cardNormal) | kUprightBit;
    if (!isCard) {
      const glm::vec3 ray = lens.perspective ? placed.anchor : lens.frame.axis;
      addFace(candidate,
              planeOf(glm::dot(ray, surface.cardNormal) > 0 ? -surface.cardNormal : surface.cardNormal) |
                  acrossKey(surface.cardNormal),
              span, 2);
    } else if (!cardsAreAlone || candidate.isAmongTiles) {
      addFace(candidate, (key & ~kUprightBit) | acrossKey(cardNormal), span, 0);
    } else if (candidate.kind == ItemKind::Sprite) {
      item.flags |= Item::kRankInOrder;
    }
    const bool hasGround = surface.hasGround() || (placed.turned && lens.perspective);
    if (isCard && hasGround) item.creaseAtGround(placed.art.low.y, placed.art.high.y);
    if (candidate.isAmongTiles && item.has(Item::kRankSkirt)) {
      item.flags &= ~Item::kRankSkirt;
      addFace(candidate, item.groundKey, span, 2);
    }
  }

  list(item, key | candidate.tie(), span, isBox ? placed.box.z : placed.art.high.y * surface.risePerArt);
  if (cropping) addFootprint(placed, candidate, rect);
  if (keepsReaches) reaches.push_back({rect, key});
  if (keepsReaches && isBox && item.has(Item::kGlass)) {
    reaches.back().corner = placed.anchor + nearCornerOf(placed) - lens.frame.axis * candidate.forward;
    reaches.back().sides = -glm::sign(surface.frame.axis) * glm::vec3(surface.boxFaces);
  }
  return true;
}

void Gathered::addWhole(QuadRef ref, std::uint64_t key, std::uint64_t groundKey, ScreenRect rect,
                        float height) {
  Item& item = items.emplace_back();
  item = {groundKey, ref, partBit(Part::Whole), Item::kSoft | Item::kGlass | Item::kUnsure, 0};
  list(item, key, grid.spanOf(rect), height);
  if (cropping) footprints.emplace_back();
  if (keepsReaches) reaches.push_back({rect, key});
}

// Lists the box's faces and quads, and returns its plane's key.
std::uint64_t Gathered::shapeBox(const Placed& placed, const Candidate& candidate, CellSpan span,
                                 Item& item) {
  const Surface& surface = *placed.surface;
  const glm::vec3 nearCorner = nearCornerOf(placed);
  std::uint64_t plane = 0;
  for (int axis = 0; axis < 3; ++axis) {
    if (!surface.boxFaces[axis]) continue;
    plane = planeKey(candidate.layer, levelTowardsViewer(placed, candidate, axis, nearCorner[axis]));
    addFace(candidate, plane | acrossKey(axis), span, axis);
  }
  // One strip of art for each side that it sees, or one for the top alone; each is cut where the top begins.
  const int sides = (surface.boxFaces.x ? 1 : 0) + (surface.boxFaces.y ? 1 : 0);
  const unsigned strips = sides == 2 ? 3 : 1;
  item.parts = static_cast<std::uint8_t>((sides > 0 ? strips : 0) | (surface.boxFaces.z ? strips << 2U : 0));
  if (sides == 0) return plane;

  // A box with one side to the viewer sorts by that side, and so ties with the cards in its plane.
  const glm::vec3 toKey =
      sides == 1 ? nearCorner * glm::vec3(surface.boxFaces.x, surface.boxFaces.y, 0) : glm::vec3(0);
  const glm::dvec3 point = candidate.position + glm::dvec3(toKey - lens.frame.axis * candidate.forward);
  return planeKey(candidate.layer, glm::dot(glm::dvec3(cardNormal), point)) | kUprightBit;
}

void Gathered::addFootprint(const Placed& placed, const Candidate& candidate, ScreenRect rect) {
  const Surface& surface = *placed.surface;
  const bool plain = surface.squareOn && placed.shape != Shape::Box && !candidate.filtered;
  footprints.push_back(plain ? masks.place(candidate.piece, surface.pixelFromArt * candidate.artFromTexel,
                                           rect, lens.project(placed.anchor).y)
                             : Footprint{});
}

std::size_t slotOf(const Gathered& gathered, int layer) {
  return std::ranges::lower_bound(gathered.layers, layer) - gathered.layers.begin();
}

SurfaceRecord recordOf(const Surface& surface, bool turnsCards) {
  const glm::uvec3 faces = glm::uvec3(surface.boxFaces) * glm::uvec3(1, 2, 4);
  return {surface.frame.right,
          faces.x | faces.y | faces.z | (surface.faceOn ? SurfaceRecord::kFaceOn : 0) |
              (turnsCards ? SurfaceRecord::kTurnsCards : 0),
          {surface.frame.up, surface.standPerArt},
          {surface.frame.axis, 0},
          {surface.cardNormal, 0}};
}

}  // namespace relief::render
