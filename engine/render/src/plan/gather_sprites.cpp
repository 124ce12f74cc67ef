#include <relief/core/assert.hpp>

#include "plan/gather.hpp"
#include "plan/square_cards.hpp"

namespace relief::render {
namespace {

// The tile layer that a kept sprite lies just under.
std::optional<TileLayerId> layerOver(const SceneData& scene, std::size_t index) {
  const std::optional<TileLayerId> over = scene.sprites.layerOver(index);
  return over && scene.tiles.layer(*over).settings.layer == scene.sprites.kept()[index].layer ? over
                                                                                              : std::nullopt;
}

[[gnu::noinline]] bool addAnySprite(Gathered& gathered, const SpriteRecord& sprite, const AtlasPiece& piece,
                                    std::uint32_t index, bool isAmongTiles = false) {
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
                            .filtered = sprite.filtered(),
                            .isAmongTiles = isAmongTiles};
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

void prepareSprites(const SceneData& scene, Gathered& gathered, FramePlan& plan) {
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
  plan.sprites = 0;

  gathered.spritesAmongTiles.clear();
  gathered.facesAmongTiles.clear();
  gathered.firstFaceUnder.clear();
  for (std::size_t i = 0; scene.sprites.hasAnyUnderTiles() && i < scene.sprites.kept().size(); ++i) {
    if (!scene.sprites.kept()[i].alive()) continue;
    if (const auto over = layerOver(scene, i))
      gathered.spritesAmongTiles.push_back({static_cast<std::uint64_t>(*over), i});
  }
  radixSort(gathered.spritesAmongTiles, gathered.scratch);
}

void gatherSpritesUnder(TileLayerId layer, const SceneData& scene, Gathered& gathered, FramePlan& plan) {
  gathered.firstFaceUnder.push_back(gathered.facesAmongTiles.size());
  for (const SortEntry& entry : std::ranges::equal_range(
           gathered.spritesAmongTiles, static_cast<std::uint64_t>(layer), {}, &SortEntry::key)) {
    const SpriteRecord& sprite = scene.sprites.kept()[entry.value];
    if (!addAnySprite(gathered, sprite, scene.atlas.pieces()[sprite.piece()], indexOf(entry), true)) continue;
    ++plan.sprites;
    plan.needsFullProgram = plan.needsFullProgram || sprite.filtered();
  }
}

void gatherSprites(const SceneData& scene, Gathered& gathered, FramePlan& plan) {
  const std::size_t mayBeAmongTiles = gathered.spritesAmongTiles.empty() ? 0 : scene.sprites.kept().size();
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
      if (!sprite.alive() || (index < mayBeAmongTiles && layerOver(scene, index))) continue;
      if (squareOn && sprite.shape() == Shape::Card && !sprite.filtered() && !sprite.hasEffect()) {
        squareCards.add(sprite, piece.size, index, passesOf(piece, sprite.color, sprite.additive(), false));
      } else if (addAnySprite(gathered, sprite, piece, index) && sprite.filtered()) {
        plan.needsFullProgram = true;
      }
    }
  }
  plan.sprites += static_cast<int>(gathered.items.size() - before);
}

}  // namespace relief::render
