// One scene's view of its store's images. It remembers which of them the scene has used, so that those are
// sent to the GPU first, and so that a change to any other costs the scene nothing.
#pragma once

#include <vector>

#include "assets/image_store.hpp"

namespace relief::render {

class Atlas {
 public:
  explicit Atlas(ImageStore& images) : images_(images) {}

  // Returns the first piece of an image that the scene is about to use. A removed image has one piece with no
  // texels. It throws Misuse for an id of another store.
  [[nodiscard]] const AtlasPiece& image(ImageId id) const {
    const StoredPiece* stored = images_.find(id);
    if (stored == nullptr) return piece(ImageStore::kNothing);
    if (slotOf(id) >= used_.size()) used_.resize(slotOf(id) + 1);
    if (ImageId& last = used_[slotOf(id)]; last != id) {
      hasLostTrack_ = hasLostTrack_ || last != ImageId::White;
      last = id;
    }
    return stored->piece;
  }
  // This changes when what is drawn with the image must be measured or shadowed anew.
  [[nodiscard]] std::uint64_t shapeRevisionOf(ImageId id) const {
    return stored(image(id).first).shapeRevision;
  }

  [[nodiscard]] const StoredPiece& stored(std::uint32_t index) const { return images_.at(index); }
  [[nodiscard]] const AtlasPiece& piece(std::uint32_t index) const { return stored(index).piece; }
  [[nodiscard]] const AtlasTexels& texels(std::uint32_t index) const { return stored(index).texels; }

  // Says that the piece is drawn filtered, so that it needs mipmaps.
  void filter(std::uint32_t index) const {
    if (index >= filtered_.size()) filtered_.resize(index + 1);
    const std::uint64_t revision = stored(index).shapeRevision;
    if (std::exchange(filtered_[index], revision) != revision) images_.addMipmaps(index);
  }

  // Returns whether the scene has ever used the image.
  [[nodiscard]] bool uses(ImageId id) const {
    return id == ImageId::White || (slotOf(id) < used_.size() && used_[slotOf(id)] == id);
  }
  // Returns whether, since the last call, the scene has taken up an image in the slot of one that it had
  // used.
  [[nodiscard]] bool takeLostTrack() const { return std::exchange(hasLostTrack_, false); }
  // Says that nothing of the scene has the image, so that its removal needs no search.
  void forget(ImageId id) {
    if (uses(id)) used_[slotOf(id)] = ImageId::White;
  }

  [[nodiscard]] const ImageStore& images() const { return images_; }

 private:
  ImageStore& images_;
  // These go by slot. They have the id that was last used, and the shape revision that was last filtered.
  mutable std::vector<ImageId> used_;
  mutable std::vector<std::uint64_t> filtered_;
  mutable bool hasLostTrack_ = false;
};

}  // namespace relief::render
