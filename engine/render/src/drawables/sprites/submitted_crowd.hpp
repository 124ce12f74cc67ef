// A large crowd of submitted plain cards, which the processor neither culls nor lists. The vertex shader
// finds each card's level from its position, and the GPU clips away those that are out of view. The picture
// is that of UnsortedCards, whose list would be drawn in the same order.
#pragma once

#include "drawables/quads/quad_drawable.hpp"
#include "drawables/sprites/card_planes.hpp"

namespace relief::render {

class SubmittedCrowd {
 public:
  static constexpr std::size_t kFewest = 16384;

  // This test is quick, and take() makes the rest. A scene that is shaded gains more by drawing from near to
  // far.
  [[nodiscard]] static bool maySuit(const SceneData& scene, const ViewConstants& view);

  // Returns whether it draws all the submitted sprites. The caller has made sure that nothing with a depth
  // bias lies in a plane that a card could have.
  bool take(const SceneData& scene, const Surface& surface, VisibleSet& visible);
  void clear() { count_ = 0; }
  [[nodiscard]] std::size_t count() const { return count_; }

  // These are for a frame in which it has taken them.
  [[nodiscard]] DrawBatch batchOf(const SortedItems& sorted, QuadDrawable& quads);
  void upload(Uploader& uploader) { uploader.replace(ruleTable_, rule_); }

 private:
  std::size_t count_ = 0;
  std::uint32_t lastIndex_ = 0;
  int layer_ = 0;
  // This stands in for the list of quads. See shaders/drawables/sprites/crowd_entry.glsl.
  std::array<glm::uvec2, 2> rule_{};
  Table ruleTable_{2};
  TableSet tables_{};
};

}  // namespace relief::render
