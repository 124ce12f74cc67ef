// Blends a wider glow over a narrower one. values[0] has half of its texel, and its share.
#include "passes/screen.glsl"

void main() { color = vec4(around(vPlace, values[0].xy), 1.0) * values[0].z; }
