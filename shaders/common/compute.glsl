// Every compute shader starts with this.
#include "common/arguments.glsl"
#include "generated/common.glsl"

layout(local_size_x = THREADS_PER_GROUP) in;

uint groupNumber() { return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x; }
uint threadNumber() { return groupNumber() * kThreadsPerGroup + gl_LocalInvocationIndex; }
