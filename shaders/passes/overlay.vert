// Places one corner of an OverlayRecord of plan/overlay_list.hpp.
#include "common/arguments.glsl"
#include "common/frame.glsl"
#include "common/table.glsl"
#include "generated/passes.glsl"

TABLE(table0, uvec4, overlayRows)
READ_OverlayRecord(loadOverlayRecord, overlayRows)

out vec2 vTexel;
flat out vec4 vLimits;
flat out vec4 vTint;
flat out vec3 vPage;  // y says that it is filtered, and z that the atlas gives linear light.

void main() {
  OverlayRecord record = loadOverlayRecord((gl_VertexID >> 2) * kOverlayRecordRows);
  vec2 corner = vec2(record.cornersAcross[gl_VertexID & 3], record.cornersDown[gl_VertexID & 3]);
  vec2 pixel = record.origin + record.across * corner.x + record.down * corner.y;
  // The batch gives the size of the picture, since the scene may have been drawn smaller.
  gl_Position = vec4((2.0 * pixel / vec2(arguments.yz) - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
  vTexel = mix(record.texels.xy, record.texels.zw, corner);
  vLimits = record.texels + vec4(0.5, 0.5, -0.5, -0.5);
  vTint = record.color;
  vPage = vec3(floor(record.page), fract(record.page), frame.linear);
}
