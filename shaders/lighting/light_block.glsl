// A frame's light and fog. See LightBlock in passes/shared_layouts.hpp.
#include "generated/lighting.glsl"

#ifndef LIGHT_BLOCK_AS_TABLE
layout(std140) uniform Light { LightBlock light; };
#else
// llvmpipe reads a uniform once for each pixel and each number, but a table's row once for many pixels.
uniform usamplerBuffer lightBlock;
uvec4 lightRow(int row) { return texelFetch(lightBlock, row); }
READ_LightBlock(loadLightBlock, lightRow)
LightBlock light = loadLightBlock(0);
#endif
