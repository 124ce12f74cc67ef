// Leaves a large crowd of kept plain cards to compute shaders, which cull and order them as UnsortedCards
// does. The processor follows the edits, and in each frame looks only at the rest of the sprites and at the
// cards that share a plane with one of those.
#pragma once

#include "drawables/quads/computed_quads.hpp"
#include "drawables/quads/surface.hpp"
#include "drawables/sprites/card_planes.hpp"

namespace relief::render {

class ResidentCards {
 public:
  static constexpr std::size_t kFewest = 16384;

  static void declare(Glsl& glsl);
  static void listVariants(VariantSet& variants);

  // Returns whether it takes the cards of this view, whose own surface must be `squareOn`. It does if a large
  // share of them is in view. The other functions are then called in turn.
  [[nodiscard]] bool take(const SceneData& scene, const Surface& surface, VisibleSet& visible);
  // Returns the kept records that are alive and are not its own, in ascending order.
  [[nodiscard]] std::span<const std::uint32_t> rest() const { return rest_; }
  // Adds its cards in those planes to `others`, which ascend, and leaves them out of its own list.
  void leave(const TakenPlanes& planes, std::vector<std::uint32_t>& others);
  void arrange(const SortedItems& sorted);
  [[nodiscard]] DrawBatch batchOf(QuadDrawable& quads) { return quads_.batchOf(quads); }
  void compute(Uploader& uploader);
  [[nodiscard]] std::size_t count() const { return own_ - left_; }

 private:
  static constexpr std::uint32_t kNone = ~0U, kDead = kNone - 1;

  // There is one for each kept record.
  struct Card {
    glm::vec3 position{0.0f};
    std::uint32_t level = 0;                       // These are the low bits of its key's.
    std::uint32_t layer = kDead;                   // It indexes `layers_`, or is kNone for one of the rest.
    std::uint32_t previous = kNone, next = kNone;  // These link the cards of one plane.
    std::uint32_t unused = 0;
  };

  // The shader's table has this, the words of the taken planes, and a row for each layer.
  struct CardView {
    glm::vec4 rowX, rowY;  // They give the pixel of a position that counts from `origin`.
    glm::vec4 limits;      // A card whose position is outside these two corners is out of view.
    glm::vec3 origin;
    std::uint32_t middleLevel;
    float perLevel, keysPerDepth;
    std::array<std::uint32_t, 2> unused;
  };

  // The cards' levels and which are its own hold while this does.
  struct Facing {
    glm::vec3 normal{0.0f}, axis{0.0f};
    float skirtShare = 0;

    // A zoom changes the last digits of the axis.
    friend bool operator==(const Facing& a, const Facing& b) {
      return a.normal == b.normal && glm::distance(a.axis, b.axis) < kSameAxis &&
             a.skirtShare == b.skirtShare;
    }
  };

  void follow(const SceneData& scene, const VisibleSet& visible);
  void shrinkBoxNowAndThen();
  void unlink(std::uint32_t index);
  void write(std::uint32_t index, const SceneData& scene, const VisibleSet& visible);

  std::optional<Facing> facing_;
  Facing lastFacing_;
  std::uint64_t revision_ = 0;
  std::vector<Card> cards_;
  std::vector<std::uint32_t> firstInPlane_, rest_;
  std::vector<std::pair<int, std::size_t>> layers_;  // Each has so many cards.
  std::size_t own_ = 0, left_ = 0;
  bool isRestStale_ = false;
  // These only grow, until the cards are all written anew.
  Bounds positions_;
  ArtRect art_{};
  float forward_ = 0;
  unsigned refusals_ = 0;  // In so many frames the box was too deep.

  std::vector<std::pair<std::size_t, std::size_t>> unsent_;  // Each is a first card and an end.
  CardView view_{};
  std::vector<glm::uvec4> rows_;
  Table cardTable_{4, TableUse::Shared}, viewTable_{4, TableUse::Shared};
  ComputedQuads quads_;
};

}  // namespace relief::render
