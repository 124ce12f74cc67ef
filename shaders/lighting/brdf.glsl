// The metallic-roughness BRDF of glTF 2.0, times pi.
#include "lighting/receiver.glsl"

// Highlights add up here as the lights are visited. The first is multiplied by the reflectance at normal incidence.
vec3 tintedSheen = vec3(0.0), whiteSheen = vec3(0.0);

bool hasPbr(Receiver receiver) { return WITH_PBR && receiver.pbr.x >= 0.0; }

vec3 toViewerFrom(vec3 position) { return WITH_PERSPECTIVE ? -normalize(position) : -sunRows.viewAxis.xyz; }

// Adds the highlight of the light that arrives from that way, and returns the share of it that is left to diffuse.
float addHighlight(Receiver receiver, vec3 toLight, vec3 arriving) {
  vec3 toViewer = toViewerFrom(receiver.position);
  vec3 halfway = toLight + toViewer;
  halfway *= inversesqrt(max(dot(halfway, halfway), 1e-12));
  float lit = max(dot(receiver.normal, toLight), 0.0);
  float seen = max(abs(dot(receiver.normal, toViewer)), 1e-4);
  float alpha = max(receiver.pbr.x * receiver.pbr.x, 2e-3);
  float square = alpha * alpha;
  // The squared sine is exact where 1 less the squared cosine would round to nothing.
  vec3 tilt = cross(receiver.normal, halfway);
  float spread = square + dot(tilt, tilt) * (1.0 - square);
  float visibility = 0.5 / (seen * sqrt(mix(lit * lit, 1.0, square)) + lit * sqrt(mix(seen * seen, 1.0, square)));
  vec3 highlight = arriving * (lit * visibility * square / (spread * spread));
  float grazing = pow(clamp(1.0 - abs(dot(toViewer, halfway)), 1e-6, 1.0), 5.0);
  tintedSheen += highlight * (1.0 - grazing);
  whiteSheen += highlight * grazing;
  return 0.96 * (1.0 - grazing);
}

// Returns the two shares in which an even surrounding is reflected, as the two sums above take them. This is
// Lazarov's and Karis's fit to the integral.
vec2 surroundingShares(float roughness, float seen) {
  vec4 terms = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
  return (min(terms.x * terms.x, exp2(-9.28 * seen)) * terms.x + terms.y) * vec2(-1.04, 1.04) + terms.zw;
}
