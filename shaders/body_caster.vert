// A vertex of a brush or mesh in a shadow map.
#include "body.glsl"

uniform mat4 clipFromRecords;
#ifdef CUTOUT
out vec3 vUvAlpha;
#endif

void main() {
  BodyVertex vertex = loadVertex();
  gl_Position = clipFromRecords * vec4(vertex.position, 1.0);
#ifdef CUTOUT
  vUvAlpha = vec3(vertex.uv, vertex.color.a);
#endif
}
