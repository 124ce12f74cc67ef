// Culls one part of one cell. See drawables/tiles/resident_tiles.hpp.
//
// The other arguments are the chunks' shift, their number, and the row of the first kind.
#include "drawables/quads/computed_quads.glsl"
#include "generated/tiles.glsl"

layout(std430, binding = 2) readonly buffer Cells { uint cells[]; };
SHARED_TABLE(table8, uvec4, seenRows)
READ_SeenChunk(loadSeenChunk, seenRows)
READ_SeenLayer(loadSeenLayer, seenRows)
READ_SeenKind(loadSeenKind, seenRows)

SeenKind kindAt(uint index) { return loadSeenKind(int(arguments.w) + int(index) * kSeenKindRows); }

uint partsOf(uint cell, SeenLayer layer) {
  uint low = layer.firstKind;
  for (uint end = layer.endKind; end - low > 1u;) {
    uint middle = (low + end) >> 1;
    bool isLater = kindAt(middle).bits <= cell;
    low = isLater ? middle : low;
    end = isLater ? end : middle;
  }
  return kindAt(low).bits == cell ? kindAt(low).parts : 0u;
}

void main() {
  if (threadNumber() >= arguments.x) return;
  uint shift = arguments.y;
  uint allCells = arguments.z << (2u * shift);
  uint number = threadNumber() % allCells;
  SeenChunk chunk = loadSeenChunk(int(number >> (2u * shift)) * kSeenChunkRows);
  SeenLayer layer = loadSeenLayer(int(arguments.z) * kSeenChunkRows + int(chunk.layer) * kSeenLayerRows);
  uvec2 inside = uvec2(number, number >> shift) & ((1u << shift) - 1u);
  uint index = (((chunk.chunk << shift) + inside.y) << shift) + inside.x;

  uint parts = partsOf(cells[index], layer);
  for (uint i = threadNumber() / allCells; i > 0u; --i) parts &= parts - 1u;
  vec2 pixel = chunk.pixel + mat2(layer.perColumn, layer.perRow) * vec2(inside);
  // What is lower on the screen is mostly nearer.
  listQuad(parts != 0u && isWithin(pixel, layer.limits),
           uvec2(kTileQuad | (uint(findLSB(parts) & 3) << kPartShift) | index, layer.slot),
           float(kCulledQuad) * pixel.y / layer.limits.w);
}
