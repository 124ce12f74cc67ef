// The short way for a crowd of plain cards, which skips the sort and the depth biases.
//
// A card has one depth all over (see CardPlane::depthAxis), and these take theirs straight from the level of
// their key. So the depth test alone orders them exactly, and of two in one plane the one that is drawn first
// wins. They are drawn from the last to the first. Where a pixel is dear to shade they are also dealt roughly
// from near to far, so that a GPU seldom shades what is hidden.
//
// A card that nearly shares its plane with anything else goes the long way, as an item.
#pragma once

#include <relief/core/detail/vector_clones.hpp>

#include "drawables/sprites/card_levels.hpp"
#include "drawables/sprites/card_planes.hpp"
#include "drawables/sprites/submitted_crowd.hpp"

namespace relief::render {

struct SceneData;

class UnsortedCards {
 public:
  // Fewer sprites than this are not worth the trouble.
  static constexpr std::size_t kFewest = 1024;

  // Culls these kept records and all the submitted ones, for a view whose own surface is `squareOn`. It adds
  // the indices of those that need an item to `others`, in ascending order. `kept` must last until
  // addEntries(). It leaves the submitted ones to `crowd` where that can take them.
  void cull(const SceneData& scene, std::span<const std::uint32_t> kept, const Surface& surface,
            VisibleSet& visible, SubmittedCrowd& crowd, std::vector<std::uint32_t>& others);
  void clear() { tally_ = {}; }
  [[nodiscard]] std::size_t count() const { return tally_.count; }
  [[nodiscard]] const TakenPlanes& takenPlanes() const { return takenPlanes_; }

  void addEntries(const SortedItems& sorted, std::vector<QuadEntry>& entries);

 private:
  class Culler;

  // These are left, bottom, right and top.
#if RELIEF_VECTOR_EXTENSIONS
  using Sides = float __attribute__((vector_size(16)));
#else
  using Sides = glm::vec4;
#endif

  // What culling needs of a record, apart from its position.
  struct Art {
    enum class Kind : std::uint8_t { Plain, Skirted, Other };

    Sides limits;   // Its position must be within these for any of it to be in view.
    float forward;  // This is along the normal of a card.
    std::int16_t layer;
    Kind kind;
    std::int32_t
        quickLayer;  // This is `layer` if the art is plain and not brought forward, and no layer otherwise.
  };

  // The cards from the place `first` on are in this layer, up to the next run.
  struct LayerRun {
    std::size_t first;
    int layer;
  };

  void markPlanesOf(const SceneData& scene, std::span<const std::uint32_t> others, const VisibleSet& visible);
  void markHighlighted(const SceneData& scene, const VisibleSet& visible);
  void leaveMarked(std::vector<std::uint32_t>& others);
  void writeAll(const SortedItems& sorted, QuadEntry* entries) const;
  void deal(QuadEntry* entries);
  // Returns the index of the sprite at that place of the list.
  [[nodiscard]] std::uint32_t indexAt(std::size_t place) const {
    return place < kept_.size() ? kept_[place]
                                : firstSubmitted_ + static_cast<std::uint32_t>(place - kept_.size());
  }

  // The list has a place for each of `kept_`, and then for each submitted sprite.
  std::span<const std::uint32_t> kept_;
  std::uint32_t firstSubmitted_ = 0;
  std::size_t size_ = 0;
  // These never shrink, so that nothing is cleared.
  std::vector<std::int32_t> levels_;
  std::vector<std::uint32_t> doubts_;
  std::vector<Art> submittedArt_;
  std::vector<QuadEntry> undealt_;
  std::vector<std::uint16_t> slabs_;

  CardTally tally_;
  bool staysInOrder_ = false;  // The list is then drawn as it is, and the GPU clips away what is no card.
  std::vector<LayerRun> layers_;
  std::int64_t originLevel_ = 0;
  TakenPlanes takenPlanes_;
  std::vector<std::uint32_t> left_, merged_;
};

}  // namespace relief::render
