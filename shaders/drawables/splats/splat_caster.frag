// Lets light past a splat's ellipse.
in vec2 vPlace;

void main() {
  if (dot(vPlace, vPlace) > 1.0) discard;
}
