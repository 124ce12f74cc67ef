// Where art lies in the world. A shape is a few planes, and each of its quads keeps to one of them, so that
// depth is right at every pixel with no work for each pixel. drawables/quads/surface.cpp bounds the same geometry.
#include "drawables/quads/item.glsl"

struct ShapeCorner {
  vec2 art;
  float slide;  // It slides along the art's axis by this, which depends on `art` alone, so quads agree on a corner.
  vec3 normal;  // The quad lies in the plane dot(normal, p - anchor) = offset.
  float offset;
};

vec3 inArtPlane(Surface surface, vec2 art) { return surface.right * art.x + surface.up * art.y; }

// Returns the rectangle of art that holds a rectangle of texels.
vec4 artRectOf(Item item, vec4 texels) {
  vec2 middle = item.artOrigin + item.artFromTexel * (0.5 * (texels.xy + texels.zw));
  vec2 reach = mat2(abs(item.artFromTexel[0]), abs(item.artFromTexel[1])) * (0.5 * (texels.zw - texels.xy));
  return vec4(middle - reach, middle + reach);
}

float slideTo(Surface surface, vec3 point, vec3 normal, float offset) {
  return (offset - dot(normal, point)) / dot(normal, surface.axis);
}

// Under perspective a card near the bottom of the picture is seen more steeply than the view's axis is, and tips
// by that.
vec3 tippedNormal(Surface surface, vec3 anchor) {
  vec3 away = normalize(vec3(-surface.right.y, surface.right.x, 0.0));
  vec2 ray = vec2(dot(anchor, away), anchor.z);
  float cosine = min(abs(dot(surface.axis, away)), ray.x / max(length(ray), 1e-9));
  float tip = clamp(1.0 - cosine / kTipStartCosine, 0.0, frame.ySort != 0.0 ? kYSortTip : 1.0);
  return normalize(vec3(0.0, 0.0, anchor.z > 0.0 ? -tip : tip) - away * (1.0 - tip));
}

// `fitted` is the corner of the tightest quad, and `side` says which corner of `bounds` stands for it.
ShapeCorner planarCorner(Item item, Surface surface, uint part, vec2 fitted, vec4 bounds, bvec2 side) {
  bool billboard = underPerspective() && surface.turnsCards && item.shape == kCard;
  float crease = clamp(0.0, bounds.y, bounds.w);
  vec4 strip = part == kAboveCrease ? vec4(bounds.x, crease, bounds.zw) : vec4(bounds.xyz, crease);
  bool low = item.shape == kFlat || part == kBelowCrease || part == kWholeOnGround;
  bool hasGround = billboard ? -item.anchor.z > kGrazing * length(item.anchor) : surface.boxFaces.z;

  ShapeCorner corner;
  corner.art = part <= kBelowCrease ? mix(strip.xy, strip.zw, side) : fitted;
  corner.normal = low && hasGround ? vec3(0.0, 0.0, 1.0) : billboard ? tippedNormal(surface, item.anchor) :
      surface.cardNormal;
  corner.offset = 0.0;
  // Both of a card's planes hold `right`, so only height in the art slides it.
  corner.slide = slideTo(surface, surface.up * corner.art.y, corner.normal, 0.0);
  return corner;
}

// A ray enters a box by the last of its three near planes that it meets. The art is cut at the near upright
// edge, and each strip again where the top begins.
ShapeCorner boxCorner(Item item, Surface surface, uint part, vec4 bounds, bvec2 side) {
  vec3 nearCorner = vec3(0.0, 0.0, 0.5 * item.box.z) - 0.5 * sign(surface.axis) * item.box;
  // The slide to each plane is start + perU * u + perV * v. A face that the art does not see is never the last.
  vec3 inverse = mix(vec3(0.0), 1.0 / surface.axis, surface.boxFaces);
  vec3 start = mix(vec3(-1e30), nearCorner * inverse, surface.boxFaces);
  vec3 perU = -surface.right * inverse;
  vec3 perV = -surface.up * inverse;

  bool twoSides = all(surface.boxFaces.xy);
  float edge = twoSides ? clamp((start.y - start.x) / (perU.x - perU.y), bounds.x, bounds.z) : bounds.z;
  vec2 strip = (part & 1u) == 0u ? vec2(bounds.x, edge) : vec2(edge, bounds.z);
  float u = side.x ? strip.y : strip.x;
  vec3 atU = start + perU * u;

  bool fromAbove = surface.axis.z <= 0.0;
  bool top = part >= 2u;
  float crease = (max(atU.x, atU.y) - atU.z) / (perV.z - (surface.boxFaces.x ? perV.x : perV.y));
  if (!surface.boxFaces.z || !any(surface.boxFaces.xy)) crease = top == fromAbove ? bounds.y : bounds.w;
  vec2 span = top == fromAbove ? vec2(crease, max(crease, bounds.w)) : vec2(min(crease, bounds.y), crease);

  vec3 inMiddle = start + perU * (0.5 * (strip.x + strip.y));
  ShapeCorner corner;
  corner.art = vec2(u, side.y ? span.y : span.x);
  vec3 slides = atU + perV * corner.art.y;
  corner.slide = max(max(slides.x, slides.y), slides.z);
  corner.normal = top ? vec3(0.0, 0.0, 1.0) : inMiddle.x > inMiddle.y ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0);
  corner.offset = dot(corner.normal, nearCorner);
  return corner;
}
