#include "plan/scroll_cache.hpp"

#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

constexpr int kCellShift = 4, kCellPixels = 1 << kCellShift;
// A smaller frame is as quick to draw as to copy.
constexpr float kFewestPixels = 1 << 18;
constexpr std::size_t kFewestItems = 64;
constexpr std::size_t kMostFreshRects = 384;  // Each takes a draw call to clear.
// After a few frames that gained nothing, it does not try for a while.
constexpr int kMostPoorFrames = 3, kRestingFrames = 24;

}  // namespace

PixelRect ScrollCache::Grid::cellsOf(const ScreenRect& rect) const {
  // Snapping moves art by half a pixel. The rest keeps art on whole pixels off the edges of the cells.
  constexpr float kMargin = 0.63f;
  const auto cellAt = [&](glm::vec2 pixel) {
    return glm::ivec2(
               glm::clamp(pixel - glm::vec2(corner), glm::vec2(0), glm::vec2((size * kCellPixels) - 1))) >>
           kCellShift;
  };
  const glm::ivec2 low = cellAt(rect.low - kMargin);
  return {low, cellAt(rect.high + kMargin) + 1 - low};
}

template <class Visit>
void ScrollCache::Grid::forEachCell(const ScreenRect& rect, Visit visit) const {
  const auto [low, count] = cellsOf(rect);
  for (int y = low.y; y < low.y + count.y; ++y) {
    for (int x = low.x; x < low.x + count.x; ++x) visit((y * size.x) + x);
  }
}

bool ScrollCache::suits(const ViewConstants& view) {
  reuse_.pixels = 0;
  reuse_.isWanted = false;
  const bool isShaded = scene_.isShaded() || scene_.waters.waters.used() > 0;
  const bool needsDepth =
      !scene_.highlights.empty() || scene_.environment.post.focus || scene_.settings.samples > 1;
  resting_ = std::max(resting_ - 1, 0);
  if (!isShaded && !needsDepth && resting_ == 0 && !view.perspective && !view.nearClip && !view.farClip &&
      view.size.x * view.size.y >= kFewestPixels)
    return true;
  forget();
  return false;
}

void ScrollCache::place(const ViewConstants& view) {
  // A texel's edge on a pixel's centre must fall to the same side as it did.
  constexpr double kMostDrift = kSampleNudgePixels / 4;
  constexpr double kFarthestPan = 1 << 24;
  Fingerprint setting;
  setting.add(view.rowX, view.rowY, view.frame, view.size, view.ySort, view.snapsSprites, view.mask,
              scene_.settings.background);
  for (const ArtFrame& frame : scene_.artViews) setting.add(frame);
  const glm::dvec3 pan = anchor_ - view.origin;
  const glm::dvec2 exact(glm::dot(glm::dvec3(view.rowX), pan), glm::dot(glm::dvec3(view.rowY), pan));
  const glm::dvec2 whole = glm::round(exact);
  if (std::exchange(setting_, setting) != setting || glm::distance(exact, whole) > kMostDrift ||
      glm::length(whole) > kFarthestPan) {
    forget();
    anchor_ = view.origin;
    offset_ = glm::ivec2(0);
  } else {
    reuse_.shift = glm::ivec2(whole) - offset_;
    offset_ = whole;
  }
  now_.corner = -(-offset_ & (kCellPixels - 1));
  now_.size = (glm::ivec2(view.size) >> kCellShift) + 2;
  now_.prints.assign(static_cast<std::size_t>(now_.size.x) * now_.size.y, {});
  before_.prints.reserve(now_.prints.size());
}

void ScrollCache::takePrints(const DrawableList& drawables, const SortedItems& sorted) {
  const auto lock = scene_.store->core.lock();              // Another thread may give an image its mipmaps.
  const Fingerprint passing = Fingerprint{}.add(++frame_);  // This is for what may change in any frame.
  const auto add = [&](const ScreenRect& rect, Fingerprint look) {
    now_.forEachCell(rect, [&](int cell) { now_.prints[cell].add(look); });
  };
  for (const std::vector<SortEntry>* entries : {&sorted.order, &sorted.unordered}) {
    for (const SortEntry& entry : *entries) {
      const std::uint32_t index = indexOf(entry);
      if (index >= sorted.culledItems) continue;
      const DrawItem& item = sorted.items[index].draw;
      add(sorted.details[index].rect, drawables[item.drawable].lookOf(item).value_or(passing).add(entry.key));
    }
  }
  for (const ScreenRect& rect : sorted.needsDepth) add(rect, passing);
}

void ScrollCache::findFresh(glm::ivec2 picture) {
  const glm::ivec2 moved = (now_.corner - reuse_.shift - before_.corner) >> kCellShift;
  const auto isInside = [&](glm::ivec2 low, glm::ivec2 high) {
    return std::min(low.x, low.y) >= 0 && high.x <= picture.x && high.y <= picture.y;
  };
  for (int y = 0; y < now_.size.y; ++y) {
    const auto rowStart = static_cast<std::ptrdiff_t>(reuse_.fresh.size());
    for (int x = 0; x < now_.size.x; ++x) {
      const glm::ivec2 start = now_.corner + (glm::ivec2(x, y) * kCellPixels);
      const glm::ivec2 low = glm::max(start, 0);
      const glm::ivec2 high = glm::min(start + kCellPixels, picture);
      if (low.x >= high.x || low.y >= high.y) continue;
      const glm::ivec2 old = glm::ivec2(x, y) + moved;
      if (isInside(low - reuse_.shift, high - reuse_.shift) &&
          before_.prints[(old.y * now_.size.x) + old.x] == now_.prints[(y * now_.size.x) + x]) {
        reuse_.pixels += static_cast<std::size_t>(high.x - low.x) * (high.y - low.y);
        continue;
      }
      isFresh_[(y * now_.size.x) + x] = 1;
      if (x > 0 && isFresh_[(y * now_.size.x) + x - 1] != 0) {
        reuse_.fresh.back().size.x += high.x - low.x;
      } else {
        reuse_.fresh.push_back({low, high - low});
      }
    }
    // A run joins the rectangle under it, if that is as wide.
    const auto row = reuse_.fresh.begin() + rowStart;
    const auto joins = [&](const PixelRect& run) {
      const auto under = std::find_if(reuse_.fresh.begin(), row, [&](const PixelRect& rect) {
        return rect.origin + glm::ivec2(0, rect.size.y) == run.origin && rect.size.x == run.size.x;
      });
      if (under != row) under->size.y += run.size.y;
      return under != row;
    };
    reuse_.fresh.erase(std::remove_if(row, reuse_.fresh.end(), joins), reuse_.fresh.end());
    if (reuse_.fresh.size() > kMostFreshRects) return;
  }
}

void ScrollCache::prune(const VisibleSet& visible, const DrawableList& drawables, SortedItems& sorted) {
  if (visible.hasUnbiasedCards || visible.hasComputedTiles || !sorted.dividerLayers.empty() ||
      sorted.culledItems < kFewestItems) {
    forget();
    return;
  }
  const glm::ivec2 picture = sorted.view.size;
  place(sorted.view);
  takePrints(drawables, sorted);
  isFresh_.assign(now_.prints.size(), 0);
  reuse_.fresh.clear();
  reuse_.fresh.reserve(kMostFreshRects + now_.size.x);
  if (!before_.prints.empty()) findFresh(picture);
  if (reuse_.fresh.size() > kMostFreshRects ||
      reuse_.pixels < static_cast<std::size_t>(picture.x) * picture.y / 3)
    reuse_.pixels = 0;

  poorFrames_ = reuse_.pixels > 0 ? 0 : poorFrames_ + 1;
  if (poorFrames_ > kMostPoorFrames) {
    resting_ = kRestingFrames;
    poorFrames_ = kMostPoorFrames - 1;  // So it tries two more frames, the first of which has none to reuse.
  }
  reuse_.isWanted = resting_ == 0;
  const auto isReused = [&](const SortEntry& entry) {
    if (indexOf(entry) >= sorted.culledItems) return false;
    bool isDrawn = false;
    now_.forEachCell(sorted.details[indexOf(entry)].rect, [&](int cell) { isDrawn |= isFresh_[cell] != 0; });
    return !isDrawn;
  };
  if (reuse_.pixels > 0) {
    std::erase_if(sorted.order, isReused);
    std::erase_if(sorted.unordered, isReused);
  }
  std::swap(now_, before_);
}

}  // namespace relief::render
