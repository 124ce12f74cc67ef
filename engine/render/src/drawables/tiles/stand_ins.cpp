#include "drawables/tiles/stand_ins.hpp"

#include <numbers>

#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

// Joined art casts its shadow as in its own view, so it looks for shadows past so many units.
constexpr float kJoinedSpread = 1.5f;
constexpr float kBlockSlack = 3;  // This is in pixels.

}  // namespace

glm::dvec3 StandIns::anchorOf(Placing tile) const {
  return scene_.tiles.anchorOf(tile.cell, tile.place, grid_);
}

ShapedArt StandIns::shapeOf(Cell cell, glm::ivec2 place) const {
  const TileTypeRecord& type = scene_.tiles.types()[cell.type()];
  const Shape shape = render::shapeOf(type, grid_);
  const bool turns = shape == Shape::Card && surfaces_.turned;
  return {.frame = turns ? surfaces_.cards.frame : surfaces_.fixed.frame,
          .followsView = turns ? std::optional<glm::vec2>(surfaces_.fixed.frame.right) : std::nullopt,
          .shape = shape,
          .position = anchorOf({cell, place}),
          .art = scene_.tiles.placementOf(cell, layer_.settings),
          .piece = type.piece,
          .box = {1, 1, type.height}};
}

StandIns::Edge StandIns::edgeOf(Cell cell, int side) const {
  const TileTypeRecord& type = scene_.tiles.types()[cell.type()];
  const int own = cell.flips().x ? 1 - side : side;
  const TileOutline::Edge edge =
      cell.flips().diagonal ? TileOutline::Edge{} : scene_.tiles.outlineOf(cell).edges.at(own);
  const ArtPlacement art = scene_.tiles.placementOf(cell, layer_.settings);
  const float column = own == 1 ? scene_.atlas.piece(type.piece).size.x : 0;
  const glm::vec2 top = art.origin + art.artFromTexel * glm::vec2(column, edge.top);
  const glm::vec2 bottom = art.origin + art.artFromTexel * glm::vec2(column, edge.bottom);
  return {top.x, std::min(top.y, bottom.y) - type.foot(), std::max(top.y, bottom.y) - type.foot(),
          edge.isLong};
}

std::optional<Cell> StandIns::cardAt(glm::ivec2 place) const {
  const Cell cell = scene_.tiles.cellOf(layer_, place);
  if (cell.bits == 0 || Shape(scene_.tiles.types()[cell.type()].shape) != Shape::Card ||
      scene_.tiles.givenOf(cell).facesViewer.has_value() || scene_.tiles.needsArtMesh(cell))
    return std::nullopt;
  return cell;
}

// Two tiles are joined if their edges meet, or if both have long edges and they overlap.
std::optional<StandIns::Placing> StandIns::joinedTo(Placing tile, int side, bool mustMeet) const {
  static constexpr std::array<glm::ivec2, 3> kToTheRight{{{1, 0}, {0, -1}, {1, -1}}};
  const Edge own = edgeOf(tile.cell, side);
  if (own.low == own.high) return std::nullopt;
  const int way = (2 * side) - 1;
  for (const glm::ivec2 step :
       std::span(kToTheRight).first(grid_.orientation == GridOrientation::Orthogonal ? 1 : 3)) {
    const glm::ivec2 place = tile.place + step * way;
    const std::optional<Cell> cell = cardAt(place);
    if (!cell) continue;
    const glm::vec2 apart = glm::dvec2(1, -1) * (grid_.pixelSteps() * glm::dvec2(step * way));
    const Edge other = edgeOf(*cell, 1 - side);
    const float gap = (other.x + apart.x - own.x) * static_cast<float>(way);
    const bool meet = std::abs(gap) <= 1 &&
                      std::min(own.high, other.high + apart.y) > std::max(own.low, other.low + apart.y);
    if (meet || (!mustMeet && gap <= 1 && own.isLong && other.isLong)) return Placing{*cell, place};
  }
  return std::nullopt;
}

// Returns whether it has a long edge that stands on the left or the right corner of its cell.
bool StandIns::reachesCorner(Cell cell) const {
  return std::ranges::any_of(std::array{edgeOf(cell, 0), edgeOf(cell, 1)}, [this](const Edge& edge) {
    const float offCorner = std::abs(edge.x) - (static_cast<float>(grid_.cellPixels.x) / 2);
    return edge.isLong && std::max(std::abs(offCorner), std::abs(edge.low)) <= kBlockSlack;
  });
}

// The pieces of a thick wall overlap along the grid's axes, where those of a thin one meet.
bool StandIns::isInMass(Placing tile) const {
  const auto meetsAlongAxis = [&](int side) {
    const std::optional<Placing> other = joinedTo(tile, side, true);
    return other && (other->place.x == tile.place.x || other->place.y == tile.place.y);
  };
  const auto hasBlockAt = [&](glm::ivec2 step) {
    const std::optional<Cell> other = cardAt(tile.place + step);
    return other && reachesCorner(*other);
  };
  return reachesCorner(tile.cell) && !meetsAlongAxis(0) && !meetsAlongAxis(1) &&
         std::ranges::any_of(std::array<glm::ivec2, 4>{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}}, hasBlockAt);
}

// The art of a whole block is as wide as the cell's diamond, and ends below in that diamond's two near sides.
std::optional<ShapedArt> StandIns::asBlock(Placing tile, ShapedArt art) const {
  if (grid_.orientation != GridOrientation::Isometric || !surfaces_.fixed.boxFaces.x) return std::nullopt;
  const glm::vec2 half = glm::vec2(grid_.cellPixels) / 2.0f;
  const float foot = scene_.tiles.types()[tile.cell.type()].foot();
  const ArtRect rect = art.art.bounds(scene_.atlas.piece(art.piece).size, 0);
  const Edge left = edgeOf(tile.cell, 0);
  const Edge right = edgeOf(tile.cell, 1);
  if (std::max({std::abs(left.x + half.x), std::abs(right.x - half.x), std::abs(left.low),
                std::abs(right.low), std::abs(rect.low.y - foot + half.y)}) > kBlockSlack) {
    if (!isInMass(tile)) return std::nullopt;
    const float stretch = 2 * half.x / (rect.high.x - rect.low.x);
    art.art.artFromTexel = glm::mat2(stretch, 0, 0, 1) * art.art.artFromTexel;
    art.art.origin.x = ((art.art.origin.x - rect.low.x) * stretch) - half.x;
    art.followsView = art.frame.right;
    art.frame = surfaces_.cards.frame;
    return art;
  }
  constexpr float kQuarter = std::numbers::pi_v<float> / 2;
  const float quarters = std::round(0.999f * angleBetween(art.frame.right, view_.frame.right) / kQuarter);
  art.position += glm::dvec3(art.frame.up * foot);
  art.art.origin.y -= foot;
  art.frame = turnedAboutZ(art.frame, quarters * kQuarter);
  art.shape = Shape::Box;
  art.box.z = std::max(std::max(left.high, right.high) * surfaces_.fixed.risePerArt, 0.01f);
  return art;
}

bool StandIns::liesAcross(glm::vec2 way) const {
  return std::abs(std::sin(angleBetween(surfaces_.fixed.frame.right, way))) < 0.01f;
}

std::optional<ShapedArt> StandIns::asRow(Placing tile, ShapedArt art) const {
  std::array<Placing, 2> ends{tile, tile};
  int length = 1;
  for (int side = 0; side < 2; ++side) {
    Placing& end = ends.at(side);
    while (const std::optional<Placing> next = joinedTo(end, side)) {
      if (++length > kLongestRow || !liesAcross(anchorOf(*next) - anchorOf(end))) return std::nullopt;
      end = *next;
    }
  }
  const glm::vec3 toMiddle =
      glm::dvec3(glm::dvec2((anchorOf(ends[0]) + anchorOf(ends[1])) / 2.0 - art.position), 0);
  art.position += toMiddle;
  art.art.origin.x -= glm::dot(toMiddle, art.frame.right) / glm::dot(art.frame.right, art.frame.right);
  art.followsView = art.frame.right;
  art.frame = surfaces_.cards.frame;
  return art;
}

std::optional<ShapedArt> StandIns::asJoined(Placing tile, ShapedArt art) const {
  constexpr float kEdgeOn = 0.2f;  // This is a sine. A plane that is seen at less would all but vanish.
  const std::optional<Placing> left = joinedTo(tile, 0);
  const std::optional<Placing> right = joinedTo(tile, 1);
  if (!left && !right) return std::nullopt;
  if (const std::optional<ShapedArt> row = asRow(tile, art)) return row;
  if (surfaces_.isSteep) {
    art.shape = Shape::Flat;
    return art;
  }
  const auto wayTo = [&](Placing other) { return glm::normalize(glm::vec2(anchorOf(other) - art.position)); };
  const std::array ways{wayTo(left ? *left : *right), wayTo(right ? *right : *left)};
  const glm::vec2 ray =
      view_.perspective ? glm::vec2(art.position - view_.origin) : glm::vec2(view_.frame.axis);
  if (std::ranges::any_of(
          ways, [&](glm::vec2 way) { return std::abs(std::sin(angleBetween(ray, way))) < kEdgeOn; }))
    return std::nullopt;
  // Art from straight above is stood up as it is.
  if (const glm::vec3 across = art.frame.right; !surfaces_.fixed.boxFaces.x && !surfaces_.fixed.boxFaces.y)
    art.frame = {across, {0, 0, glm::length(across)}, glm::normalize(glm::vec3(-across.y, across.x, 0))};
  art.fold = ways;
  return art;
}

std::optional<ShapedArt> StandIns::of(Cell cell, glm::ivec2 place) const {
  if (scene_.tiles.needsArtMesh(cell)) return shapeOf(cell, place);
  const TileTypeRecord& type = scene_.tiles.types()[cell.type()];
  if (!surfaces_.isTurnedAway || Shape(type.shape) != Shape::Card) return std::nullopt;
  const std::optional<bool> facesViewer = scene_.tiles.givenOf(cell).facesViewer;
  if (facesViewer.value_or(false)) return std::nullopt;
  ShapedArt art = shapeOf(cell, place);
  art.frame = surfaces_.fixed.frame;
  art.followsView.reset();
  if (facesViewer) return art;
  // Ground that has a foot only for the sake of the painter's order is still ground.
  if (type.liesAsFlat != 0 &&
      4 * scene_.tiles.artOf(cell, layer_.settings).high.y < 3 * static_cast<float>(grid_.cellPixels.y)) {
    art.shape = Shape::Flat;
    return art;
  }
  art.spread = kJoinedSpread;
  const std::optional<ShapedArt> block = asBlock({cell, place}, art);
  return block ? block : asJoined({cell, place}, art);
}

}  // namespace relief::render
