#include <relief/core/assert.hpp>

#include "plan/gather.hpp"
#include "plan/square_cards.hpp"

namespace relief::render {
namespace {

[[gnu::noinline]] bool addAnySprite(Gathered& gathered, const SpriteRecord& sprite, const AtlasPiece& piece,
                                    std::uint32_t index) {
  const std::uint8_t passes = passesOf(piece, sprite.color, sprite.additive(), sprite.filtered());
  const Candidate candidate{.kind = ItemKind::Sprite,
                            .index = index,
                            .position = sprite.position,
                            .forward = sprite.forward,
                            .layer = sprite.layer,
                            .drawOrder = sprite.drawOrder,
                            .passes = sprite.hasEffect() ? withEffect(passes) : passes,
                            .piece = sprite.piece(),
                            .artFromTexel = sprite.art.artFromTexel,
                            .filtered = sprite.filtered()};
  return candidate.passes != 0 &&
         gathered.add({.surface = &gathered.artViews[sprite.artView()],
                       .shape = sprite.shape(),
                       .turned = sprite.shape() == Shape::Card,
                       .anchor = candidate.position - gathered.lens.origin,
                       .art = sprite.art.bounds(piece.size, marginTexels(sprite.filtered())),
                       .box = sprite.box},
                      candidate);
}

}  // namespace

void gatherSprites(const SceneData& scene, Gathered& gathered, FramePlan& plan) {
  gathered.artViews.clear();
  plan.artViews.clear();
  for (const ArtFrame& frame : scene.artViews) {
    const bool current = gathered.artViews.empty();
    plan.artViews.push_back(recordOf(
        gathered.artViews.emplace_back(current ? gathered.lens.frame : frame, gathered.lens), current));
  }

  const std::size_t total = scene.sprites.kept().size() + scene.sprites.submitted().size();
  expect(total <= kRefIndexMask, "TooManySprites", "a scene holds fewer than 2^28 sprites");
  plan.ranks.resize(total);
  const std::span<const AtlasPiece> pieces = scene.atlas.pieces();
  const std::size_t before = gathered.items.size();
  const bool squareOn = gathered.artViews.front().squareOn;
  SquareCards squareCards(gathered);
  std::uint32_t count = 0;
  for (const std::span<const SpriteRecord> records : {scene.sprites.kept(), scene.sprites.submitted()}) {
    for (std::size_t i = 0; i < records.size(); ++i) {
      __builtin_prefetch(&ahead(records, i, 2));
      const SpriteRecord& sprite = records[i];
      const std::uint32_t index = count++;
      const AtlasPiece& piece = pieces[sprite.piece()];
      if (!sprite.alive()) continue;
      if (squareOn && sprite.shape() == Shape::Card && !sprite.filtered() && !sprite.hasEffect()) {
        squareCards.add(sprite, piece.size, index, passesOf(piece, sprite.color, sprite.additive(), false));
      } else if (addAnySprite(gathered, sprite, piece, index) && sprite.filtered()) {
        plan.needsFullProgram = true;
      }
    }
  }
  plan.sprites = static_cast<int>(gathered.items.size() - before);
}

}  // namespace relief::render
