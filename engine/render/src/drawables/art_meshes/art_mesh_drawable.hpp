// Draws the art that a quad cannot: depth art, ramps, art for several yaws, sprite meshes and ribbons. The
// sprites, the tiles and the bends cull them, and hand them over as triangles.
#pragma once

#include "drawables/art_meshes/art_records.hpp"
#include "drawables/art_meshes/depth_mesh.hpp"
#include "drawables/quads/quad_drawable.hpp"
#include "drawables/quads/quad_items.hpp"
#include "scene/effect_traits.hpp"
#include "scene/light_flags.hpp"

namespace relief::render {

// All of a thing but its geometry and its image.
struct ArtFinish {
  // `look` is a Sprite or a Ribbon.
  template <class Look>
  [[nodiscard]] static ArtFinish of(const Look& look, const Thing& thing, const EffectTraitTable& effects) {
    return {.color = look.color,
            .lightFlags = lightFlagsOf(look),
            .additive = look.blend == Blend::Add,
            .filtered = look.sampling == Sampling::Filtered,
            .effect = effects.ifActive(look.effect),
            .layer = look.layer,
            .tie = tieKey(look.drawOrder, TieClass::Sprite),
            .pick = {thing},
            .traits = effects[look.effect]};
  }

  [[nodiscard]] Texels texelsOf(const AtlasPiece& piece) const {
    const Color tint = hasFadedCorners && color.a == 255 ? Color{0, 0, 0, 1} : color;
    return Texels::of(piece, tint, additive, filtered, traits);
  }
  [[nodiscard]] bool casts() const { return (lightFlags & kCastsShadows) != 0 && !additive && color.a > 0; }
  [[nodiscard]] CasterLook casterLook() const {
    return {color, traits.shapesShadow ? effect : EffectId::None, true,
            (lightFlags & kLightingBits) == static_cast<int>(Lighting::Unlit)};
  }

  Color color;
  std::uint8_t lightFlags;
  bool additive, filtered;
  EffectId effect;
  int layer;
  std::uint64_t tie;
  Pick pick;
  float forward = 0;
  bool hasFadedCorners = false;
  std::optional<std::uint32_t> underlay;
  EffectTraits traits;
  std::uint32_t pbr = 0;
};

// What one item draws.
struct ArtMesh {
  enum class Kind : std::uint8_t {
    Art,
    DepthQuad,  // Each pixel writes the depth of its texel.
    DepthMesh,  // Its triangles are those of the DepthMeshes.
  };

  std::uint32_t record = 0;
  std::array<std::uint32_t, 4> starts{};  // The triangles of a face end where those of the next start.
  Kind kind = Kind::Art;
  bool overlapsItself = false;  // The translucent pass then paints all of it again, so that the last shows.
  bool usesCovers = false;      // A pass may draw one of DepthTexels::covers in place of its triangles.
  std::uint8_t layers = 0;      // This is DrawItem::kTwoLayers or kManyLayers, if a ray can meet it so often.
};

struct ArtMeshCaster {
  glm::dmat4x3 worldFromOwn;
  glm::dvec3 position;
  std::uint32_t piece;
  CasterLook look;
};

class ArtMeshDrawable final : public Drawable {
 public:
  explicit ArtMeshDrawable(const Setup& setup);
  static void declare(Glsl& glsl);

  // ---- For those that cull.

  [[nodiscard]] std::vector<ArtTriangle>& triangles() { return culled_; }
  [[nodiscard]] std::uint32_t triangleCount() const { return static_cast<std::uint32_t>(culled_.size()); }
  [[nodiscard]] DepthMeshes& depthMeshes() { return depthMeshes_; }
  // Gives the record what the finish says, and returns its index.
  std::uint32_t addRecord(ArtRecord record, const ArtFinish& finish);
  // Makes the last item of `visible` one of this drawable's.
  void adopt(const ArtMesh& mesh, VisibleSet& visible);
  // Adds an item that is ordered as a card at `position` is, or with `liesLevel` as a flat is. `faces` has
  // the key of each plane that others may share. It returns whether any of `corners`' hull is in view.
  bool addItem(const ArtMesh& mesh, const ArtFinish& finish, std::span<const glm::dvec3> corners,
               glm::dvec3 position, bool liesLevel, const std::array<std::uint64_t, 3>& faces,
               VisibleSet& visible);

  // These add casters, whose places count from the query's origin. endCasters() gives those since its last
  // call their batches.
  void addCaster(const ArtMeshCaster& caster, std::span<const ArtTriangle> triangles,
                 const CasterQuery& query);
  // With a `reach` above 0, a texel casts only if its value is so near to the mesh's.
  void addCaster(const ArtMeshCaster& caster, const DepthMeshes::Mesh& mesh, float reach,
                 const CasterQuery& query);
  void endCasters(std::vector<DrawBatch>& batches);

  [[nodiscard]] DrawBatch sampleOf(ArtMesh::Kind kind, EffectId effect) const;
  // With `blends`, some of the art is translucent.
  void list(ArtMesh::Kind kind, EffectId effect, bool blends, VariantSet& variants) const;

  void cull(VisibleSet& visible) override;
  void addBatches(const SortedItems& sorted, DrawPass pass, ItemRun run,
                  std::vector<DrawBatch>& batches) override;
  void nameItems(const SortedItems& sorted, std::vector<NamedItem>& named) const override;
  void upload(GpuStep step, Uploader& uploader) override;
  [[nodiscard]] Pick pick(std::uint32_t record) const override { return notes_.at(record).pick; }

 private:
  // The tables of the view, or those of the shadows.
  struct Lists {
    void add(std::span<const ArtTriangle> added, std::uint32_t record, std::uint32_t depth);
    void addClusters(std::uint32_t first, std::uint32_t end, std::uint32_t record, std::uint32_t depth);
    // Returns how many triangles a draw of that kind has.
    [[nodiscard]] std::uint32_t countOf(ArtMesh::Kind kind) const;
    void send(Uploader& uploader);

    std::vector<ArtRecord> records;
    std::vector<ArtTriangle> triangles;
    std::vector<glm::uvec4>
        clusters;  // Each has its first triangle, and the last two fields of an ArtTriangle.
    Table recordTable{4}, triangleTable{4}, clusterTable{4};
    TableSet tables{};
  };

  // What a record has no room for.
  struct Note {
    Pick pick;
    EffectId effect;
    bool isAllTranslucent;
  };

  std::uint32_t addCasterRecord(const ArtMeshCaster& caster, const CasterQuery& query);
  void closeCasters();
  [[nodiscard]] DrawBatch casterSampleOf(ArtMesh::Kind kind, EffectId effect) const;
  void addCover(std::uint32_t record, std::size_t cover, std::uint32_t depth);
  void addParts(const DrawItem& item, DrawPass pass);

  DepthMeshes depthMeshes_;
  std::vector<ArtTriangle> culled_;
  std::vector<ArtMesh> meshes_;
  std::vector<Note> notes_;
  std::vector<SortEntry> order_, scratch_;
  Lists drawn_, casters_;
  std::array<std::uint32_t, 2> batchedCasters_{};
  std::vector<DrawBatch> casterBatches_;  // These wait for endCasters().
  EffectId casterEffect_{};               // The casters that have no batch yet have this.
  bool filtersArt_ = false;
};

}  // namespace relief::render
