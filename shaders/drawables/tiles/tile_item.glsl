// Reads a cell, its chunk and its type (drawables/tiles/tile_store.hpp), and its layer (tile_culling.hpp).
#include "drawables/quads/item.glsl"
#include "generated/tiles.glsl"

TABLE(table5, uint, tileCells)
TABLE(table6, uvec4, chunkRows)
TABLE(table7, uvec4, tileTypeRows)
READ_ChunkRecord(loadChunk, chunkRows)
READ_TileTypeRecord(loadTileType, tileTypeRows)
READ_TileLayerRecord(loadTileLayer, surfaceRows)

// `latticeArt` is where the lattice starts in the art about `latticeOrigin`.
Item loadTile(int index, out vec2 latticeArt) {
  uint cell = tileCells(index);
  ChunkRecord chunk = loadChunk((index >> (2 * chunkShift())) * kChunkRecordRows);
  TileTypeRecord type = loadTileType(int(cell & (kFlipDiagonal - 1u)) * kTileTypeRecordRows);
  int layerRow = firstTileLayerRow() + int(chunk.layer) * kTileLayerRecordRows;
  TileLayerRecord layer = loadTileLayer(layerRow);

  bool standsUpright = (layer.flags & kStandsUpright) != 0u;
  ivec2 inside = ivec2(index, index >> chunkShift()) & ((1 << chunkShift()) - 1);
  vec2 cells = vec2(chunk.firstCell + inside - layer.baseCell);

  Item item;
  item.latticeOrigin = layer.base + (standsUpright ? vec3(0.0, -type.elevation, 0.0) : vec3(0.0, 0.0, type.elevation));
  vec2 pixels = layer.columnStep * cells.x + layer.rowStep * cells.y;
  vec2 onPlane = (layer.flags & kHexagonal) != 0u ? pixels / (2.0 * min(layer.columnStep.x, -layer.columnStep.y))
                                                  : vec2(cells.x, -cells.y);
  item.anchor = item.latticeOrigin + (standsUpright ? vec3(onPlane.x, 0.0, onPlane.y) : vec3(onPlane, 0.0));
  item.isTile = true;
  item.shape = standsUpright ? kFlat : type.shape;
  item.liesAsFlat = type.liesAsFlat != 0u;
  item.box = vec3(1.0, 1.0, type.height);
  item.surfaceRow = layerRow + (item.shape == kCard ? kCardSurfaceRow : kLayerSurfaceRow);
  item.piece = type.piece;

  // This places the art as placeFlipped() in drawables/quads/art_placement.hpp does for culling.
  bvec2 flips = bvec2(cell & uvec2(kFlipX, kFlipY));
  bool diagonal = (cell & kFlipDiagonal) != 0u;
  vec2 size = diagonal ? unsignedPair(type.imageSize).yx : unsignedPair(type.imageSize);
  vec2 signs = vec2(flips.x ? -1.0 : 1.0, flips.y ? 1.0 : -1.0);
  item.artFromTexel = diagonal ? mat2(0.0, signs.y, signs.x, 0.0) : mat2(signs.x, 0.0, 0.0, signs.y);
  // This leads from the bottom left of the cell's parallelogram, or of the rectangle round its diamond, to its middle.
  bool orthogonal = (layer.flags & kOrthogonal) != 0u;
  vec2 halfCell = 0.5 * (layer.columnStep * vec2(1.0, orthogonal ? 1.0 : -1.0) - layer.rowStep);
  item.artOrigin = vec2(flips.x ? size.x : 0.0, flips.y ? 0.0 : size.y) +
                   item.artFromTexel * unsignedPair(type.pieceOrigin) + type.offset - halfCell;

  item.color = layer.color;
  item.lightFlags = layer.flags >> kLightFlagsShift;
  item.pbr = layer.pbr;
  item.additive = false;
  item.filtered = (layer.flags & kFilteredLayer) != 0u;
  item.crispEdges = item.shape == kFlat || item.liesAsFlat;
  item.forward = 0.0;
  item.shingle = vec3(layer.shingle, item.shape == kCard ? layer.cardShingleTop : 1e30);

  vec2 onLattice = item.artOrigin + layer.columnStep * cells.x + layer.rowStep * cells.y;
  latticeArt = fract(onLattice);
  item.latticeSign = diagonal ? signs.yx : signs;
  item.latticeShift = -(floor(onLattice) * item.artFromTexel);

  // A card with a foot stands elsewhere on the ground, while its art and its depth bias stay where they were.
  float foot = item.shape == kCard ? type.height : 0.0;
  item.anchor -= layer.up * foot;
  item.artOrigin.y += foot;
  item.bias = layer.firstBias - layer.shingle.y * foot;
  return item;
}
