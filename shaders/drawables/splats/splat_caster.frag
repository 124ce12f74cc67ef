// Lets light past a splat's ellipse.
#include "lighting/caster_depth.glsl"
#include "lighting/caster_fade.glsl"

in vec2 vPlace;
flat in float vAlpha;

void main() {
  if (dot(vPlace, vPlace) > 1.0 || isFadedAway(vAlpha)) discard;
  writeCasterDepth();
}
