// The tables of sprites and tiles, in the slots that passes/scene_buffers.cpp binds them to.
#include "table.glsl"

TABLE(0, uint, quadRefs)
TABLE(1, uvec4, spriteRecords)
TABLE(2, uvec2, spriteRanks)
TABLE(3, uvec4, pieceRecords)
TABLE(4, uvec4, surfaceRecords)
TABLE(5, uint, tileCells)
TABLE(6, uvec4, tileChunks)
TABLE(7, uvec4, tileTypes)
