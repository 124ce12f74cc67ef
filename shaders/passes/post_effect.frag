// Runs a game's effect on a pixel of the finished picture.
#include "assets/effect_inputs.glsl"
#include "order/scene_position.glsl"

uniform sampler2DArray source;
uniform sampler2DArray sceneDepth;
layout(location = 0) out vec4 reliefColor;

vec4 straightAt(vec2 pixel) {
  vec4 drawn = texelFetch(source, ivec3(clamp(pixel, vec2(0.5), frame.size - 0.5), 0), 0);
  return vec4(drawn.rgb / max(drawn.a, 1e-6), drawn.a);
}

vec4 colorAt(vec2 uv) {
  vec2 fromCorner = uv * frame.wholeSize - frame.cornerInWhole;
  return straightAt(vec2(fromCorner.x, frame.size.y - fromCorner.y));
}
#ifdef RELIEF_READS_BEHIND
vec4 colorBehind(vec2 pixels) { return straightAt(gl_FragCoord.xy + pixels * vec2(1.0, -1.0) * frame.resolution); }
#endif

void main() {
  reliefColor = straightAt(gl_FragCoord.xy);
#ifdef EFFECT
  vec3 position = pointAtDepth(gl_FragCoord.xy, texelFetch(sceneDepth, ivec3(gl_FragCoord.xy, 0), 0).r);
  vec3 normal = normalize(cross(dFdx(position), dFdy(position)));
  vec2 texel = 1.0 / frame.wholeSize;
  Pixel pixel = pixelFor(reliefColor, normal, vec3(0.0), position + frame.originHigh,
                         (frame.cornerInWhole + vec2(gl_FragCoord.x, frame.size.y - gl_FragCoord.y)) * texel, texel);
  reliefRunEffect(pixel);
  reliefColor = clamp(pixel.color + vec4(pixel.emission, 0.0), 0.0, 1.0);
#endif
  reliefColor.rgb *= reliefColor.a;
}
