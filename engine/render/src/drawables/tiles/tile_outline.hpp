// What the outline of a tile's art says of how it meets its neighbours.
#pragma once

#include "assets/atlas_piece.hpp"

namespace relief::render {

struct TileOutline {
  // The opaque texels of the piece's first or last column. Art that tapers to a tip there has none.
  struct Edge {
    float top = 0, bottom = 0;  // They lie between these rows.
    bool isLong = false;        // It was cut there from something wider.
  };

  [[nodiscard]] static TileOutline of(const StoredPiece& stored) {
    TileOutline outline;
    const glm::ivec2 size = stored.piece.size;
    for (int side = 0; side < 2 && size.x > 0; ++side) {
      Edge& edge = outline.edges.at(side);
      const auto isOpaque = [&](int inwards, int y) {
        const int column = side == 0 ? inwards : size.x - 1 - inwards;
        return stored.texels.pixels.at(kAtlasGutter + column, kAtlasGutter + y).a >= 128;
      };
      int count = 0;
      int inner = 0;
      for (int y = 0; y < size.y; ++y) {
        inner += isOpaque(std::min(2, size.x - 1), y) ? 1 : 0;
        if (!isOpaque(0, y)) continue;
        if (count++ == 0) edge.top = static_cast<float>(y);
        edge.bottom = static_cast<float>(y + 1);
      }
      edge.isLong = 10 * count > 3 * size.y;
      if (!edge.isLong && 3 * count < 2 * inner) edge = {};
    }
    return outline;
  }

  std::array<Edge, 2> edges;
};

}  // namespace relief::render
