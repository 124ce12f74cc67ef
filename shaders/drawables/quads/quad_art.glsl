// Places one corner of one quad of a sprite or tile.
#include "assets/atlas.glsl"
#include "assets/effect_inputs.glsl"
#include "common/color.glsl"
#include "drawables/quads/quad_lattice.glsl"
#include "drawables/quads/shape.glsl"
#include "drawables/sprites/sprite_item.glsl"
#include "drawables/tiles/tile_item.glsl"
#include "lighting/lighting_flags.glsl"
#include "order/depth.glsl"
#ifdef SHADES
#include "drawables/quads/quad_light.glsl"
#endif
#ifdef NO_SAMPLE_MASKS
#include "drawables/quads/quad_margin.glsl"
#endif
#ifdef OCCLUSION_CLIPPING
#include "drawables/quads/quad_clip.glsl"
#endif

// Returns how far art must move for its anchor to lie on a corner of the pixels.
vec2 snapOf(Item item, Surface surface) {
  vec2 pixel = toPixels(vec4(item.anchor, 1.0)).xy;
  mat2 pixelFromArt = mat2(toPixels(vec4(surface.right, 0.0)).xy, toPixels(vec4(surface.up, 0.0)).xy);
  return inverse(pixelFromArt) * (floor(pixel + 0.5 + kSnapBias) - pixel);
}

// `entry` is a QuadEntry of drawables/quads/quad_records.hpp.
float clipDepthOf(uvec2 entry, Item item, ShapeCorner corner, vec3 point, float w) {
  if ((entry.x & kOwnDepth) != 0u) return uintBitsToFloat(entry.y);
  float bias = 0.5 * float(int(entry.y) >> kBiasShift) + item.bias +
               dot(item.shingle.xy, vec2(corner.art.x, min(corner.art.y, item.shingle.z)));
  // Tiles are biased away from the viewer. In a steep view that can move a card further than the ground, which would
  // then cover its feet.
  if (bias < 0.0 && item.shape == kCard && !underPerspective())
    bias *= clamp(biasDistance(vec3(0.0, 0.0, 1.0)) / biasDistance(corner.normal), 0.25, 1.0);
  return clipDepth(point, w, corner.normal, dot(corner.normal, item.anchor) + corner.offset, item.forward,
                   length(item.anchor), bias, unsignedPair(entry.y).x);
}

// Returns the shift that the effect gives to the point (u, v, 1) of the art, on the plane of this quad.
mat3 shearOf(Item item, Surface surface, Piece piece, ShapeCorner corner) {
#ifdef RELIEF_MOVES
  mat2x3 plane = mat2x3(surface.right, surface.up);
  for (int i = 0; i < 2; ++i) plane[i] += surface.axis * slideTo(surface, plane[i], corner.normal, 0.0);
  mat2 sides = item.artFromTexel * mat2(piece.size.x, 0.0, 0.0, piece.size.y);
  vec3 first = item.anchor + plane * item.artOrigin + surface.axis * slideTo(surface, vec3(0.0), corner.normal, corner.offset);
  // A card counts as standing upright, as it does for its shadow.
  if (item.shape == kCard && !item.liesAsFlat && (corner.normal.z != 1.0 || !any(surface.boxFaces.xy))) {
    plane[1] = vec3(0.0, 0.0, surface.standPerArt);
    first = item.anchor + plane * item.artOrigin;
  }
  mat3 shear = effectShear(frame.originHigh, first, plane * sides, corner.normal, item.anchor, vec2(0.0), mat2(1.0));
  mat2x3 perArt = mat2x3(shear[1], shear[2]) * inverse(sides);
  return mat3(perArt[0], perArt[1], shear[0] - perArt * item.artOrigin);
#else
  return mat3(0.0);
#endif
}

// Tells the pixels where the art's texels lie. `latticeArt` is where the lattice starts in the art.
void describeLattice(Item item, Surface surface, ShapeCorner corner, vec2 latticeArt, bool turned, mat3 shear) {
  vec3 stepX = inArtPlane(surface, item.artFromTexel[0] * item.latticeSign.x);
  vec3 stepY = inArtPlane(surface, item.artFromTexel[1] * item.latticeSign.y);
  vec3 origin = item.latticeOrigin + inArtPlane(surface, latticeArt);
  if (!turned && !surface.faceOn) {
    stepX += surface.axis * slideTo(surface, stepX, corner.normal, 0.0);
    stepY += surface.axis * slideTo(surface, stepY, corner.normal, 0.0);
    origin += surface.axis * slideTo(surface, origin - item.anchor, corner.normal, corner.offset);
  }
#ifdef RELIEF_MOVES
  vec2 originArt = item.artOrigin + item.artFromTexel * item.latticeShift;
  stepX += shear * vec3(item.artFromTexel[0] * item.latticeSign.x, 0.0);
  stepY += shear * vec3(item.artFromTexel[1] * item.latticeSign.y, 0.0);
  origin += shear * vec3(originArt, 1.0);
#endif
  setLattice(stepX, stepY, origin);
  vOrigin.zw = item.latticeSign;
}

// `quad` is its place in the frame's list, and `entry` is what stands there.
void placeArt(int quad, uvec2 entry) {
  int index = int(entry.x & kIndexMask);
  uint part = (entry.x >> kPartShift) & 3u;
  int cornerNumber = gl_VertexID & 3;

  Item item;
  vec2 latticeArt;
  if ((entry.x & kTileQuad) != 0u) {
    item = loadTile(index, latticeArt);
  } else {
    item = loadSprite(index);
    latticeArt = item.artOrigin;
  }
  Surface surface = loadSurface(item.surfaceRow);
  if (frame.snapsSprites != 0.0 && !item.isTile && surface.faceOn) latticeArt = item.artOrigin += snapOf(item, surface);
  bool turned = surface.turnsCards && item.shape == kCard;
  if (turned) {
    // It faces the viewer from its own place, so it shares no lattice.
    item.latticeOrigin = item.anchor;
    item.latticeShift = vec2(0.0);
    latticeArt = item.artOrigin;
  }
  bool allTexels = item.additive || item.color.a < 1.0 || WITH_MARK ||
                   ((entry.x & kOwnDepth) == 0u && (entry.y & kAllTexels) != 0u);
  Piece piece = loadPiece(item.piece, cornerNumber, allTexels || (item.filtered && !item.crispEdges), item.filtered);

  vec4 bounds = artRectOf(item, piece.bounds);
  bvec2 side = bvec2(cornerNumber == 1 || cornerNumber == 2, cornerNumber >= 2);
  vec2 fitted = item.artOrigin + item.artFromTexel * piece.corner;
#ifdef NO_SAMPLE_MASKS
  if (WITH_MSAA) {
    vec4 widened = piece.bounds + sampleMarginOf(item, surface).xyxy * vec4(-1.0, -1.0, 1.0, 1.0);
    bounds = artRectOf(item, widened);
    fitted = item.artOrigin + item.artFromTexel * mix(widened.xy, widened.zw, side);
  }
#endif
#ifdef OCCLUSION_CLIPPING
  if (findClip(quad, item, surface, bounds)) fitted = mix(bounds.xy, bounds.zw, side);
#endif
  ShapeCorner corner;
  if (item.shape == kBox) {
    corner = boxCorner(item, surface, part, bounds, side);
  } else {
    corner = planarCorner(item, surface, part, fitted, bounds, side);
  }

  // Under perspective a turned card is drawn square to the view, unsquashed, and only takes its planes' depth.
  bool billboard = turned && underPerspective();
  vec3 point = item.anchor + inArtPlane(surface, corner.art);
  if (!billboard) point += surface.axis * corner.slide;
  mat3 shear = shearOf(item, surface, piece, corner);
  ShapeCorner moved = corner;
#ifdef RELIEF_MOVES
  vec3 shift = shear * vec3(corner.art, 1.0);
  point += shift;
  moved.offset += dot(corner.normal, shift);
#endif
  vec3 pixel = toPixels(vec4(point, 1.0));
  placeVertex(point, pixel, clipDepthOf(entry, item, moved, point, pixel.z));
  if (item.shape == kCard && !item.liesAsFlat) clipAsStanding(item.anchor.z + corner.art.y * surface.standPerArt);
#ifdef SHADES
  describeLight(item, surface, piece, corner, point, billboard);
#ifdef RELIEF_MOVES
  if (item.shape == kCard) {
    vStanding += shift;
    if (vOwn.w == 0.0) vOwn.w = -length(shear[1].xy) * (bounds.w - bounds.y);
  }
#endif
#endif

  describeLattice(item, surface, corner, latticeArt, turned, shear);
  vAtlas = vec4(piece.position + item.latticeShift + 0.5 * item.latticeSign, piece.page, allTexels ? 2.0 : 0.999);
#ifdef NO_SAMPLE_MASKS
  if (item.isTile || item.shape != kCard) vAtlas.z += 0.25;  // It may meet its neighbours. The page is rounded.
#endif
  vClamp = readLimits(piece, item.filtered);
  vTint = vec4(frame.linear != 0.0 ? linearFromSrgb(item.color.rgb) : item.color.rgb,
               item.additive ? -item.color.a : item.color.a);
  if (WITH_PICK) vTint.rg = pickCodeOf(item.isTile ? kTilesDrawable : kSpritesDrawable, uint(index));
#ifdef FULL
  setFilter(item.filtered, item.crispEdges, piece.mipmaps);
#else
  vPixel = pixel.xy;
#endif
}
