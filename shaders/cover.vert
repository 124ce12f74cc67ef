// One quad over a part of the target.
uniform uvec4 arguments;  // the bits of its low and high corner, from 0 to 1

out vec2 vPlace;

void main() {
  vec4 part = uintBitsToFloat(arguments);
  vPlace = mix(part.xy, part.zw, bvec2(gl_VertexID == 1 || gl_VertexID == 2, gl_VertexID >= 2));
  gl_Position = vec4(2.0 * vPlace - 1.0, 0.0, 1.0);
}
