// One pixel of any surface, as light sees it, and how it reads a shadow map.
#define VARYING in
#include "lighting/shadow_slack.glsl"
#include "lighting/sun_rows.glsl"

struct Receiver {
  vec3 position;
  vec3 normal;    // This includes its normal map.
  vec3 outwards;  // This does not. Light from behind it does not reach the pixel.
  vec3 plane;     // This is the normal of the triangle itself, which differs on a smooth mesh.
  bool isLit, isPainted, takesShadows;
  bool isDimmed;  // It keeps its colour in the sun.

  // Art looks for shadows past the quads that it casts its own by. A card does so from where it would be if it
  // stood upright, as it does for casting.
  bool isCard;
  vec3 standing;
  vec2 ownNormal;   // This is the normal of an upright plane to get past, or zero.
  vec3 toOwn;       // These are the distances to that plane, up to the art's top, and up to a card's disc.
  float ownSpread;  // It also looks past all that is this near. A negative one is how far that plane may lean.

  vec3 pbr;  // This has its roughness, which is below 0 if it is matte, its metalness and its occlusion.
};

// Returns a flat surface that is lit by its normal and takes shadows.
Receiver plainReceiver(vec3 position, vec3 normal) {
  return Receiver(position, normal, normal, normal, true, false, true, false, false, position, vec2(0.0), vec3(0.0), 0.0,
                  vec3(-1.0, 0.0, 1.0));
}

// A byte of 128 is exactly 0.
vec3 normalFromTexel(vec3 texel) { return (texel * 255.0 - 128.0) / 127.0; }

struct Lookup {
  vec3 position;
  vec3 plane;  // The filter's taps keep to this.
  float skip;  // Nothing counts for so many units towards the light.
};

// `reach` is how far the filter's taps stray, in units.
Lookup lookupOf(Receiver receiver, vec3 toLight, float reach, float leastCross) {
  float across = dot(receiver.ownNormal, toLight.xy);
  // A box's side that the light only grazes counts as facing away.
  float side = receiver.isCard ? sign(across) : across > -0.1 ? 1.0 : -1.0;
  float pastPlane = (receiver.toOwn.x * side + reach - min(receiver.ownSpread, 0.0)) / max(abs(across), 1e-3);
  vec2 pastHeights = (receiver.toOwn.yz + reach) / max(toLight.z, 1e-3);
  float skip = receiver.ownNormal == vec2(0.0) ? 0.0 : min(pastPlane, pastHeights.x);
  if (!receiver.isCard) return Lookup(receiver.position, receiver.plane, max(skip, receiver.ownSpread));

  // A card may be edge-on to the light, so it steps out of its plane and off the ground.
  vec2 front = vec2(receiver.ownNormal.y, -receiver.ownNormal.x);
  if (abs(across) < leastCross * length(toLight.xy)) skip = 0.0;
  if (toLight.z > kDiscStart - 0.05) skip = max(skip, pastHeights.y);
  skip = max(skip, receiver.ownSpread / max(length(toLight.xy), 0.7));
  vec3 aside = vec3(dot(front, toLight.xy) < 0.0 ? -front : front, 1.0) * reach;
  return Lookup(receiver.standing + aside, toLight, max(skip, 0.0));
}

// Returns the four texels round a corner, in the order of textureGather.
vec4 gatherDepths(sampler2DArray maps, vec2 corner, float texelShare, float layer) {
#ifdef NO_TEXTURE_GATHER
  vec4 places = (corner.xyxy + vec4(-0.5, -0.5, 0.5, 0.5)) * texelShare;
  return vec4(textureLod(maps, vec3(places.xw, layer), 0.0).r, textureLod(maps, vec3(places.zw, layer), 0.0).r,
              textureLod(maps, vec3(places.zy, layer), 0.0).r, textureLod(maps, vec3(places.xy, layer), 0.0).r);
#else
  return textureGather(maps, vec3(corner * texelShare, layer));
#endif
}

// Returns the lit share of a tent of texels round `texel`. The tent's radius is `gathers` texels. `slope` is how
// the receiver's own depth changes from one texel to the next; a texel must be nearer than both that plane and
// `depth` to count, so neither open ground nor the foot of a lit wall shades itself. It counts in full once it is
// nearer by one and a half of `texelDepth`, a texel's width as depth; a sharp limit would flicker.
float litShare(sampler2DArray maps, vec2 texel, float layer, float texelShare, float depth, vec2 slope,
               float texelDepth, int gathers) {
  float radius = float(gathers);
  vec2 first = floor(texel - 0.5) + 2.0 - radius;
  depth = min(depth, 1.0) - 1.5 * texelDepth - kSnapSlack * (abs(slope.x) + abs(slope.y)) - kDepthSlack;
  float sharpness = 1.0 / texelDepth;
  float lit = 0.0;
  int y = 0;
  do {
    int x = 0;
    do {
      vec2 corner = first + 2.0 * vec2(x, y);
      vec4 offsetX = corner.x - texel.x + vec4(-0.5, 0.5, 0.5, -0.5);
      vec4 offsetY = corner.y - texel.y + vec4(0.5, 0.5, -0.5, -0.5);
      vec4 own = depth + min(slope.x * offsetX + slope.y * offsetY, 0.0);
      vec4 casters = gatherDepths(maps, corner, texelShare, layer);
      lit += dot(clamp((casters - own) * sharpness, 0.0, 1.0), (radius - abs(offsetX)) * (radius - abs(offsetY)));
    } while (++x < gathers);
  } while (++y < gathers);
  return lit / (radius * radius * radius * radius);
}
