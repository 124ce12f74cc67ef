// Draws the items that sprites and tiles cull. The two share one list of quads and one shader, so any mixture
// of them takes one draw call in each pass, and one more for each run with an effect.
#pragma once

#include "drawables/drawable.hpp"
#include "drawables/quads/art_caster.hpp"
#include "drawables/quads/piece_table.hpp"
#include "drawables/quads/quad_records.hpp"

namespace relief::render {

// With its type deduced, MinGW would put it in different sections from one file to the next, and not link.
inline constexpr std::array<const char*, 1> kQuadOptions{"CROWD"};
inline constexpr std::uint32_t kCrowdOption = 1;  // The batch draws a SubmittedCrowd.
inline constexpr Shader kQuadShader{"drawables/quads/quad", Shader::Kind::Surface, kQuadOptions};

class QuadDrawable final : public Drawable {
 public:
  explicit QuadDrawable(const Setup& setup);
  static void declare(Glsl& glsl);

  // ---- For the sprites, the tiles and the points.

  // The surfaces are those of the scene's art views, as the frame's view sees them or as its shadows do.
  [[nodiscard]] std::span<const Surface> artViews() const { return artViews_; }
  [[nodiscard]] std::span<const Surface> casterArtViews() const { return casterArtViews_; }
  // A mirror turns cards to itself, but other art that follows the view stays as the frame's own view has it.
  // That is then the last of the surfaces.
  [[nodiscard]] const Surface& artViewOf(std::uint32_t artView, Shape shape) const {
    return artView == 0 && shape != Shape::Card && isMirror_ ? artViews_.back() : artViews_[artView];
  }
  [[nodiscard]] const ViewConstants& casterView() const { return casterView_; }
  [[nodiscard]] TableSet& tables() { return tables_; }
  // What is put here in arrange() is drawn first in the opaque pass.
  [[nodiscard]] std::vector<QuadEntry>& entries() { return entries_; }
  // The records of the tile layers follow those of the art views in their table.
  void setTileLayers(std::span<const std::byte> records, int chunkShift);
  // Returns a batch of those entries of the list.
  [[nodiscard]] DrawBatch batchOf(std::size_t first, std::size_t end, EffectId effect = {}) const;

  void listEffect(EffectId effect, VariantSet& variants) const;

  // Adds the caster's quads if the query wants it. endCasters() gives those since its last call a batch.
  void addCaster(const ArtCaster& caster, const CasterQuery& query);
  void addCaster(const CasterQuad& quad, EffectId effect) { castersWith(effect).push_back(quad); }
  void endCasters(std::vector<DrawBatch>& batches);

  void cull(VisibleSet& visible) override;
  void arrange(SortedItems& sorted) override { filtersArt_ = sorted.hasFilteredArt; }
  [[nodiscard]] std::optional<Fingerprint> lookOf(const DrawItem& item) const override;
  void addBatches(const SortedItems& sorted, DrawPass pass, ItemRun run,
                  std::vector<DrawBatch>& batches) override;
  bool followEdits(CasterSurvey& survey) override;
  void upload(GpuStep step, Uploader& uploader) override;
  void listVariants(VariantSet& variants) override;

 private:
  [[nodiscard]] EffectId effectOf(const DrawItem& item) const;
  [[nodiscard]] DrawBatch casterBatchOf(std::size_t first, std::size_t end, EffectId effect = {}) const;
  [[nodiscard]] std::vector<CasterQuad>& castersWith(EffectId effect);
  void makeArtViews(const ViewConstants& view, std::vector<Surface>& surfaces) const;
  void addEntries(ItemRun run, std::size_t index);

  std::vector<Surface> artViews_, casterArtViews_;
  ViewConstants casterView_{};
  std::vector<QuadEntry> entries_;
  std::vector<PackedClip> clips_;  // If a filter has clipped any entry, there is one for each.
  std::vector<glm::uvec4> surfaceRows_;
  std::vector<SortEntry> byEffect_, scratch_;
  int chunkShift_ = 0;
  bool isClipped_ = false, filtersArt_ = false, isMirror_ = false;

  std::vector<CasterQuad> casters_;
  // Those with an effect wait here for endCasters(). A list that is empty is free for another effect.
  std::vector<std::pair<EffectId, std::vector<CasterQuad>>> effectCasters_;
  std::size_t batchedCasters_ = 0;
  std::uint64_t seenEffects_ = 0;

  Table entryTable_{2}, clipTable_{2}, surfaceTable_{4}, casterTable_{4};
  PieceTable pieces_;
  TableSet tables_{}, casterTables_{};
};

// Adds the caster's quads for the query's light, if the query wants it.
void addCasterQuads(const ArtCaster& caster, const CasterQuery& query, std::vector<CasterQuad>& quads);
// Level art at or under the result shades nothing in that shadow draw.
[[nodiscard]] double floorFor(const CasterQuery& query);

}  // namespace relief::render
