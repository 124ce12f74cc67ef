// The images of an asset store, packed into the equal pages of an atlas. Each slot has one piece.
#pragma once

#include <relief/core/result.hpp>

#include "assets/asset_table.hpp"
#include "assets/atlas_piece.hpp"

namespace relief::render {

// A piece that the GPU's copy must be told of.
struct PieceChange {
  std::uint32_t piece = 0;
  PixelRect patch;  // If this has a size, only those of AtlasTexels::pixels changed.
};

class ImageStore final : public AssetTable<ImageId, StoredPiece> {
 public:
  static constexpr std::uint32_t kNothing = 1;  // This piece has no texels, and stands for a removed image.

  explicit ImageStore(StoreCore& core);

  // These take the store's lock.
  [[nodiscard]] Result<ImageId> addImage(std::vector<StoredPiece> pieces);
  [[nodiscard]] Result<ImageId> shareImage(std::vector<StoredPiece> pieces);
  [[nodiscard]] Result<ImageId> shareWith(ImageId id, std::uint32_t pbr);
  [[nodiscard]] Result<void> replace(ImageId id, std::vector<StoredPiece> pieces);
  [[nodiscard]] Result<void> update(ImageId id, glm::ivec2 position, const Pixels& pixels);
  // Reserves room for the piece's mipmaps, if it has none and the atlas is not full.
  void addMipmaps(std::uint32_t piece);

  // These need the lock.
  [[nodiscard]] const ChangeLog<PieceChange>& changes() const { return changes_; }
  [[nodiscard]] int pageCount() const { return packer_.pageCount(); }
  // Maps lie where their images do, on pages of their own. These count up to the last page that has any.
  [[nodiscard]] int normalPageCount() const { return pagesWith(normalMaps_); }
  [[nodiscard]] int emissivePageCount() const { return pagesWith(emissiveMaps_); }
  [[nodiscard]] int depthPageCount() const { return pagesWith(depthMaps_); }
  [[nodiscard]] int pbrPageCount() const { return pagesWith(pbrMaps_); }
  [[nodiscard]] bool hasPbr() const { return pbrPieces_ > 0; }

 private:
  using PageCounts = std::array<int, kMaxAtlasPages>;

  void beforeFreeing(ImageId id) override;
  [[nodiscard]] int pagesWith(const PageCounts& counts) const;
  void countMaps(const AtlasTexels& texels, int page, int change);
  // Places all of the pieces, or none.
  [[nodiscard]] Result<void> place(std::span<StoredPiece> pieces);
  void unplace(const StoredPiece& stored);
  // The pieces must be placed. The first goes into that slot, and the rest into new ones.
  void install(std::uint32_t first, std::span<StoredPiece> pieces);
  // Frees the room of all of an image's pieces, and the slots of all but the first.
  void uninstall(std::uint32_t first);
  [[nodiscard]] bool hasPieces(std::uint32_t first, std::span<const StoredPiece> pieces) const;
  [[nodiscard]] std::vector<StoredPiece> editableCopyOf(std::uint32_t first) const;
  // Returns whether that changed the piece's passes or its shadow.
  bool patch(std::uint32_t index, glm::ivec2 position, const Pixels& pixels);

  ShelfPacker packer_{kAtlasPageSide, kMaxAtlasPages};
  PageCounts normalMaps_{}, emissiveMaps_{}, depthMaps_{}, pbrMaps_{};
  int pbrPieces_ = 0;
  ChangeLog<PieceChange> changes_;
};

}  // namespace relief::render
