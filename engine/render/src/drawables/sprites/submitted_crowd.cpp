#include "drawables/sprites/submitted_crowd.hpp"

#include "drawables/sprites/card_levels.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {

bool SubmittedCrowd::maySuit(const SceneData& scene, const ViewConstants& view) {
  return view.limits.placesCrowds && scene.sprites.submitted().size() >= kFewest && !scene.isShaded() &&
         scene.highlights.empty();
}

bool SubmittedCrowd::take(const SceneData& scene, const Surface& surface, VisibleSet& visible) {
  const SpriteStore& store = scene.sprites;
  const std::span<const SpriteInstance> sprites = store.submitted();
  layer_ = store.submittedRecords().front().layer;
  ArtRect allArt{};
  for (const SpriteRecord& record : store.submittedRecords()) {
    if (!record.isPlainCard() || record.layer != layer_ || record.forward != 0) return false;
    const ArtRect art = record.art.bounds(scene.atlas.piece(record.piece()).size, 0);
    if (!std::isfinite(glm::distance(art.low, art.high))) return false;
    if (hasSkirt(art.low.y, art.high.y, skirtShareOf(surface, visible))) return false;
    allArt = {glm::min(allArt.low, art.low), glm::max(allArt.high, art.high)};
  }
  const CardSample sample(visible.view, sprites.size(), 64,
                          [&](std::size_t i) { return &sprites[i].position; });
  if (3 * sample.inView < 2 * sprites.size()) return false;

  constexpr double kFarthest = kFarthestCardLevel / kLevelsPerUnit;  // The shader counts levels in 32 bits.
  const Bounds positions = boundsOfCards(sprites);
  if (reachOf(positions, glm::dvec3(0)) > kFarthest ||
      !sample.widenDepths(positions, shapeRadius(surface, allArt, 0), visible))
    return false;
  visible.layers.push_back(layer_);
  visible.hasUnbiasedCards = true;
  count_ = sprites.size();
  lastIndex_ = static_cast<std::uint32_t>(store.size() - 1);
  return true;
}

DrawBatch SubmittedCrowd::batchOf(const SortedItems& sorted, QuadDrawable& quads) {
  const CardDepths depths(sorted);
  const QuadEntry last = CardDepthRule{depths.atMiddle(layer_), 0, 0}.entryOf(lastIndex_, 0);
  rule_ = {glm::uvec2(last.ref, last.depth),
           glm::uvec2(static_cast<std::uint32_t>(depths.middle - levelAt(0)),
                      glm::floatBitsToUint(depths.perLevel))};
  tables_ = quads.tables();
  tables_[kQuadListSlot] = &ruleTable_;
  DrawBatch batch = quads.batchOf(0, count_);
  batch.tables = &tables_;
  batch.options = kCrowdOption;
  return batch;
}

}  // namespace relief::render
