#include <relief/core/assert.hpp>

#include "plan/gather.hpp"

namespace relief::render {

void gatherSprites(const SceneData& scene, Gathered& gathered, FramePlan& plan) {
  const Lens& lens = gathered.lens;
  gathered.artViews.clear();
  plan.artViews.clear();
  for (const ArtFrame& frame : scene.artViews) {
    const bool current = gathered.artViews.empty();
    plan.artViews.push_back(
        recordOf(gathered.artViews.emplace_back(current ? lens.frame : frame, lens), current));
  }

  const std::size_t total = scene.sprites.kept().size() + scene.sprites.submitted().size();
  expect(total <= kRefIndexMask, "TooManySprites", "a scene holds fewer than 2^28 sprites");
  plan.ranks.resize(total);
  const std::span<const AtlasPiece> pieces = scene.atlas.pieces();
  const std::size_t before = gathered.items.size();
  std::uint32_t index = 0;
  bool anyFiltered = false;
  for (const std::span<const SpriteRecord> records : {scene.sprites.kept(), scene.sprites.submitted()}) {
    for (const SpriteRecord& sprite : records) {
      const AtlasPiece& piece = pieces[sprite.piece()];
      const Candidate candidate{.kind = ItemKind::Sprite,
                                .index = index++,
                                .position = sprite.position,
                                .forward = sprite.forward,
                                .layer = sprite.layer,
                                .drawOrder = sprite.drawOrder,
                                .passes = passesOf(piece, sprite.color, sprite.additive(), sprite.filtered()),
                                .piece = sprite.piece(),
                                .artFromTexel = sprite.art.artFromTexel,
                                .filtered = sprite.filtered()};
      if (!sprite.alive || candidate.passes == 0) continue;
      const Placed placed{.surface = &gathered.artViews[sprite.artView()],
                          .shape = sprite.shape(),
                          .turned = sprite.shape() == Shape::Card,
                          .anchor = candidate.position - lens.origin,
                          .art = sprite.art.bounds(piece.size, marginTexels(sprite.filtered())),
                          .box = sprite.box};
      if (gathered.add(placed, candidate)) anyFiltered = anyFiltered || sprite.filtered();
    }
  }
  plan.sprites = static_cast<int>(gathered.items.size() - before);
  plan.needsFullProgram = plan.needsFullProgram || anyFiltered;
}

}  // namespace relief::render
