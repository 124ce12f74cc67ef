// Finds the tiles that an art mesh stands in for. Those with depth maps, ramps and art for several yaws
// always need one. In a view that has turned away, so does a card that cannot simply face the viewer:
//
//   - Art of a block that fills its cell becomes a box.
//   - A piece of a cliff faces the viewer, and is widened to fill its cell.
//   - Strips that are joined in a short row across the picture turn together, as one card.
//   - Other joined art stands on the lines that lead to its neighbours, or lies flat in a view from above.
#pragma once

#include "drawables/art_meshes/art_shaper.hpp"
#include "drawables/tiles/tile_surfaces.hpp"

namespace relief::render {

struct SceneData;

class StandIns {
 public:
  // Strips turn together in rows of at most so many.
  static constexpr int kLongestRow = 8;

  StandIns(const SceneData& scene, const StoredLayer& layer, const TileSurfaces& surfaces,
           const ViewConstants& view)
      : scene_(scene), layer_(layer), grid_(layer.settings.grid), surfaces_(surfaces), view_(view) {}

  // Returns the first yaw of the tile's stand-in, or nothing if its own quads draw it.
  [[nodiscard]] std::optional<ShapedArt> of(Cell cell, glm::ivec2 place) const;
  // Returns the same for a tile that needs one in any view.
  [[nodiscard]] ShapedArt shapeOf(Cell cell, glm::ivec2 place) const;

 private:
  struct Placing {
    Cell cell;
    glm::ivec2 place;
  };
  // An edge of a tile's art about the middle of its cell, in pixels with y up.
  struct Edge {
    float x, low, high;
    bool isLong;
  };

  [[nodiscard]] Edge edgeOf(Cell cell, int side) const;
  // `side` is 0 for the left of the art and 1 for its right.
  [[nodiscard]] std::optional<Placing> joinedTo(Placing tile, int side, bool mustMeet = false) const;
  // Returns the cell if it has a card that may be joined to another.
  [[nodiscard]] std::optional<Cell> cardAt(glm::ivec2 place) const;
  [[nodiscard]] bool reachesCorner(Cell cell) const;
  [[nodiscard]] bool isInMass(Placing tile) const;
  [[nodiscard]] glm::dvec3 anchorOf(Placing tile) const;
  [[nodiscard]] bool liesAcross(glm::vec2 way) const;
  [[nodiscard]] std::optional<ShapedArt> asBlock(Placing tile, ShapedArt art) const;
  [[nodiscard]] std::optional<ShapedArt> asRow(Placing tile, ShapedArt art) const;
  [[nodiscard]] std::optional<ShapedArt> asJoined(Placing tile, ShapedArt art) const;

  const SceneData& scene_;
  const StoredLayer& layer_;
  const TileGrid& grid_;
  const TileSurfaces& surfaces_;
  const ViewConstants& view_;
};

// Calls `visit` with each yaw of a tile's art.
template <class Visit>
void forEachYaw(const ShapedArt& first, const Atlas& atlas, Visit visit) {
  const AtlasPiece& image = atlas.piece(first.piece);
  ShapedArt art = first;
  for (int yaw = 0; yaw < image.yaws; ++yaw, art.piece = atlas.piece(art.piece).next) {
    art.art.origin =
        first.art.origin + first.art.artFromTexel * (atlas.piece(art.piece).origin - image.origin);
    visit(art);
  }
}

}  // namespace relief::render
