// `sunRows` has the rows of the light block that every pixel in the sun reads, and `cascadeRows` those by which it finds
// its cascade. SwiftShader checks the bounds of each number that it reads from a block, and of no varying, so there the
// vertex shader passes them on. Both stages include this, after they define VARYING.
#include "lighting/light_block.glsl"

#if defined(SUN_ROWS_AS_VARYINGS) && defined(SUN)
struct SunRows {
  vec3 viewAxis, ambient, sunColor, sunZ, sunDepth;
};
flat VARYING SunRows sunRows;
#define SUN_ROWS_OF_BLOCK SunRows(light.viewAxis.xyz, light.ambient.xyz, light.sunColor.xyz, light.sunZ.xyz, light.sunDepth.xyz)
#else
#define sunRows light
#endif

// Each varying costs every pixel a little, whether it is read or not.
#if defined(SUN_ROWS_OF_BLOCK) && !defined(TWO_SLABS)
#if CASCADES > 0
struct CascadeRows {
  vec3 sunX, sunY;
  mat3x4 windows, mappings, ends;  // These are of the first three cascades.
};
flat VARYING CascadeRows cascadeRows;
#define FIRST_THREE(rows) mat3x4(rows[0], rows[1], rows[2])
#define CASCADE_ROWS_OF_BLOCK \
  CascadeRows(light.sunX.xyz, light.sunY.xyz, FIRST_THREE(light.windows), FIRST_THREE(light.mappings), FIRST_THREE(light.ends))
#endif
#endif
#ifndef CASCADE_ROWS_OF_BLOCK
#define cascadeRows light
#endif
