#include <array>
#include <cmath>
#include <glm/matrix.hpp>

#include "plan/gather.hpp"
#include "plan/tile_surfaces.hpp"

namespace relief::render {
namespace {

// The four sides of the view, as planes of unit normal that face inwards.
class Sides {
 public:
  explicit Sides(const Lens& lens)
      : planes_{lens.rowX, lens.rowY, lens.rowW * lens.size.x - lens.rowX,
                lens.rowW * lens.size.y - lens.rowY} {
    for (glm::vec4& plane : planes_) plane /= glm::length(glm::vec3(plane));
  }

  [[nodiscard]] bool touch(glm::vec3 center, float radius) const {
    return std::ranges::all_of(
        planes_, [&](glm::vec4 plane) { return glm::dot(plane, glm::vec4(center, 1)) > -radius; });
  }

 private:
  std::array<glm::vec4, 4> planes_;
};

// Tilts every tile's ranks like a roof shingle, so that wherever two overlap the one painted later is at
// least a rank nearer. It needs no knowledge of neighbours, so it is the same in any chunk and after any
// edit. The layer's ranks then run from `firstRank`'s lowest use, 0, up to the returned count.
float setShingles(TileLayerRecord& record, const StoredLayer& layer, bool cardsShareAPlane) {
  const TileGrid& grid = layer.settings.grid;
  const LayerReach& reach = layer.reach;
  const auto width = static_cast<float>(grid.cellPixels.x);
  const float ranksPerRow = std::ceil((reach.art.high.x - reach.art.low.x) / width) +
                            (grid.orientation != GridOrientation::Orthogonal ? 0.5f : 0.0f);
  const auto ascends = [&](glm::ivec2 step) {
    return grid.paintKey(step) > grid.paintKey({0, 0}) ? 1.0f : -1.0f;
  };
  record.shingle = {-ascends({1, 0}) / width, ascends({0, 1}) * ranksPerRow / -record.rowStep.y};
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
  record.firstRank = -(lowest.x + lowest.y);
  return range.x + range.y + 1;
}

class LayerGatherer {
 public:
  LayerGatherer(const SceneData& scene, const StoredLayer& layer, Gathered& gathered)
      : scene_(scene),
        layer_(layer),
        grid_(layer.settings.grid),
        gathered_(gathered),
        surfaces_(grid_, gathered.lens) {}

  // Leaves the cells that may be in view in gathered.cells, in the order of painting.
  void findCells(FramePlan& plan) const {
    const Sides sides(gathered_.lens);
    const LayerReach& reach = layer_.reach;
    const float artRadius =
        glm::length(glm::max(-reach.art.low, reach.art.high)) * surfaces_.fixed.unitsPerArt;
    // A card with a foot rises from there to its art, and so strays twice as far.
    const float footUnits = 2 * reach.foot * surfaces_.fixed.unitsPerArt;
    const float radius = reach.rise + (surfaces_.fixed.faceOn ? artRadius
                                                              : shapeRadius(surfaces_.fixed, reach.art,
                                                                            reach.rise + 2 + footUnits));
    const int shift = scene_.tiles.chunkShift();
    const int side = 1 << shift;
    const glm::vec3 rowStep = grid_.cellToWorld({0, 1}) - grid_.position;
    const glm::vec3 columnStep = grid_.cellToWorld({1, 0}) - grid_.position;
    const auto isInView = [&](glm::ivec2 first, int cells) {
      const float half = 0.5f * static_cast<float>(cells - 1);
      const float across =
          std::max(glm::length(columnStep + rowStep), glm::distance(columnStep, rowStep)) * half;
      return sides.touch(glm::vec3(middleOf(first) - gathered_.lens.origin) + (columnStep + rowStep) * half,
                         radius + across);
    };

    gathered_.cells.clear();
    scene_.tiles.forEachChunk(layer_, isInView, [&](std::uint32_t chunk) {
      const glm::ivec2 first = scene_.tiles.chunks()[chunk].firstCell;
      const glm::vec3 corner = middleOf(first) - gathered_.lens.origin;
      plan.chunks.push_back(chunk);
      const std::span<const Cell> cells = scene_.tiles.cellsOf(chunk);
      for (int i = 0; i < side * side; ++i) {
        const glm::ivec2 inside(i & (side - 1), i >> shift);
        if (cells[i].bits == 0 || !sides.touch(corner + columnStep * static_cast<float>(inside.x) +
                                                   rowStep * static_cast<float>(inside.y),
                                               radius)) {
          continue;
        }
        gathered_.cells.push_back({grid_.paintKey(first + inside), (chunk * cells.size()) + i});
      }
    });
    radixSort(gathered_.cells, gathered_.scratch);
  }

  [[nodiscard]] bool addCell(std::uint32_t index) const {
    const TileStore& tiles = scene_.tiles;
    const Cell cell = tiles.cellAt(index);
    const TileTypeRecord& type = tiles.types()[cell.type()];
    const TileLayer& settings = layer_.settings;
    const glm::ivec2 place = tiles.placeOf(index);
    const std::uint8_t passes =
        passesOf(scene_.atlas.pieces()[type.piece], settings.color, false, isFiltered());
    const Candidate candidate{.kind = ItemKind::Tile,
                              .index = index,
                              .position = tiles.anchorOf(cell, place, grid_),
                              .forward = 0,
                              .layer = settings.layer,
                              .drawOrder = 0,
                              .passes = settings.effect != EffectId::None ? withEffect(passes) : passes,
                              .piece = type.piece,
                              .artFromTexel = flipMatrix(cell.flips()),
                              .filtered = isFiltered()};
    const Shape shape = shapeOf(type, grid_);
    const Placed placed{.surface = &surfaces_.of(shape),
                        .shape = shape,
                        .turned = surfaces_.turned && shape == Shape::Card,
                        .anchor = candidate.position - gathered_.lens.origin,
                        .art = tiles.artOf(cell, settings),
                        .box = {1, 1, type.height}};
    return candidate.passes != 0 && gathered_.add(placed, candidate);
  }

  // Returns how many ranks the layer takes.
  float describe(TileLayerRecord& record) const {
    // Counting from the cell under the lens keeps the shaders' numbers small.
    const Lens& lens = gathered_.lens;
    const ArtFrame& frame = surfaces_.fixed.frame;
    const glm::dvec3 art =
        glm::inverse(glm::dmat3(frame.right, frame.up, frame.axis)) * (lens.origin - grid_.position);
    constexpr double kLast = kMaxCellCoordinate;
    const glm::ivec2 cell = glm::clamp(glm::floor(grid_.pixelsToCells({art.x, -art.y})), -kLast, kLast);
    const glm::mat2 steps = glm::dmat2(1, 0, 0, -1) * grid_.pixelSteps();
    record = {.base = middleOf(cell) - lens.origin,
              .baseCell = cell,
              .color = layer_.settings.color,
              .flags = (isFiltered() ? TileLayerRecord::kFiltered : 0) |
                       (grid_.plane == GridPlane::XZ ? TileLayerRecord::kStandsUpright : 0) |
                       (grid_.orientation == GridOrientation::Hexagonal ? TileLayerRecord::kHexagonal : 0) |
                       (grid_.orientation == GridOrientation::Orthogonal ? TileLayerRecord::kOrthogonal : 0) |
                       (unsigned{lightFlagsOf(layer_.settings)} << TileLayerRecord::kLightFlagsShift),
              .columnStep = steps[0],
              .rowStep = steps[1],
              .surface = recordOf(surfaces_.fixed, false),
              .cardSurface = recordOf(surfaces_.cards, surfaces_.turned)};
    return setShingles(
        record, layer_,
        grid_.plane == GridPlane::XZ || surfaces_.cards.hasLevelCards() || layer_.reach.hasFeet);
  }

  [[nodiscard]] bool isFiltered() const { return layer_.settings.sampling == Sampling::Filtered; }

 private:
  [[nodiscard]] glm::dvec3 middleOf(glm::ivec2 cell) const {
    return grid_.cellToWorld(glm::dvec2(cell) + 0.5);
  }

  const SceneData& scene_;
  const StoredLayer& layer_;
  const TileGrid& grid_;
  Gathered& gathered_;
  TileSurfaces surfaces_;
};

}  // namespace

void gatherTiles(const SceneData& scene, Gathered& gathered, FramePlan& plan) {
  const std::span<const StoredLayer> layers = scene.tiles.layers();
  plan.tileLayers.resize(layers.size());
  gathered.tileLayerRanks.assign(layers.size(), 0);
  plan.chunks.clear();
  plan.tiles = 0;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    gatherSpritesUnder(TileLayerId(i), scene, gathered, plan);
    if (!layers[i].settings.visible || layers[i].blocks.empty()) continue;
    const LayerGatherer layer(scene, layers[i], gathered);
    layer.findCells(plan);
    const int before = plan.tiles;
    for (const SortEntry& cell : gathered.cells) plan.tiles += layer.addCell(indexOf(cell)) ? 1 : 0;
    if (plan.tiles == before) continue;
    gathered.tileLayerRanks[i] = layer.describe(plan.tileLayers[i]);
    plan.needsFullProgram = plan.needsFullProgram || layer.isFiltered();
  }
}

}  // namespace relief::render
