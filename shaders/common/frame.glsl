// What is the same for every vertex of a frame. See FrameBlock in passes/shared_layouts.hpp.
#include "generated/common.glsl"

layout(std140) uniform Frame { FrameBlock frame; };

#ifdef FULL
bool underPerspective() { return frame.perspective != 0.0; }
#else
bool underPerspective() { return false; }
#endif

vec3 toPixels(vec4 point) { return vec3(dot(frame.rowX, point), dot(frame.rowY, point), dot(frame.rowW, point)); }

const vec2 kSampleNudge = vec2(1.0, -1.0) * kSampleNudgePixels;
