// One corner of one quad of a sprite or tile.
#include "atlas.glsl"
#include "color.glsl"
#include "depth.glsl"
#include "quad_lattice.glsl"
#include "shape.glsl"
#include "sprite_item.glsl"
#include "tile_item.glsl"
#ifdef SHADES
#include "quad_light.glsl"
#endif

const uint kTileKind = 1u;
const uint kPaintedQuad = 0x80000000u;

// The rectangle of art that a rectangle of pixels shows, where the art is square to the screen.
vec4 artUnder(vec4 pixels, Item item, Surface surface) {
  vec2 scale = vec2(dot(frame.rowX.xyz, surface.right), dot(frame.rowY.xyz, surface.up));
  vec4 art = (pixels - toPixels(vec4(item.anchor, 1.0)).xyxy) / scale.xyxy;
  return vec4(min(art.xy, art.zw), max(art.xy, art.zw));
}

// How far art must move for its anchor to lie on a corner of the pixels. The twin of the bias is in view/lens.hpp.
vec2 snapOf(Item item, Surface surface) {
  const float kSnapBias = 0.0137;
  vec2 pixel = toPixels(vec4(item.anchor, 1.0)).xy;
  mat2 pixelFromArt = mat2(toPixels(vec4(surface.right, 0.0)).xy, toPixels(vec4(surface.up, 0.0)).xy);
  return inverse(pixelFromArt) * (floor(pixel + 0.5 + kSnapBias) - pixel);
}

void placeArt(int quad) {
  int at = quad * frame.wordsPerQuad;
  uint ref = quadRefs(at);
  int index = int(ref & 0x0fffffffu);
  int part = int((ref >> 28) & 3u);
  int cornerNumber = gl_VertexID & 3;

  Item item;
  vec2 latticeArt;
  if ((ref >> 30) == kTileKind) {
    item = loadTile(index, latticeArt);
  } else {
    item = loadSprite(index);
    latticeArt = item.artOrigin;
  }
  Surface surface = loadSurface(item.surfaceAt);
  if (frame.snapsSprites != 0.0 && !item.isTile && surface.faceOn) latticeArt = item.artOrigin += snapOf(item, surface);
  bool turned = surface.turnsCards && item.shape == kCard;
  if (turned) {
    // It faces the viewer from its own place, so it shares no lattice.
    item.latticeOrigin = item.anchor;
    item.latticeShift = vec2(0.0);
    latticeArt = item.artOrigin;
  }
  vec4 tint = unpackUnorm4x8(item.color);
  bool allSoft = item.additive || tint.a < 1.0;
#ifdef SHOW_MARK
  allSoft = true;
#endif
  Piece piece = loadPiece(item.piece, cornerNumber, allSoft || (item.filtered && !item.crispEdges), item.filtered);

  vec4 bounds = artRectOf(item, piece.bounds);
  bvec2 side = bvec2(cornerNumber == 1 || cornerNumber == 2, cornerNumber >= 2);
  vec2 fitted = item.artOrigin + item.artFromTexel * piece.corner;
  uint cropHigh = frame.wordsPerQuad > 1 ? quadRefs(at + 2) : 0u;
  if (cropHigh != 0u) {
    uint cropLow = quadRefs(at + 1);
    allSoft = allSoft || cropLow >= kPaintedQuad;
    bounds = artUnder(vec4(unsignedPair(cropLow & ~kPaintedQuad), unsignedPair(cropHigh)), item, surface);
    fitted = mix(bounds.xy, bounds.zw, side);
  }
  ShapeCorner corner;
  if (item.shape == kBox) {
    corner = boxCorner(item, surface, part, bounds, side);
  } else {
    corner = planarCorner(item, surface, part, fitted, bounds, side);
  }

  // Under perspective a turned card is drawn square to the view, unsquashed, and only takes its planes' depth.
  vec3 point = item.anchor + inArtPlane(surface, corner.art);
  if (!(turned && underPerspective())) point += surface.axis * corner.slide;
  vec3 pixel = toPixels(vec4(point, 1.0));
  float rank = corner.rank + dot(item.shingle.xy, vec2(corner.art.x, min(corner.art.y, item.shingle.z)));
#if defined(TRANSLUCENT) && !defined(SHOW_MARK)
  rank -= 0.5;  // behind its own solid texels, which then fail the depth test before they are shaded
#endif
  // Tiles are ranked away from the viewer. In a steep view that moves a card further than the ground, which would
  // then cover its feet.
  if (rank < 0.0 && item.shape == kCard && !underPerspective())
    rank *= clamp(rankDistance(vec3(0.0, 0.0, 1.0)) / rankDistance(corner.normal), 0.25, 1.0);
  float z = clipDepth(point, pixel.z, corner.normal, dot(corner.normal, item.anchor) + corner.offset, item.forward,
                      length(item.anchor), rank, item.layerSlot);
  placeVertex(point, pixel, z);
#ifndef FULL
  vPixel = pixel.xy;
#endif
#ifdef SHADES
  describeLight(item, surface, piece, corner, point, turned && underPerspective());
#endif

  vec3 stepX = inArtPlane(surface, item.artFromTexel[0] * item.latticeSign.x);
  vec3 stepY = inArtPlane(surface, item.artFromTexel[1] * item.latticeSign.y);
  vec3 origin = item.latticeOrigin + inArtPlane(surface, latticeArt);
  if (!turned && !surface.faceOn) {
    stepX += surface.axis * slideTo(surface, stepX, corner.normal, 0.0);
    stepY += surface.axis * slideTo(surface, stepY, corner.normal, 0.0);
    origin += surface.axis * slideTo(surface, origin - item.anchor, corner.normal, corner.offset);
  }
  setLattice(stepX, stepY, origin);
  vOrigin.zw = item.latticeSign;
  vAtlas = vec4(piece.position + item.latticeShift + 0.5 * item.latticeSign, piece.page, allSoft ? 2.0 : 0.999);
  vClamp = readLimits(piece, item.filtered);
  vTint = vec4(frame.linear != 0.0 ? linearFromSrgb(tint.rgb) : tint.rgb, item.additive ? -tint.a : tint.a);
#ifdef SHOW_PICK
  vTint.rg = codeOf(ref >> 30, uint(index));
#endif
#ifdef FULL
  vDivisor.w = item.filtered ? (item.crispEdges ? 2.0 : 1.0) : 0.0;
#endif
}
