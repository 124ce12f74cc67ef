// `sunRows` has the rows of the light block that every pixel in the sun reads. SwiftShader checks the bounds of each
// number that it reads from a block, and of no varying, so there the vertex shader passes them on. Both stages include
// this, after they define VARYING.
#include "lighting/light_block.glsl"

#if defined(SUN_ROWS_AS_VARYINGS) && defined(SUN)
struct SunRows {
  vec3 viewAxis, ambient, sunColor, sunX, sunY, sunZ, sunDepth;
  mat3x4 windows, mappings, ends;  // These are of the first three cascades.
};
flat VARYING SunRows sunRows;

SunRows sunRowsOfBlock() {
  return SunRows(light.viewAxis.xyz, light.ambient.xyz, light.sunColor.xyz, light.sunX.xyz, light.sunY.xyz, light.sunZ.xyz,
                 light.sunDepth.xyz, mat3x4(light.windows[0], light.windows[1], light.windows[2]),
                 mat3x4(light.mappings[0], light.mappings[1], light.mappings[2]),
                 mat3x4(light.ends[0], light.ends[1], light.ends[2]));
}
#else
#define sunRows light
#endif
