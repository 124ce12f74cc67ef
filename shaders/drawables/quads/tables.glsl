// The tables that sprites and tiles share, in the slots of drawables/quads/quad_records.hpp.
#include "common/arguments.glsl"
#include "common/table.glsl"
#include "generated/quads.glsl"

TABLE(table0, uvec2, quadEntries)
TABLE(table4, uvec4, surfaceRows)
READ_SurfaceRecord(loadSurfaceRecord, surfaceRows)

// QuadDrawable::batchOf sets these.
int chunkShift() { return int(arguments.y & 0x7fu); }
bool hasClips() { return (arguments.y & 0x80u) != 0u; }
int firstTileLayerRow() { return int(arguments.y >> 8); }
int keptSprites() { return int(arguments.z); }
int firstSpriteInstanceRow() { return int(arguments.w); }
