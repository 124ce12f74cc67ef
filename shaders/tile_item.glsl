// Reads Cell, ChunkRecord and TileTypeRecord of scene/tile_store.hpp and TileLayerRecord of plan/frame_plan.hpp.
#include "item.glsl"

// `latticeArt` is where the lattice starts in the art about `latticeOrigin`.
Item loadTile(int index, out vec2 latticeArt) {
  uint cell = tileCells(index);
  uvec4 chunk = tileChunks(index >> (2 * frame.chunkShift));
  uvec4 type = tileTypes(int(cell & 0x1fffffffu) * 2);
  uvec4 typeArt = tileTypes(int(cell & 0x1fffffffu) * 2 + 1);
  int layerAt = frame.tileLayersAt + int(chunk.z) * 12;
  uvec4 base = surfaceRecords(layerAt);
  uvec4 look = surfaceRecords(layerAt + 1);
  vec4 steps = uintBitsToFloat(surfaceRecords(layerAt + 2));
  vec4 shingles = uintBitsToFloat(surfaceRecords(layerAt + 3));

  bool standsUpright = (look.w & 2u) != 0u;
  ivec2 inside = ivec2(index, index >> frame.chunkShift) & ((1 << frame.chunkShift) - 1);
  vec2 cells = vec2(ivec2(chunk.xy) + inside - ivec2(look.xy));
  float elevation = uintBitsToFloat(type.w);

  Item item;
  item.latticeOrigin = uintBitsToFloat(base.xyz) +
      (standsUpright ? vec3(0.0, -elevation, 0.0) : vec3(0.0, 0.0, elevation));
  vec2 pixels = steps.xy * cells.x + steps.zw * cells.y;
  bool hexagonal = (look.w & 4u) != 0u;
  vec2 onPlane = hexagonal ? pixels / (2.0 * min(steps.x, -steps.y)) : vec2(cells.x, -cells.y);
  item.anchor = item.latticeOrigin + (standsUpright ? vec3(onPlane.x, 0.0, onPlane.y) : vec3(onPlane, 0.0));
  item.isTile = true;
  item.shape = standsUpright ? kFlat : type.y & 3u;
  item.liesAsFlat = (type.y >> 16) != 0u;
  item.box = vec3(1.0, 1.0, uintBitsToFloat(type.z));
  item.surfaceAt = layerAt + (item.shape == kCard ? 8 : 4);
  item.piece = type.x;

  // The twin of placeFlipped in scene/art_placement.hpp.
  bvec2 flips = bvec2(cell & 0x80000000u, cell & 0x40000000u);
  bool diagonal = (cell & 0x20000000u) != 0u;
  vec2 size = diagonal ? unsignedPair(typeArt.z).yx : unsignedPair(typeArt.z);
  vec2 signs = vec2(flips.x ? -1.0 : 1.0, flips.y ? 1.0 : -1.0);
  item.artFromTexel = diagonal ? mat2(0.0, signs.y, signs.x, 0.0) : mat2(signs.x, 0.0, 0.0, signs.y);
  // From the bottom left corner of the cell's parallelogram, or of the rectangle round its diamond, to its middle.
  bool orthogonal = (look.w & 8u) != 0u;
  vec2 halfCell = 0.5 * vec2(steps.x - steps.z, (orthogonal ? steps.y : -steps.y) - steps.w);
  item.artOrigin = vec2(flips.x ? size.x : 0.0, flips.y ? 0.0 : size.y) + item.artFromTexel * unsignedPair(typeArt.w) +
                   uintBitsToFloat(typeArt.xy) - halfCell;

  item.color = look.z;
  item.lightFlags = look.w >> 8;
  item.additive = false;
  item.filtered = (look.w & 1u) != 0u;
  item.crispEdges = item.shape == kFlat || item.liesAsFlat;
  item.forward = 0.0;
  item.layerSlot = float(int(base.w));
  item.ranks = vec3(shingles.z);
  item.shingle = vec3(shingles.xy, item.shape == kCard ? shingles.w : 1e30);

  vec2 onLattice = item.artOrigin + steps.xy * cells.x + steps.zw * cells.y;
  latticeArt = fract(onLattice);
  item.latticeSign = diagonal ? signs.yx : signs;
  item.latticeShift = -(floor(onLattice) * item.artFromTexel);

  // A card with a foot stands elsewhere on the ground, while its art and its ranks stay where they were.
  float foot = item.shape == kCard ? item.box.z : 0.0;
  item.anchor -= uintBitsToFloat(surfaceRecords(layerAt + 5).xyz) * foot;
  item.artOrigin.y += foot;
  item.ranks -= item.shingle.y * foot;
  return item;
}
