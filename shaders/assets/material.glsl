// The numbers of the draw batch's material. See MaterialRecord in passes/shared_layouts.hpp.
#include "generated/common.glsl"

uniform vec4 material[kMaterialRecordRows];
uvec4 materialRow(int row) { return floatBitsToUint(material[row]); }
READ_MaterialRecord(loadMaterial, materialRow)

// A brush has its own way to repeat a texture.
vec2 mappedUv(vec2 uv, vec4 mapping[2]) {
  return WITH_BRUSH ? uv : vec2(dot(mapping[0].xyz, vec3(uv, 1.0)), dot(mapping[1].xyz, vec3(uv, 1.0)));
}
