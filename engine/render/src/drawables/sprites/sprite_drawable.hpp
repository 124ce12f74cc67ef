// Sprites, kept and submitted. The QuadDrawable draws their items, or for some the ArtMeshDrawable.
#pragma once

#include "drawables/art_meshes/art_shaper.hpp"
#include "drawables/sprites/resident_cards.hpp"
#include "drawables/sprites/unsorted_cards.hpp"

namespace relief::render {

class SpriteDrawable final : public Drawable {
 public:
  explicit SpriteDrawable(const Setup& setup);
  static void declare(Glsl& glsl);

  // Adds the sprites that were put under the tile layers in those slots, as part of their underlay. The tiles
  // call this before each layer, so that the stable sort leaves both in the order of painting.
  void cullUnder(std::span<const std::uint32_t> layers, std::uint32_t underlay, VisibleSet& visible);

  void cull(VisibleSet& visible) override;
  void arrange(SortedItems& sorted) override;
  void addBatches(const SortedItems& sorted, DrawPass pass, ItemRun run,
                  std::vector<DrawBatch>& batches) override;
  void nameItems(const SortedItems& sorted, std::vector<NamedItem>& named) const override;
  bool followEdits(CasterSurvey& survey) override;
  void measureKept(CasterSurvey& survey) override;
  void measureSubmitted(CasterSurvey& survey) override;
  void addCasters(const CasterQuery& query, std::vector<DrawBatch>& batches) override;
  void upload(GpuStep step, Uploader& uploader) override;
  [[nodiscard]] Pick pick(std::uint32_t index) const override { return {store_.thingOf(index)}; }
  void listVariants(VariantSet& variants) override;
  void count(FrameStats& stats) const override;

 private:
  [[nodiscard]] bool isComputed() const { return kMayCompute && isComputed_; }
  void findKeptInView(const VisibleSet& visible);
  void addItem(std::uint32_t index, std::optional<std::uint32_t> underlay, VisibleSet& visible);
  // This is for a sprite that is no art mesh, and any thread may call it. It returns whether it is in view.
  bool addQuad(std::uint32_t index, const SpriteRecord& sprite, std::optional<std::uint32_t> underlay,
               VisibleSet& visible) const;
  // Adds the items of those sprites in their order, and shares a long list among the job threads.
  void addItems(std::span<const std::uint32_t> indices, VisibleSet& visible);
  [[nodiscard]] bool isMaskedOut(std::uint32_t index, const VisibleSet& visible) const;
  [[nodiscard]] ShapedArt shapedArtOf(std::size_t index, std::span<const Surface> artViews) const;
  [[nodiscard]] Bounds roughBoundsOf(const SpriteChange& change) const;
  [[nodiscard]] EffectId effectOf(std::size_t index, const SpriteRecord& sprite) const {
    return sprite.hasEffect() ? store_.effectOf(index) : EffectId::None;
  }
  [[nodiscard]] ArtCaster casterOf(const SpriteRecord& sprite) const;
  [[nodiscard]] ArtCaster casterOf(const SpriteRecord& sprite, glm::vec2 size) const;
  [[nodiscard]] static Bounds measure(const ArtCaster& caster, CasterSurvey& survey);
  static Bounds addKept(const SpriteRecord& sprite, const ArtCaster& caster, CasterSurvey& survey);

  const SpriteStore& store_;
  QuadDrawable& quads_;
  ArtShaper shaper_;
  UnsortedCards unsorted_;
  SubmittedCrowd crowd_;
  ResidentCards resident_;
  bool isComputed_ = false;
  struct alignas(64) Share {
    VisibleSet visible;
    std::span<const std::uint32_t> left;  // Its thread stopped at an art mesh, which is the first of these.
    int inView = 0;
  };
  std::vector<Share> shares_;
  std::vector<std::uint64_t> marks_;
  std::vector<std::uint32_t> found_, others_;
  std::vector<std::uint32_t> foundCasters_;  // A query for scenery may come while `found_` is in use.
  // Each has the slot of the layer over it for its key. Its value is its place among ties, over its index.
  std::vector<SortEntry> underTiles_;
  std::vector<SortEntry> ties_, scratch_;
  int inView_ = 0;

  // These kept records have an effect that shapes their shadow. The list is of those revisions.
  std::vector<std::uint32_t> shaped_;
  std::pair<std::uint64_t, std::uint64_t> shapedAt_;

  std::uint64_t seenEdits_ = 0, sentRevision_ = 0;
  Table records_{4};
};

}  // namespace relief::render
