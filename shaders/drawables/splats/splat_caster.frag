// Lets light past a splat's ellipse.
#include "lighting/caster_depth.glsl"

in vec2 vPlace;

void main() {
  if (dot(vPlace, vPlace) > 1.0) discard;
  writeCasterDepth();
}
