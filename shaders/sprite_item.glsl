// Reads SpriteRecord of scene/sprite_store.hpp and SpriteRanks of plan/frame_plan.hpp.
#include "item.glsl"

Item loadSprite(int index) {
  uvec4 head = spriteRecords(index * 4);
  uvec4 tail = spriteRecords(index * 4 + 2);
  uvec2 ranks = spriteRanks(index);

  Item item;
  item.anchor = (uintBitsToFloat(head.xyz) - frame.originHigh.xyz) - frame.originLow.xyz;
  item.isTile = false;
  item.shape = (head.w >> 20) & 3u;
  item.liesAsFlat = false;
  item.box = uintBitsToFloat(spriteRecords(index * 4 + 3).xyz);
  item.surfaceAt = int(head.w >> 24) * 4;
  item.piece = head.w & 0xfffffu;
  item.artFromTexel = mat2(uintBitsToFloat(spriteRecords(index * 4 + 1)));
  item.artOrigin = uintBitsToFloat(tail.xy);
  item.color = tail.z;
  item.lightFlags = spriteRecords(index * 4 + 3).w >> 24;
  item.additive = (head.w & (1u << 22)) != 0u;
  item.filtered = (head.w & (1u << 23)) != 0u;
  item.crispEdges = false;
  item.forward = uintBitsToFloat(tail.w);
  item.layerSlot = unsignedPair(ranks.y).y;
  item.ranks = vec3(signedPair(ranks.x), signedPair(ranks.y).x);
  item.shingle = vec3(0.0);
  item.latticeOrigin = item.anchor;
  item.latticeSign = vec2(1.0);
  item.latticeShift = vec2(0.0);
  return item;
}
