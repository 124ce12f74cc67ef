// Tells a quad's pixels where they are in the world and how they take light.
#include "assets/atlas.glsl"
#include "drawables/quads/shape.glsl"
#include "lighting/lighting_flags.glsl"

// The thing that a strip was cut from is taken to reach this far. Its other strips would shade it in bands.
const float kStripSpread = 3.0;

// Stands the card up as Stance in drawables/quads/art_caster.cpp does for its shadow.
void standCard(Item item, Surface surface, Piece piece, vec2 art) {
  vec4 rect = artRectOf(item, vec4(0.0, 0.0, piece.size));
  float bottom = surface.boxFaces.z ? clamp(0.0, rect.y, rect.w) : rect.y;
  float spine = rect.x < 0.0 && rect.z > 0.0 ? 0.0 : 0.5 * (rect.x + rect.z);
  vec3 heights = vec3(art.y, rect.w, bottom) * surface.standPerArt;
  float disc = heights.z + min(kDiscHeight, 0.25 * (heights.y - heights.z));
  vStanding = item.anchor + surface.right * art.x + vec3(0.0, 0.0, heights.x);
  vOwn = vec4(normalize(surface.right.xy), surface.boxFaces.z ? item.anchor.z : -1e30,
              item.isTile && piece.isStrip ? kStripSpread : 0.0);
  vToOwn = vec3((spine - art.x) * length(surface.right), heights.y - heights.x, disc - heights.x);
}

// `point` is where the corner is drawn. For a billboard that is only somewhere on its view ray.
void describeLight(Item item, Surface surface, Piece piece, ShapeCorner corner, vec3 point, bool billboard) {
  // Feet that lie on the ground are lit as the rest of their card is, but what is left there of a flat stays one.
  bool isCard = item.shape == kCard && !(item.liesAsFlat && corner.normal.z == 1.0);
  vec3 normal = !isCard ? corner.normal : billboard ? tippedNormal(surface, item.anchor) : surface.cardNormal;
  normal = dot(normal, surface.axis) > 0.0 ? -normal : normal;
  float share = billboard ? dot(corner.normal, point) / dot(corner.normal, item.anchor) : 1.0;
  vPosition = vec4(point, share > 0.05 ? share : 1.0);
  vNormal = normal;
  vLighting = vec4(lightingOf(item.additive ? kUnlit | (item.lightFlags & kCutsAway) : item.lightFlags), isCard);
  if (WITH_PBR) vLighting.x = withPbr(vLighting.x, piece.pbr != 0u ? piece.pbr : item.pbr);

  // A box's side that faces away from the sun is painted dark already, so it looks past the box's far side.
  vStanding = point;
  vOwn = vec4(item.shape == kBox ? -normal.xy : vec2(0.0), -1e30, 0.0);
  vToOwn = vec3(dot(abs(normal.xy), item.box.xy), item.anchor.z + item.box.z - point.z, 0.0);
  if (isCard) standCard(item, surface, piece, corner.art);

#ifdef MAPS
  // A map turns and flips with its art. Its green is up the image, against the texels' rows.
  vec3 right = normalize(surface.right - normal * dot(surface.right, normal));
  vec3 up = cross(normal, right) * -sign(dot(cross(surface.right, surface.up), surface.axis));
  vMapRight = vec4(mat2x3(right, up) * normalize(item.artFromTexel[0]), piece.hasMaps.x);
  vMapUp = vec4(mat2x3(right, up) * -normalize(item.artFromTexel[1]), piece.hasMaps.y);
#endif
}
