#include "drawables/splats/splat_cut.hpp"

#include <algorithm>
#include <optional>

namespace relief::render {
namespace {

// Every splat is drawn widened by about this much, so less blur does not show.
constexpr double kUnseenBlurPixels = 0.5;

// Returns the page's blur in pixels, if it is in view.
std::optional<double> blurPixelsOf(const SplatPage& page, const Cloud& cloud, const ViewConstants& view,
                                   const Region& seen) {
  constexpr double kWideningPixels = 3;
  const glm::vec3 scales = glm::abs(cloud.settings.scale);
  const double scale = std::max({scales.x, scales.y, scales.z});
  const glm::dvec3 center = cloud.worldFromRecords * glm::dvec4(page.center, 1);
  const double radius = page.radius * scale;
  const double depth = glm::dot(center - view.origin, glm::dvec3(view.frame.axis));
  const double nearest = view.perspective ? std::max({depth - radius, depth / 2, 1e-6}) : 1;
  const double unitsPerPixel = nearest / view.pixelsPerUnit;
  if (!seen.touches(center, radius + (kWideningPixels * unitsPerPixel))) return std::nullopt;
  return page.blur * scale / unitsPerPixel;
}

}  // namespace

bool SplatCut::choose(const CloudStore& clouds, std::span<const std::uint32_t> shown,
                      const ViewConstants& view) {
  const Region seen = Region::seenBy(view);
  const auto cloudAt = [&](std::uint32_t place) -> const Cloud& {
    return clouds.all()[clouds.order()[place]];
  };
  std::size_t splats = 0;
  const auto offer = [&](std::uint32_t cloud, std::uint32_t level, std::uint32_t number) {
    const SplatLevels& levels = clouds.setOf(cloudAt(cloud)).levels;
    const std::uint32_t page = levels.firstPages[level] + number;
    const std::optional<double> blur = blurPixelsOf(levels.pages[page], cloudAt(cloud), view, seen);
    if (!blur) return;
    open_.push_back({*blur, cloud, page, level});
    std::ranges::push_heap(open_);
    splats += kSplatsPerPage;
  };
  open_.clear();
  std::size_t inSmallSets = 0;
  for (const std::uint32_t cloud : shown) {
    if (const SplatLevels& levels = clouds.setOf(cloudAt(cloud)).levels; levels.empty()) {
      inSmallSets += cloudAt(cloud).splats;
    } else {
      offer(cloud, levels.count() - 1, 0);
    }
  }
  // However many splats the small sets have, the large ones may take half of the budget.
  const std::size_t budget = view.limits.splats - std::min(inSmallSets, view.limits.splats / 2);
  // Level 0 has no blur, so it is never refined.
  while (!open_.empty() && open_.front().blurPixels > kUnseenBlurPixels &&
         splats + (std::size_t{kSplatsPerMerge - 1} * kSplatsPerPage) <= budget) {
    std::ranges::pop_heap(open_);
    const auto [blur, cloud, page, level] = open_.back();
    open_.pop_back();
    splats -= kSplatsPerPage;
    const SplatLevels& levels = clouds.setOf(cloudAt(cloud)).levels;
    const std::uint32_t first = (page - levels.firstPages[level]) * kSplatsPerMerge;
    for (std::uint32_t i = first; i < std::min(first + kSplatsPerMerge, levels.pagesOf(level - 1)); ++i)
      offer(cloud, level - 1, i);
  }

  chosen_.swap(before_);
  chosen_.clear();
  for (const Candidate& candidate : open_)
    chosen_.push_back((std::uint64_t{candidate.cloud} << 32U) | candidate.page);
  std::ranges::sort(chosen_);
  pages_.assign(chosen_.begin(), chosen_.end());
  return chosen_ != before_;
}

bool SplatCut::clear() {
  const bool hadAny = !chosen_.empty();
  chosen_.clear();
  pages_.clear();
  return hadAny;
}

std::span<const std::uint32_t> SplatCut::pagesOf(std::uint32_t cloud) const {
  const auto own = std::ranges::equal_range(
      chosen_, cloud, {}, [](std::uint64_t entry) { return static_cast<std::uint32_t>(entry >> 32U); });
  return std::span(pages_).subspan(own.begin() - chosen_.begin(), own.size());
}

}  // namespace relief::render
