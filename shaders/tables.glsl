// Arrays that the vertex shader reads by index. The slots are those of Table in passes/scene_buffers.hpp.
#ifdef STORAGE_BUFFERS
#define TABLE(slot, type, name)                                                      \
  layout(std430, binding = slot) readonly buffer name##Block { type name##Rows[]; }; \
  type name(int i) { return name##Rows[i]; }
#else
#define TABLE(slot, type, name)       \
  uniform usamplerBuffer table##slot; \
  type name(int i) { return type(texelFetch(table##slot, i)); }
#endif

TABLE(0, uint, quadRefs)
TABLE(1, uvec4, spriteRecords)
TABLE(2, uvec2, spriteRanks)
TABLE(3, uvec4, pieceRecords)
TABLE(4, uvec4, surfaceRecords)
TABLE(5, uint, tileCells)
TABLE(6, uvec4, tileChunks)
TABLE(7, uvec4, tileTypes)

vec2 unsignedPair(uint bits) { return vec2(ivec2(bits & 0xffffu, bits >> 16)); }
vec2 signedPair(uint bits) { return vec2(int(bits << 16) >> 16, int(bits) >> 16); }
