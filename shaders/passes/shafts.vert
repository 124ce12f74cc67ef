// Covers the shaft volume with one quad, which has the view's ray at each corner.
#include "common/frame.glsl"
#include "lighting/light_block.glsl"

out vec3 vPoint;  // It is at depth 0, or under perspective at depth 1.

void main() {
  vec2 corner = vec2(gl_VertexID == 1 || gl_VertexID == 2, gl_VertexID >= 2);
  vec2 pixel = (corner - light.shaftGrid.zw) / light.shaftGrid.xy;
  mat3 pointFromPixel = inverse(transpose(mat3(frame.rowX.xyz, frame.rowY.xyz, frame.axis)));
  vPoint = pointFromPixel * vec3(pixel - vec2(frame.rowX.w, frame.rowY.w), frame.perspective);
  gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);
}
