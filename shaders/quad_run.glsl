// A run of quads that is drawn as instances. See QuadRun in gpu/geometry.hpp.
#include "quads_per_instance.glsl"

const vec4 kNowhere = vec4(-1.0, -1.0, 0.0, 1.0);  // a quad with all its corners here has no pixels

uint quadOfRun(uint first) { return first + uint(gl_InstanceID) * kQuadsPerInstance + uint(gl_VertexID >> 2); }

// -1 or 1 each way.
vec2 cornerOfQuad() { return 2.0 * vec2(((gl_VertexID + 1) & 2) != 0, (gl_VertexID & 2) != 0) - 1.0; }
