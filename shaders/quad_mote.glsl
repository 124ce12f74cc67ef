// What the quads of particles and splats share.
#include "color.glsl"
#include "depth.glsl"
#include "motes.glsl"
#include "takes.glsl"

// Pixels, times w, to a unit along each of screenAxes.
mat2 pixelsFromScreen() {
  mat2x3 axes = screenAxes();
  return mat2(toPixels(vec4(axes[0], 0.0)).xy, toPixels(vec4(axes[1], 0.0)).xy);
}

// `point` is a corner of a quad that lies across `normal`. `color` is straight sRGB.
void placeMote(Group group, vec3 point, vec3 normal, vec4 color) {
  vec3 pixel = toPixels(vec4(point, 1.0));
  float z = clipDepth(point, pixel.z, normal, dot(normal, point), 0.0, 1.0, moteRank(), group.layerSlot);
  placeVertex(point, pixel, withinLayer(z, pixel.z, group.layerSlot));
#ifdef FULL
  gl_ClipDistance[0] = dot(point, frame.axis.xyz) - moteNearClip();
#else
  vPixel = pixel.xy;
#endif
  vTint = vec4(frame.linear != 0.0 ? linearFromSrgb(color.rgb) : color.rgb,
               (group.flags & kAdditiveMotes) != 0u ? -color.a : color.a);
#ifdef SHOW_PICK
  vTint.rg = codeOf(3u, uint((group.at - kHeaderRows) / kGroupRows));
#endif
#ifdef MAPS
  vMapRight = vMapUp = vec4(0.0);
#endif
}

// To the light, a mote that is `isRound` is a card with no plane of its own. It looks for shadows from `standing`, and
// past all that is within `spread` of that.
void lightMote(Group group, vec3 point, vec3 normal, bool isRound, vec3 standing, float spread) {
#ifdef SHADES
  vPosition = vec4(point, 1.0);
  vNormal = dot(normal, underPerspective() ? point : frame.axis.xyz) > 0.0 ? -normal : normal;
  vTakes = vec4(takesOf(group.flags), isRound);
  vStanding = standing;
  vToOwn = vec3(0.0);
  vOwn = vec4(0.0, 0.0, -1e30, spread);
#endif
}
