#include "drawables/meshes/ground_mask.hpp"

#include <cmath>
#include <glm/matrix.hpp>
#include <glm/vector_relational.hpp>

namespace relief::render {
namespace {

// A bit's pixels have their centres a quarter of its side from its own. The rest is for vertices that snap,
// and for depth biases, which let the ground through the foot of a wall.
constexpr double kTouches = 0.25 + 0.05, kCovers = 0.25 + 0.3;

// Sets or clears the bits of a row from `first` to `last`.
void fill(std::uint32_t* row, int first, int last, bool sets) {
  constexpr int kBits = GroundMask::kBitsPerWord;
  for (int word = first / kBits; word <= last / kBits; ++word) {
    const int start = word * kBits;
    const std::uint32_t bits = (2U << std::min(last - start, kBits - 1)) - (1U << std::max(first - start, 0));
    row[word] = sets ? row[word] | bits : row[word] & ~bits;
  }
}

}  // namespace

void GroundMask::clear(const ViewConstants& view) {
  size_ = (glm::ivec2(view.size) + 1) / 2;
  origin_ = view.origin;
  // Whole numbers are the centres of bits.
  bitFromPoint_ = glm::transpose(glm::dmat2x4(view.rowX, view.rowY)) / 2.0;
  bitFromPoint_[3] -= 0.5;
  words_.assign(std::size_t{wordsPerRow()} * size_.y, 0);
}

void GroundMask::shade(const ShadowFootprint& footprint) {
  const glm::dvec3 half = footprint.start.size() / 2.0;
  paint(footprint.start.middle() + footprint.sweep / 2.0,
        {{half.x, 0, 0}, {0, half.y, 0}, footprint.sweep / 2.0}, true);
}

void GroundMask::hide(const Bounds& box) {
  const glm::dvec3 half = box.size() / 2.0;
  paint(box.middle(), {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}}, false);
}

// Each arm gives the hexagon two parallel sides, and a row of bits is cut by each such pair.
void GroundMask::paint(glm::dvec3 middle, const glm::dmat3& arms, bool sets) {
  const glm::dvec2 center = bitFromPoint_ * glm::dvec4(middle - origin_, 1);
  const glm::dmat3x2 seen = glm::dmat3x2(bitFromPoint_) * arms;
  const auto reachAlong = [&](glm::dvec2 normal) {
    const glm::dvec3 reaches = glm::abs(normal * seen);
    return reaches.x + reaches.y + reaches.z +
           ((sets ? kTouches : -kCovers) * (std::abs(normal.x) + std::abs(normal.y)));
  };
  const glm::dvec2 reach(reachAlong({1, 0}), reachAlong({0, 1}));
  glm::dvec3 leans(0);
  glm::dvec3 widths(reach.x);
  for (int i = 0; i < 3; ++i) {
    if (std::abs(seen[i].y) < 1e-6) continue;  // The rows that are painted end at such sides.
    leans[i] = seen[i].x / seen[i].y;
    widths[i] = reachAlong({1, -leans[i]});
  }
  const glm::dvec2 low = glm::max(glm::ceil(center - reach), 0.0);
  const glm::dvec2 high = glm::min(glm::floor(center + reach), glm::dvec2(size_ - 1));
  if (!glm::all(glm::lessThanEqual(low, high))) return;
  for (auto y = static_cast<int>(low.y); y <= static_cast<int>(high.y); ++y) {
    const glm::dvec3 axes = center.x + leans * (y - center.y);
    double first = low.x;
    double last = high.x;
    for (int i = 0; i < 3; ++i) {
      first = std::max(first, axes[i] - widths[i]);
      last = std::min(last, axes[i] + widths[i]);
    }
    first = std::ceil(first);
    if (first <= last)
      fill(&words_[std::size_t{wordsPerRow()} * y], static_cast<int>(first), static_cast<int>(last), sets);
  }
}

}  // namespace relief::render
