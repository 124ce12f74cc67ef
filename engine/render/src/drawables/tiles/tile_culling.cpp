#include "drawables/tiles/tile_culling.hpp"

#include <array>
#include <cmath>
#include <glm/matrix.hpp>

#include "drawables/quads/quad_items.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

// The four sides of the view, as planes of unit normal that face inwards.
class Sides {
 public:
  explicit Sides(const ViewConstants& view)
      : planes_{view.rowX, view.rowY, view.rowW * view.size.x - view.rowX,
                view.rowW * view.size.y - view.rowY} {
    for (glm::vec4& plane : planes_)
      plane = plane / glm::length(glm::vec3(plane)) + glm::vec4(0, 0, 0, view.margin);
  }

  [[nodiscard]] bool touch(glm::vec3 center, float radius) const {
    return std::ranges::all_of(
        planes_, [&](glm::vec4 plane) { return glm::dot(plane, glm::vec4(center, 1)) > -radius; });
  }

 private:
  std::array<glm::vec4, 4> planes_;
};

// Tilts every tile's depth biases like a roof shingle, so that wherever two overlap the one painted later is
// at least a depth bias nearer. It needs no knowledge of neighbours, so it is the same in any chunk and after
// any edit. The layer's depth biases then run from `firstBias`'s lowest use, 0, up to the returned count.
float setShingles(TileLayerRecord& record, const TileGrid& grid, const LayerReach& reach,
                  bool cardsShareAPlane) {
  const auto width = static_cast<float>(grid.cellPixels.x);
  const float stepsPerRow = std::ceil((reach.art.high.x - reach.art.low.x) / width) +
                            (grid.orientation != GridOrientation::Orthogonal ? 0.5f : 0.0f);
  const auto ascends = [&](glm::ivec2 step) {
    return grid.paintKey(step) > grid.paintKey({0, 0}) ? 1.0f : -1.0f;
  };
  record.shingle = {-ascends({1, 0}) / width, ascends({0, 1}) * stepsPerRow / -record.rowStep.y};
  if (grid.skew != glm::ivec2(0)) {
    // The same in columns and rows, which are then not along the art's axes.
    const glm::mat2 perCell = glm::transpose(glm::inverse(glm::mat2(record.columnStep, record.rowStep)));
    const float columns = std::ceil(glm::dot(glm::abs(perCell[0]), reach.art.high - reach.art.low));
    record.shingle = perCell * -glm::vec2(ascends({1, 0}), ascends({0, 1}) * columns);
  }
  record.cardShingleTop = cardsShareAPlane ? LayerReach::kNone : 0;

  const float top = std::max(reach.fixedTop, std::min(reach.art.high.y, record.cardShingleTop));
  const glm::vec2 atLow = record.shingle * glm::vec2(reach.art.low.x, std::min(reach.art.low.y, 0.0f));
  const glm::vec2 atHigh = record.shingle * glm::vec2(reach.art.high.x, top);
  const glm::vec2 lowest = glm::min(atLow, atHigh);
  const glm::vec2 range = glm::abs(atHigh - atLow);
  record.firstBias = -(lowest.x + lowest.y);
  return range.x + range.y + 1;
}

}  // namespace

LayerCuller::LayerCuller(const SceneData& scene, const StoredLayer& layer, VisibleSet& visible)
    : scene_(scene),
      layer_(layer),
      grid_(layer.settings.grid),
      visible_(visible),
      surfaces_(grid_, visible.view) {}

float LayerCuller::depthRadius() const {
  const LayerReach& reach = layer_.reach;
  // A card with a foot rises from there to its art, and so strays twice as far.
  const float footUnits = 2 * reach.foot * surfaces_.fixed.unitsPerArt;
  return shapeRadius(surfaces_.fixed, reach.art, reach.rise + 2 + footUnits);
}

float LayerCuller::radius() const {
  const LayerReach& reach = layer_.reach;
  const float artRadius = glm::length(glm::max(-reach.art.low, reach.art.high)) * surfaces_.fixed.unitsPerArt;
  const float rowUnits = surfaces_.isTurnedAway ? StandIns::kLongestRow : 0;
  return reach.rise + rowUnits + (surfaces_.fixed.faceOn ? artRadius : depthRadius());
}

void LayerCuller::findChunks(std::vector<std::uint32_t>& chunks) const {
  const Sides sides(visible_.view);
  const float reach = radius();
  const glm::vec3 rowStep = grid_.cellToWorld({0, 1}) - grid_.position;
  const glm::vec3 columnStep = grid_.cellToWorld({1, 0}) - grid_.position;
  const auto isInView = [&](glm::ivec2 first, int cells) {
    const float half = 0.5f * static_cast<float>(cells - 1);
    const float across =
        std::max(glm::length(columnStep + rowStep), glm::distance(columnStep, rowStep)) * half;
    return sides.touch(glm::vec3(middleOf(first) - visible_.view.origin) + (columnStep + rowStep) * half,
                       reach + across);
  };
  scene_.tiles.forEachChunk(layer_, isInView, [&](std::uint32_t chunk) { chunks.push_back(chunk); });
}

void LayerCuller::findCells(std::span<const std::uint32_t> chunks, std::vector<std::uint32_t>& found) const {
  const Sides sides(visible_.view);
  const float reach = radius();
  const int shift = scene_.tiles.chunkShift();
  const int side = 1 << shift;
  const glm::vec3 rowStep = grid_.cellToWorld({0, 1}) - grid_.position;
  const glm::vec3 columnStep = grid_.cellToWorld({1, 0}) - grid_.position;
  for (const std::uint32_t chunk : chunks) {
    const glm::ivec2 first = scene_.tiles.chunks()[chunk].firstCell;
    const glm::vec3 corner = middleOf(first) - visible_.view.origin;
    const std::span<const Cell> cells = scene_.tiles.cellsOf(chunk);
    for (int i = 0; i < side * side; ++i) {
      const glm::ivec2 inside(i & (side - 1), i >> shift);
      if (cells[i].bits == 0 || !sides.touch(corner + columnStep * static_cast<float>(inside.x) +
                                                 rowStep * static_cast<float>(inside.y),
                                             reach)) {
        continue;
      }
      found.push_back(static_cast<std::uint32_t>((chunk * cells.size()) + i));
    }
  }
}

bool LayerCuller::addStandIn(const ShapedArt& art, std::uint32_t index, std::uint32_t underlay,
                             ArtShaper& shaper) const {
  const TileStore& tiles = scene_.tiles;
  const TileLayer& settings = layer_.settings;
  const ArtFinish finish{.color = settings.color,
                         .lightFlags = lightFlagsOf(settings),
                         .filtered = isFiltered(),
                         .effect = scene_.effectTraits.ifActive(settings.effect),
                         .layer = settings.layer,
                         .tie = tieKey(0, TieClass::Tile),
                         .pick = {tiles.idOfLayer(tiles.layerOf(index)), tiles.placeOf(index)},
                         .underlay = underlay,
                         .traits = scene_.effectTraits[settings.effect],
                         .pbr = packedPbr(settings.pbr)};
  bool isInView = false;
  forEachYaw(art, scene_.atlas,
             [&](const ShapedArt& yaw) { isInView = shaper.add(yaw, finish, visible_) || isInView; });
  return isInView;
}

bool LayerCuller::addCell(std::uint32_t index, std::uint8_t drawable, std::uint32_t underlay,
                          ArtShaper& shaper) const {
  const TileStore& tiles = scene_.tiles;
  const Cell cell = tiles.cellAt(index);
  const glm::ivec2 place = tiles.placeOf(index);
  if (surfaces_.isTurnedAway || tiles.needsArtMesh(cell)) [[unlikely]] {
    if (const auto art = StandIns(scene_, layer_, surfaces_, visible_.view).of(cell, place))
      return addStandIn(*art, index, underlay, shaper);
  }
  return addItem(cell, place, index, drawable, underlay);
}

bool LayerCuller::addItem(Cell cell, glm::ivec2 place, std::uint32_t index, std::uint8_t drawable,
                          std::uint32_t underlay) const {
  const TileStore& tiles = scene_.tiles;
  const TileTypeRecord& type = tiles.types()[cell.type()];
  const TileLayer& settings = layer_.settings;
  if (isFiltered()) scene_.atlas.filter(type.piece);
  const QuadSource source{.ref = QuadEntry::kTile | index,
                          .position = tiles.anchorOf(cell, place, grid_),
                          .forward = 0,
                          .layer = settings.layer,
                          .tie = tieKey(0, TieClass::Tile),
                          .texels = Texels::of(scene_.atlas.piece(type.piece), settings.color, false,
                                               isFiltered(), scene_.effectTraits[settings.effect]),
                          .piece = type.piece,
                          .artFromTexel = flipMatrix(cell.flips()),
                          .filtered = isFiltered(),
                          .traits = Item::kUnderlay | Item::kShingled,
                          .underlay = underlay,
                          .reach = scene_.effectTraits[settings.effect].reach};
  const Shape shape = shapeOf(type, grid_);
  const Placed placed{.surface = &surfaces_.of(shape),
                      .shape = shape,
                      .turned = surfaces_.turned && shape == Shape::Card,
                      .anchor = source.position - visible_.view.origin,
                      .art = tiles.artOf(cell, settings),
                      .box = {1, 1, type.height}};
  return addQuadItem(placed, source, drawable, visible_);
}

glm::ivec2 LayerCuller::cellAtOrigin(const TileGrid& lattice) const {
  const ArtFrame& frame = surfaces_.fixed.frame;
  const glm::dvec3 art =
      glm::inverse(glm::dmat3(frame.right, frame.up, frame.axis)) * (visible_.view.origin - lattice.position);
  constexpr double kLast = kMaxCellCoordinate;
  return glm::clamp(glm::floor(grid_.pixelsToCells({art.x, -art.y})), -kLast, kLast);
}

float LayerCuller::describe(TileLayerRecord& record, const TileGrid& lattice, glm::ivec2 shift,
                            const LayerReach& reach) const {
  // Counting from the cell under the view origin keeps the shaders' numbers small.
  const ViewConstants& view = visible_.view;
  const glm::ivec2 cell = cellAtOrigin(lattice);
  const glm::mat2 steps = glm::dmat2(1, 0, 0, -1) * grid_.pixelSteps();
  record = {.base = lattice.cellToWorld(glm::dvec2(cell) + 0.5) - view.origin,
            .pbr = packedPbr(layer_.settings.pbr),
            .baseCell = cell - shift,
            .color = layer_.settings.color,
            .flags = (isFiltered() ? TileLayerRecord::kFiltered : 0) |
                     (grid_.plane == GridPlane::XZ ? TileLayerRecord::kStandsUpright : 0) |
                     (grid_.orientation == GridOrientation::Hexagonal ? TileLayerRecord::kHexagonal : 0) |
                     (grid_.orientation == GridOrientation::Orthogonal ? TileLayerRecord::kOrthogonal : 0) |
                     (unsigned{lightFlagsOf(layer_.settings)} << TileLayerRecord::kLightFlagsShift),
            .columnStep = steps[0],
            .rowStep = steps[1],
            .surface = SurfaceRecord::of(surfaces_.fixed, false),
            .cardSurface = SurfaceRecord::of(surfaces_.cards, surfaces_.turned)};
  return setShingles(record, grid_, reach,
                     grid_.plane == GridPlane::XZ || surfaces_.cards.hasLevelCards() || reach.hasFeet);
}

}  // namespace relief::render
