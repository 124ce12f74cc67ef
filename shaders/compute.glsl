// What every compute shader starts with.
const uint kThreadsPerGroup = 256u;
layout(local_size_x = 256) in;

uniform uvec4 arguments;

uint groupNumber() { return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x; }
uint threadNumber() { return groupNumber() * kThreadsPerGroup + gl_LocalInvocationIndex; }
