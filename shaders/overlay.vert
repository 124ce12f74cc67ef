// One corner of an OverlayRecord of plan/overlay_list.hpp.
#include "frame.glsl"
#include "table.glsl"

TABLE(0, uvec4, overlayRecords)

out vec2 vTexel;
flat out vec4 vLimits;
flat out vec4 vTint;
flat out vec3 vPage;  // y: it is filtered; z: the atlas gives linear light

void main() {
  int at = (gl_VertexID >> 2) * 3;
  vec4 first = uintBitsToFloat(overlayRecords(at));
  uvec4 second = overlayRecords(at + 1);
  vec4 texels = uintBitsToFloat(overlayRecords(at + 2));
  vec2 corner = vec2(((gl_VertexID + 1) & 2) != 0, (gl_VertexID & 2) != 0);
  vec2 pixel = first.xy + first.zw * corner.x + uintBitsToFloat(second.xy) * corner.y;
  gl_Position = vec4((2.0 * pixel / frame.size - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
  vTexel = mix(texels.xy, texels.zw, corner);
  vLimits = texels + vec4(0.5, 0.5, -0.5, -0.5);
  vTint = unpackUnorm4x8(second.w);
  float page = uintBitsToFloat(second.z);
  vPage = vec3(floor(page), fract(page), frame.linear);
}
