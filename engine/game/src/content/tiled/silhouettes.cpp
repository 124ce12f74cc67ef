#include "content/tiled/silhouettes.hpp"

#include <algorithm>
#include <bit>

#include "content/tiled/resample.hpp"

namespace relief::game {
namespace {

constexpr int kWordBits = 64;

}  // namespace

Silhouettes::Id Silhouettes::add(std::vector<DrawnArt> frames, bool isTranslucent) {
  constexpr double kFarthest = 1 << 28;
  PictureRect all{glm::dvec2(kFarthest), glm::dvec2(-kFarthest)};
  for (const DrawnArt& frame : frames) {
    const PictureRect covered = coveredBy(frame.rect.size, frame.pixelFromTexel);
    all = {glm::min(all.low, covered.low), glm::max(all.high, covered.high)};
  }
  const glm::ivec2 low = glm::max(all.low, -kFarthest);
  const glm::ivec2 size = glm::max(glm::ivec2(glm::min(all.high, kFarthest)) - low, 0);
  masks_.push_back({std::move(frames), isTranslucent, {low, size}, low.y});
  return static_cast<Id>(masks_.size() - 1);
}

const Silhouettes::Mask& Silhouettes::made(Id id) {
  constexpr std::int64_t kMostPixels = std::int64_t{1} << 28;
  Mask& mask = masks_[id];
  const std::vector<DrawnArt> frames = std::exchange(mask.frames, {});
  const glm::ivec2 size = mask.bounds.size;
  const std::int64_t area = std::int64_t{size.x + kWordBits} * size.y;
  if (frames.empty() || area > (kMostPixels - pixels_) / std::ssize(frames)) return mask;
  pixels_ += area * std::ssize(frames);
  mask.wordsPerRow = (size.x / kWordBits) + 2;
  mask.words.resize(static_cast<std::size_t>(mask.wordsPerRow) * size.y);
  for (const DrawnArt& frame : frames) mask.draw(frame);
  const auto first = std::ranges::find_if(mask.words, [](Word word) { return word.drawn != 0; });
  mask.topRow += static_cast<int>((first - mask.words.begin()) / mask.wordsPerRow);
  return mask;
}

void Silhouettes::Mask::draw(const DrawnArt& frame) {
  const glm::ivec2 corner = glm::ivec2(coveredBy(frame.rect.size, frame.pixelFromTexel).low) - bounds.origin;
  const Pixels pixels = resampled(*frame.sheet, frame.rect, frame.pixelFromTexel);
  for (int y = 0; y < pixels.height(); ++y) {
    for (int x = 0; x < pixels.width(); ++x) {
      const int alpha = pixels.at(x, y).a;
      if (alpha == 0) continue;
      Word& word =
          words[(static_cast<std::size_t>(corner.y + y) * wordsPerRow) + ((corner.x + x) / kWordBits)];
      const std::uint64_t bit = std::uint64_t{1} << ((corner.x + x) % kWordBits);
      word.drawn |= bit;
      const bool isSoft = alpha < 255 || isTranslucent;
      if (isSoft) word.soft |= bit;
      softSurplus += isSoft ? 1 : -1;
    }
  }
}

Silhouettes::Word Silhouettes::Mask::at(glm::ivec2 place) const {
  if (words.empty()) return {~std::uint64_t{0}, ~std::uint64_t{0}};
  place -= bounds.origin;
  const Word* word = &words[(static_cast<std::size_t>(place.y) * wordsPerRow) + (place.x / kWordBits)];
  const int shift = place.x % kWordBits;
  if (shift == 0) return *word;
  return {(word[0].drawn >> shift) | (word[1].drawn << (kWordBits - shift)),
          (word[0].soft >> shift) | (word[1].soft << (kWordBits - shift))};
}

Silhouettes::Overlap Silhouettes::compare(const Mask& upper, const Mask& lower, glm::ivec2 shift) {
  const glm::ivec2 low = glm::max(upper.bounds.origin, lower.bounds.origin + shift);
  const glm::ivec2 high =
      glm::min(upper.bounds.origin + upper.bounds.size, lower.bounds.origin + lower.bounds.size + shift);
  if (upper.words.empty() && lower.words.empty()) return {low.y, high.y, true};
  Overlap result;
  for (int y = low.y; y < high.y; ++y) {
    for (int x = low.x; x < high.x; x += kWordBits, ++work_) {
      const Word a = upper.at({x, y});
      const Word b = lower.at(glm::ivec2(x, y) - shift);
      if ((a.drawn & b.drawn) == 0) continue;
      result = {result.empty() ? y : result.firstRow, y + 1, result.blends || (a.soft & b.soft) != 0};
    }
  }
  return result;
}

Silhouettes::Overlap Silhouettes::overlap(Id upper, Id lower, glm::ivec2 shift) {
  constexpr std::size_t kMostCached = 1 << 20;
  const PixelRect a = bounds(upper);
  const PixelRect b = bounds(lower);
  if (glm::any(glm::greaterThanEqual(glm::max(a.origin, b.origin + shift),
                                     glm::min(a.origin + a.size, b.origin + b.size + shift))))
    return {};
  if (overlaps_.size() == kMostCached) overlaps_.clear();
  const auto [entry, isNew] =
      overlaps_.try_emplace({(std::uint64_t{upper} << 32U) | lower, std::bit_cast<std::uint64_t>(shift)});
  if (isNew) entry->second = compare(made(upper), made(lower), shift);
  return entry->second;
}

}  // namespace relief::game
