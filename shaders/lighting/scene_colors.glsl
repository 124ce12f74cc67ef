// The pictures that a frame makes on its way, for its surfaces to read. See passes/scene_colors.hpp.
#include "generated/lighting.glsl"

uniform sampler2DArray sceneColors;

vec4 sceneColorAt(vec2 pixel, int layer) {
  return texelFetch(sceneColors, ivec3(clamp(ivec2(pixel), ivec2(0), textureSize(sceneColors, 0).xy - 1), layer), 0);
}
