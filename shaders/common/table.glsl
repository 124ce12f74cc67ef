// Each macro declares `type name(int row)`, which reads the table in that slot. See shading/table.hpp.
#define SHARED_TABLE(slot, type, name) \
  uniform usamplerBuffer table##slot;  \
  type name(int i) { return type(texelFetch(table##slot, i)); }

#ifdef STORAGE_BUFFERS
#define TABLE(slot, type, name)                                                      \
  layout(std430, binding = slot) readonly buffer name##Block { type name##Rows[]; }; \
  type name(int i) { return name##Rows[i]; }
#else
#define TABLE(slot, type, name) SHARED_TABLE(slot, type, name)
#endif

vec2 unsignedPair(uint bits) { return vec2(ivec2(bits & 0xffffu, bits >> 16)); }
vec2 signedPair(uint bits) { return vec2(int(bits << 16) >> 16, int(bits) >> 16); }
