// Culls one kept card. See drawables/sprites/resident_cards.hpp.
#include "drawables/quads/computed_quads.glsl"
#include "generated/sprites.glsl"

SHARED_TABLE(table8, uvec4, viewRows)
SHARED_TABLE(table9, uvec4, cardRows)
READ_CardView(loadCardView, viewRows)
READ_Card(loadCard, cardRows)

void main() {
  if (threadNumber() >= arguments.x) return;
  uint index = arguments.x - 1u - threadNumber();  // Of two cards in one plane, the first to be drawn shows.
  CardView view = loadCardView(0);
  Card card = loadCard(int(index) * kCardRows);
  bool isOwn = card.layer < kFirstLayerless;

  uint plane = (card.level >> kPlaneShift) % kPlaneCount;
  bool isTaken = ((viewRows(kCardViewRows + int(plane >> 7))[(plane >> 5) & 3u] >> (plane & 31u)) & 1u) != 0u;
  vec4 position = vec4(card.position - view.origin, 1.0);
  vec2 pixel = vec2(dot(view.rowX, position), dot(view.rowY, position));

  float atMiddle = uintBitsToFloat(viewRows(kCardViewRows + int(kPlaneCount >> 7) + int(isOwn ? card.layer : 0u)).x);
  precise float fromMiddle = float(int(card.level - view.middleLevel)) * view.perLevel;
  precise float depth = atMiddle + fromMiddle;
  listQuad(isOwn && !isTaken && isWithin(pixel, view.limits),
           uvec2(kOwnDepth | (kWholePart << kPartShift) | index, floatBitsToUint(depth)),
           fromMiddle * view.keysPerDepth + 0.5 * float(kCulledQuad));
}
