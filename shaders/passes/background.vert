// Covers the target with one quad, which lies behind all that has been drawn.
void main() {
  gl_Position = vec4(2.0 * vec2(gl_VertexID == 1 || gl_VertexID == 2, gl_VertexID >= 2) - 1.0, 0.9999998, 1.0);
}
