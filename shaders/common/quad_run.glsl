// Quads have no vertex data, so a vertex finds its quad and its corner from its own number. See also
// shading/quad_run.hpp.
#include "generated/common.glsl"

const vec4 kNowhere = vec4(-1.0, -1.0, 0.0, 1.0);  // A quad with all its corners here has no pixels.
const vec4 kDotNowhere = vec4(-2.0, -2.0, 2.0, 1.0);  // A point primitive has a size, so it must be clipped away.

uint quadOfRun(uint first) { return first + uint(gl_InstanceID) * kQuadsPerInstance + uint(gl_VertexID >> 2); }

// Returns -1 or 1 each way.
vec2 cornerOfQuad() { return 2.0 * vec2(((gl_VertexID + 1) & 2) != 0, (gl_VertexID & 2) != 0) - 1.0; }
