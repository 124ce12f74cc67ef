// The one fog, for every kind of thing and both projections.
#define VARYING in
#include "lighting/sun_rows.glsl"

uniform sampler2DArray shaftVolume;

// A layer of the volume holds four knots, and shares its last with the next layer.
const float kShaftSpans = 3.0 * float(kShaftLayers);

// A ray holds the points origin + way * depth, where depth runs along the view axis.
struct Ray {
  vec3 origin, way;
};

Ray rayThrough(vec3 point, float depth) {
  if (WITH_PERSPECTIVE) return Ray(vec3(0.0), point / max(depth, 1e-9));
  return Ray(point - sunRows.viewAxis.xyz * depth, sunRows.viewAxis.xyz);
}

// In a mirror the fog starts at the water, which has the fog before it.
float fogStartOf(Ray ray) {
  return WITH_MIRROR && ray.way.z > 0.05 ? (light.seenDepths.w - ray.origin.z) / ray.way.z : light.fogShape.y;
}

// Returns the share of light that gets through the fog, from where the fog starts to `depth`.
float transmittance(Ray ray, float depth) {
  float span = max(depth - fogStartOf(ray), 0.0);
  // These are the density's exponents at the two ends. The rest counts from the denser one, so it cannot overflow.
  vec2 exponents = -light.fogShape.x * (ray.origin.z + ray.way.z * vec2(depth, depth - span));
  float drop = abs(exponents.x - exponents.y);
  float mean = drop < 0.03 ? 1.0 - drop * (0.5 - drop / 6.0) : (1.0 - exp(-drop)) / drop;
  if (WITH_PERSPECTIVE) span *= length(ray.way);
  return exp(-span * mean * exp(min(light.fogColor.w + max(exponents.x, exponents.y), 60.0)));
}

// Returns the depths between which the ray is marched. Under perspective it returns their square roots, because
// those are spaced evenly.
vec2 marchedPart(Ray ray) {
  vec3 steps = 1.0 / mix(ray.way, vec3(1e-9), lessThan(abs(ray.way), vec3(1e-9)));
  vec3 toLow = (light.airLow.xyz - ray.origin) * steps;
  vec3 toHigh = (light.airHigh.xyz - ray.origin) * steps;
  vec3 ins = min(toLow, toHigh);
  vec3 outs = max(toLow, toHigh);
  float enter = min(max(max(ins.x, ins.y), max(ins.z, light.fogShape.y)), 1e7);
  vec2 part = vec2(enter, clamp(min(min(outs.x, outs.y), outs.z), enter, enter + light.fogShape.z));
  return WITH_PERSPECTIVE ? sqrt(part) : part;
}

// Returns how much of the glow before this pixel comes from fog in the sun's shadow, as a share.
float shadedShare(Ray ray, float depth) {
  if (!WITH_SHAFTS) return 0.0;
  vec2 part = marchedPart(ray);
  if (WITH_PERSPECTIVE) depth = sqrt(max(depth, 0.0));
  float knot = clamp((depth - part.x) / max(part.y - part.x, 1e-6), 0.0, 1.0) * kShaftSpans;
  float layer = min(floor(knot / 3.0), float(kShaftLayers - 1));
  vec4 knots = textureLod(shaftVolume, vec3(gl_FragCoord.xy * light.shaftGrid.xy + light.shaftGrid.zw, layer), 0.0);
  return dot(knots, max(1.0 - abs(knot - 3.0 * layer - vec4(0.0, 1.0, 2.0, 3.0)), 0.0));
}

vec3 fogGlow(float shaded) {
  return light.fogColor.rgb * (1.0 - light.fogShape.w * shaded) + light.shaftColor.rgb * (1.0 - shaded);
}

// `hides` is 1 for a thing that hides the fog behind it, and so takes on the colour of the fog before it. It is 0
// for an additive thing, which only dims.
vec3 fogged(vec3 color, vec3 point, float hides) {
  float depth = dot(point, sunRows.viewAxis.xyz);
  Ray ray = rayThrough(point, depth);
  float kept = transmittance(ray, depth);
  return color * kept + fogGlow(shadedShare(ray, depth)) * ((1.0 - kept) * hides);
}
