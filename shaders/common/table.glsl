// TABLE and SHARED_TABLE declare `type name(int row)`, which reads the table in a slot from `table0` to `table13`. See
// shading/table.hpp.
#include "generated/common.glsl"

#ifdef NO_BUFFER_TEXTURES
#define TABLE_SAMPLER usampler2D
#define TABLE_ROW(table, row) \
  texelFetch(table, ivec2((row) & ((1 << kTableTextureShift) - 1), (row) >> kTableTextureShift), 0)
#else
#define TABLE_SAMPLER usamplerBuffer
#define TABLE_ROW(table, row) texelFetch(table, row)
#endif

#define SHARED_TABLE(slot, type, name) \
  uniform TABLE_SAMPLER slot;          \
  type name(int i) { return type(TABLE_ROW(slot, i)); }

#ifdef STORAGE_BUFFERS
// A storage buffer is found by its number, where a texture is found by its name.
#define table0 0
#define table1 1
#define table2 2
#define table3 3
#define table4 4
#define table5 5
#define table6 6
#define table7 7
#define TABLE(slot, type, name)                                                      \
  layout(std430, binding = slot) readonly buffer name##Block { type name##Rows[]; }; \
  type name(int i) { return name##Rows[i]; }
#else
#define TABLE(slot, type, name) SHARED_TABLE(slot, type, name)
#endif

vec2 unsignedPair(uint bits) { return vec2(ivec2(bits & 0xffffu, bits >> 16)); }
vec2 signedPair(uint bits) { return vec2(int(bits << 16) >> 16, int(bits) >> 16); }
