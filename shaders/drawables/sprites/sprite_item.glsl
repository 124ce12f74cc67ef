// Reads a SpriteRecord of drawables/sprites/sprite_store.hpp.
#include "drawables/quads/item.glsl"
#include "generated/sprites.glsl"

TABLE(table1, uvec4, spriteRows)
READ_SpriteRecord(loadSpriteRecord, spriteRows)
READ_SpriteInstance(loadSpriteInstance, spriteRows)

// A submitted sprite is an instance, which has a position and shares the rest of a record.
SpriteRecord spriteAt(int index) {
  int submitted = index - keptSprites();
  SpriteInstance instance =
      loadSpriteInstance(submitted < 0 ? 0 : firstSpriteInstanceRow() + submitted * kSpriteInstanceRows);
  SpriteRecord sprite =
      loadSpriteRecord((submitted < 0 ? index : keptSprites() + int(instance.record)) * kSpriteRecordRows);
  sprite.position = submitted < 0 ? sprite.position : instance.position;
  return sprite;
}

Item loadSprite(int index) {
  SpriteRecord sprite = spriteAt(index);
  Item item;
  precise vec3 anchor = (sprite.position - frame.originHigh) - frame.originLow;
  item.anchor = anchor;
  item.isTile = false;
  item.shape = (sprite.bits >> kShapeShift) & 3u;
  item.liesAsFlat = false;
  item.box = sprite.box;
  item.surfaceRow = int(sprite.bits >> kArtViewShift) * kSurfaceRecordRows;
  // See QuadDrawable::artViewOf.
  if (WITH_MIRROR && item.surfaceRow == 0 && item.shape != kCard) item.surfaceRow = firstTileLayerRow() - kSurfaceRecordRows;
  item.piece = sprite.bits & kPieceMask;
  item.artFromTexel = mat2(sprite.artFromTexel);
  item.artOrigin = sprite.origin;
  item.color = sprite.color;
  item.lightFlags = sprite.flags;
  item.pbr = 0u;
  item.additive = (sprite.bits & kAdditiveSprite) != 0u;
  item.filtered = (sprite.bits & kFilteredSprite) != 0u;
  item.crispEdges = false;
  item.forward = sprite.forward;
  item.bias = 0.0;
  item.shingle = vec3(0.0);
  item.latticeOrigin = item.anchor;
  item.latticeSign = vec2(1.0);
  item.latticeShift = vec2(0.0);
  return item;
}
