#include "software/card_dots.hpp"

#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

constexpr std::size_t kFewestCards = 1024;  // A few cards would not repay a program of their own.
constexpr float kLargestDot = 64;
constexpr int kPixelsPerDot = 80;  // See kPixelsPerQuad.

}  // namespace

// A dot's pixels do not know where in the world they are, so they cannot be shaded.
void CardDots::begin(const SceneData& scene, const SortedItems& sorted) {
  const bool suits = sorted.view.limits.hasDots && !scene.isShaded() && !sorted.hasUnderlays &&
                     sorted.unordered.empty() && sorted.order.size() >= kFewestCards;
  largest_ = suits ? static_cast<int>(std::min({kLargestDot, sorted.view.size.x, sorted.view.size.y})) : 0;
  dots_.clear();
  quads_ = 0;
  savedPixels_ = 0;
}

void CardDots::add(DrawItem card, std::span<const ClipRect> rects, std::size_t quads) {
  if (largest_ == 0) return;
  card.flags |= DrawItem::kDot;
  quads_ += quads;
  for (const ClipRect& rect : rects) {
    const glm::ivec2 size = rect.high - rect.low;
    const int longer = std::max(size.x, size.y);
    // A long rectangle gets a row of dots.
    const int parts = std::max(longer / std::max(std::min(size.x, size.y), 12), 1);
    const int side = std::min((longer + parts - 1) / parts, largest_);
    savedPixels_ += rect.area() + kPixelsPerQuad;
    for (int y = rect.low.y; y < rect.high.y; y += side) {
      for (int x = rect.low.x; x < rect.high.x; x += side) {
        dots_.items.push_back(card);
        dots_.clips.push_back(ClipRect{{x, y}, glm::min(glm::ivec2(x, y) + side, rect.high)}.packed());
        savedPixels_ -= (side * side) + kPixelsPerDot;
      }
    }
  }
}

void CardDots::offer(PassItems& lists) {
  if (savedPixels_ <= 0) return;
  ItemList& quads = lists.opaque[dots_.items.front().drawable];
  if (quads.items.size() == quads_) std::swap(quads, dots_);
}

}  // namespace relief::render
