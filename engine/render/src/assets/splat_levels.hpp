// A large set's levels of detail. Each splat of a level stands for eight of the level below, and the set's
// own splats are level 0.
#pragma once

#include <span>

#include "assets/splat_records.hpp"

namespace relief::render {

// A level is chosen for a page of neighbouring splats at a time. Page p of a level stands for the pages 8p to
// 8p + 7 of the level below.
inline constexpr std::uint32_t kSplatPageShift = 8, kSplatsPerPage = 1U << kSplatPageShift;
inline constexpr std::uint32_t kSplatsPerMerge = 8;
inline constexpr std::size_t kLeastSplatsWithLevels = 16384;

struct SplatPage {
  glm::vec3 center{0.0f};  // This and `radius` give a sphere round all that it and its finer pages draw.
  float radius = 0;
  float blur = 0;  // On average its splats lie so far from those that they stand for.
};

struct SplatLevels {
  [[nodiscard]] bool empty() const { return pages.empty(); }
  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(firstPages.size() - 1); }
  [[nodiscard]] std::uint32_t pagesOf(std::uint32_t level) const {
    return firstPages[level + 1] - firstPages[level];
  }
  // A splat is named by its index among the set's own records, or by their number plus its index in `merged`.
  // Returns the name that the splat at this place of the pages has.
  [[nodiscard]] std::uint32_t splatAt(std::uint32_t place, std::uint32_t ownSplats) const {
    return place < order.size() ? order[place] : ownSplats + place - static_cast<std::uint32_t>(order.size());
  }
  [[nodiscard]] std::size_t bytes() const {
    return std::span(order).size_bytes() + std::span(pages).size_bytes() + merged.bytes();
  }

  // The set's own splats keep their order, which decides ties, so the pages of level 0 are lists of names.
  std::vector<std::uint32_t> order;
  // These are the pages of the other levels in turn. Clear splats fill the last page of every level.
  SplatRecords merged;
  std::vector<SplatPage> pages;
  std::vector<std::uint32_t> firstPages;  // It has the first page of each level, and the end of them all.
};

// `kept` has the index in the set of each of its own records. Places count from `middle`.
[[nodiscard]] SplatLevels levelsOf(const SplatSet& set, std::span<const std::uint32_t> kept,
                                   glm::dvec3 middle);

}  // namespace relief::render
