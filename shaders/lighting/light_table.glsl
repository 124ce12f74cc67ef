// One table holds a view's lights, their bins and its decals, since WebGL 2 promises a shader only 16 samplers.
// LightBlock::tableRows says where each part starts.
#include "common/table.glsl"
#include "lighting/light_block.glsl"

SHARED_TABLE(lightTable, uvec4, lightTableRow)
