// The short way for a crowd of plain cards, which skips the sort and the depth biases.
//
// A card has one depth all over (see CardPlane::depthAxis), and these take theirs straight from the level of
// their key. So the depth test alone orders them exactly, and of two in one plane the one that is drawn first
// wins. They are drawn from the last to the first, and only roughly from near to far.
//
// A card that nearly shares its plane with anything else goes the long way, as an item.
#pragma once

#include <relief/core/detail/vector_clones.hpp>

#include "drawables/quads/quad_records.hpp"
#include "drawables/sprites/card_planes.hpp"

namespace relief::render {

struct SceneData;

class UnsortedCards {
 public:
  struct Card {
    std::uint32_t index;
    std::int32_t level;  // It counts from that of the view origin.
  };

  // Fewer sprites than this are not worth the trouble.
  static constexpr std::size_t kFewest = 1024;

  // Culls these kept records and all the submitted ones, for a view whose own surface is `squareOn`. It adds
  // the indices of those that need an item to `others`, in ascending order.
  void cull(const SceneData& scene, std::span<const std::uint32_t> kept, const Surface& surface,
            VisibleSet& visible, std::vector<std::uint32_t>& others);
  void clear() { count_ = 0; }
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] const TakenPlanes& takenPlanes() const { return takenPlanes_; }

  void addEntries(const SortedItems& sorted, std::vector<QuadEntry>& entries) const;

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

  // The cards from `first` on are in this layer, up to the next run.
  struct LayerRun {
    std::size_t first;
    int layer;
  };

  void markPlanesOf(const SceneData& scene, std::span<const std::uint32_t> others, const VisibleSet& visible);
  void markHighlighted(const SceneData& scene, const VisibleSet& visible);
  void leaveMarked(std::vector<std::uint32_t>& others);

  std::vector<Art> submittedArt_;
  std::vector<Card> cards_;  // It never shrinks, so that nothing is cleared.
  std::size_t count_ = 0;
  std::vector<LayerRun> layers_;
  std::int64_t originLevel_ = 0;
  std::int32_t lowest_ = 0, highest_ = 0;
  TakenPlanes takenPlanes_;
  std::vector<std::uint32_t> left_, merged_;
};

}  // namespace relief::render
