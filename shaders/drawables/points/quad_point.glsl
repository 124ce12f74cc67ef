// What the quads of particles and splats share.
#include "common/color.glsl"
#include "order/depth.glsl"
#include "drawables/points/points.glsl"
#include "lighting/lighting_flags.glsl"

// Returns the pixels, times w, to a unit along each of screenAxes.
mat2 pixelsFromScreen() {
  mat2x3 axes = screenAxes();
  return mat2(toPixels(vec4(axes[0], 0.0)).xy, toPixels(vec4(axes[1], 0.0)).xy);
}

// `point` is a corner of a quad that lies across `normal`. `color` is sRGB, and is not premultiplied.
void placePoint(PointGroup group, vec2 pickCode, vec3 point, vec3 normal, vec4 color) {
  vec3 pixel = toPixels(vec4(point, 1.0));
  float layerSlot = float(int(group.layerSlot));
  float z = clipDepth(point, pixel.z, normal, dot(normal, point), 0.0, 1.0, pointHeader().bias, layerSlot);
  placeVertex(point, pixel, withinLayer(z, pixel.z, layerSlot));
#ifdef FULL
  PAST_NEAR = dot(point, frame.axis) - pointHeader().nearClip;
#else
  vPixel = pixel.xy;
#endif
  vTint = vec4(frame.linear != 0.0 ? linearFromSrgb(color.rgb) : color.rgb,
               (group.flags & kAdditivePoints) != 0u ? -color.a : color.a);
  if (WITH_PICK) vTint.rg = pickCode;
#ifdef MAPS
  vMapRight = vMapUp = vec4(0.0);
#endif
}

// To the light, a point that `isRound` is a card with no plane of its own. It looks for shadows from `standing`, and
// past all that is within `spread` of that.
void lightPoint(PointGroup group, vec3 point, vec3 normal, bool isRound, vec3 standing, float spread) {
#ifdef SHADES
  vPosition = vec4(point, 1.0);
  vNormal = dot(normal, underPerspective() ? point : frame.axis) > 0.0 ? -normal : normal;
  vLighting = vec4(lightingOf(group.flags), isRound);
  vStanding = standing;
  vToOwn = vec3(0.0);
  vOwn = vec4(0.0, 0.0, -1e30, spread);
#endif
}
