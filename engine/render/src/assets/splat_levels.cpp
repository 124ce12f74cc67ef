#include "assets/splat_levels.hpp"

#include <algorithm>
#include <bit>
#include <glm/glm.hpp>
#include <relief/core/detail/job_parts.hpp>

#include "scene/bounds.hpp"

namespace relief::render {
namespace {

struct PlacedSplat {
  glm::vec3 position;
  std::uint32_t index;
};

// Splits each aligned run of `length` across its longest side, and its halves in turn, until the runs are
// `shortest` long. So every aligned run whose length is a power of two is a cell of a k-d tree.
void splitCells(std::span<PlacedSplat> splats, std::size_t length, std::size_t shortest) {
  for (; length > shortest; length /= 2) {
    for (std::size_t first = 0; first + (length / 2) < splats.size(); first += length) {
      const std::span<PlacedSplat> cell = splats.subspan(first, std::min(length, splats.size() - first));
      glm::vec3 low = cell.front().position;
      glm::vec3 high = low;
      for (const PlacedSplat& splat : cell) {
        low = glm::min(low, splat.position);
        high = glm::max(high, splat.position);
      }
      const glm::vec3 size = high - low;
      int axis = size.y > size.x ? 1 : 0;
      if (size.z > size[axis]) axis = 2;
      // No two compare equal, so every standard library finds the same halves.
      std::ranges::nth_element(cell, cell.begin() + static_cast<std::ptrdiff_t>(length / 2),
                               [axis](const PlacedSplat& a, const PlacedSplat& b) {
                                 return a.position[axis] != b.position[axis]
                                            ? a.position[axis] < b.position[axis]
                                            : a.index < b.index;
                               });
    }
  }
}

std::vector<std::uint32_t> orderInSpace(const SplatSet& set, std::span<const std::uint32_t> kept) {
  constexpr std::size_t kJobs = 16;
  std::vector<PlacedSplat> splats(kept.size());
  for (std::uint32_t i = 0; i < kept.size(); ++i) splats[i] = {set.splats[kept[i]].position, i};
  const std::size_t length = std::bit_ceil(splats.size()) / kJobs;
  splitCells(splats, length * kJobs, length);
  std::vector<std::uint32_t> order(splats.size());
  detail::forEachRange("order splats", splats.size(), length, [&](std::size_t first, std::size_t end) {
    splitCells(std::span(splats).subspan(first, end - first), length, kSplatsPerMerge);
    for (std::size_t i = first; i < end; ++i) order[i] = splats[i].index;
    for (std::size_t i = first; i < end; i += kSplatsPerMerge)
      std::sort(order.data() + i, order.data() + std::min<std::size_t>(i + kSplatsPerMerge, end));
  });
  return order;
}

// Turns a symmetric matrix into its eigenvalues, on its diagonal, by Jacobi's rotations. It returns the
// eigenvectors, which are a rotation.
glm::dmat3 diagonalise(glm::dmat3& matrix) {
  constexpr int kRotations = 12;
  glm::dmat3 axes(1);
  for (int i = 0; i < kRotations; ++i) {
    const int p = i % 3;
    const int q = (i + 1) % 3;
    if (std::abs(matrix[p][q]) <= 1e-9 * (matrix[p][p] + matrix[q][q])) continue;
    const double ratio = (matrix[q][q] - matrix[p][p]) / (2 * matrix[p][q]);
    const double tangent = std::copysign(1.0, ratio) / (std::abs(ratio) + std::sqrt((ratio * ratio) + 1));
    glm::dmat3 turn(1);
    turn[p][p] = turn[q][q] = 1 / std::sqrt((tangent * tangent) + 1);
    turn[q][p] = tangent * turn[p][p];
    turn[p][q] = -turn[q][p];
    matrix = glm::transpose(turn) * matrix * turn;
    axes *= turn;
  }
  return axes;
}

// A splat stops light in proportion to this, over all directions.
double areaOf(glm::dvec3 scale) { return glm::length(scale * glm::dvec3(scale.y, scale.z, scale.x)); }

// Writes the Gaussian that has the mean and the covariance of these together, and stops as much light. It
// returns how far they lie from it.
float merge(const SplatSet& from, std::span<const std::uint32_t> indices, SplatSet& to, std::size_t at) {
  constexpr double kMostWidening = 1.75;  // So much closes the gaps between the splats of a solid surface.
  const auto weightOf = [](const Splat& splat) {
    return (std::clamp<double>(splat.opacity, 0, 1) * areaOf(splat.scale)) + 1e-200;
  };
  double total = 0;
  glm::dvec3 mean(0);
  for (const std::uint32_t index : indices) {
    total += weightOf(from.splats[index]);
    mean += glm::dvec3(from.splats[index].position) * weightOf(from.splats[index]);
  }
  mean /= total;

  const auto coefficients = static_cast<std::size_t>(shCoefficients(from.shDegree));
  glm::dmat3 covariance(0);
  glm::vec3 color(0);
  double spread = 0;
  for (const std::uint32_t index : indices) {
    const Splat& splat = from.splats[index];
    const double share = weightOf(splat) / total;
    const glm::dvec3 offset = glm::dvec3(splat.position) - mean;
    const glm::dmat3 axes = glm::mat3_cast(glm::normalize(glm::dquat(splat.rotation)));
    covariance += glm::outerProduct(offset, offset * share);
    for (int i = 0; i < 3; ++i)
      covariance += glm::outerProduct(axes[i], axes[i] * (share * splat.scale[i] * splat.scale[i]));
    spread += glm::dot(offset, offset) * share;
    color += splat.color * static_cast<float>(share);
    for (std::size_t i = 0; i < coefficients; ++i)
      to.sh[(at * coefficients) + i] += from.sh[(index * coefficients) + i] * static_cast<float>(share);
  }
  const glm::dmat3 axes = diagonalise(covariance);
  const glm::dvec3 scale =
      glm::sqrt(glm::clamp(glm::dvec3(covariance[0].x, covariance[1].y, covariance[2].z), 1e-30, 1e30));
  const double opacity = total / areaOf(scale);
  to.splats[at] = {mean, scale * std::clamp(std::sqrt(opacity), 1.0, kMostWidening),
                   glm::quat(glm::quat_cast(axes)), color, static_cast<float>(std::min(opacity, 1.0))};
  return static_cast<float>(std::min(std::sqrt(spread), 1e30));
}

class LevelBuilder {
 public:
  LevelBuilder(SplatLevels& levels, glm::dvec3 middle) : levels_(levels), middle_(middle) {}

  // Adds the pages of a level, whose splats are at those indices of the set. It returns the next level.
  SplatSet add(const SplatSet& set, std::span<const std::uint32_t> indices) {
    const std::size_t count = detail::rangesIn(indices.size(), kSplatsPerMerge);
    SplatSet next{std::vector<Splat>(count), set.shDegree,
                  std::vector(count * shCoefficients(set.shDegree), glm::vec3(0))};
    std::vector<float> blurs(count);
    std::vector<Bounds> boxes(detail::rangesIn(indices.size(), kSplatsPerPage));
    const std::size_t firstPage = levels_.pages.size();
    levels_.pages.resize(firstPage + boxes.size());
    detail::forEachRange(
        "merge splats", indices.size(), kSplatsPerPage, [&](std::size_t first, std::size_t end) {
          const std::size_t page = first / kSplatsPerPage;
          boxes[page] = boundsOf(set, indices.subspan(first, end - first), page);
          double blur = 0;
          for (std::size_t i = first; i < std::min(end, blurs_.size()); ++i) blur += blurs_[i];
          levels_.pages[firstPage + page] = {
              boxes[page].middle() - middle_,
              static_cast<float>(std::min(glm::length(boxes[page].size()) / 2, 1e30)),
              static_cast<float>(blur / static_cast<double>(end - first))};
          for (std::size_t i = first; i < end; i += kSplatsPerMerge) {
            const auto some = indices.subspan(i, std::min<std::size_t>(kSplatsPerMerge, end - i));
            blurs[i / kSplatsPerMerge] = merge(set, some, next, i / kSplatsPerMerge);
          }
        });
    levels_.firstPages.push_back(static_cast<std::uint32_t>(levels_.pages.size()));
    blurs_ = std::move(blurs);
    boxes_ = std::move(boxes);
    return next;
  }

 private:
  [[nodiscard]] Bounds boundsOf(const SplatSet& set, std::span<const std::uint32_t> indices,
                                std::size_t page) const {
    Bounds box;
    for (const std::uint32_t index : indices) {
      const Splat& splat = set.splats[index];
      const glm::vec3 scale = glm::abs(splat.scale);
      box.add(
          Bounds{splat.position, splat.position}.grown(kDrawnSigmas * std::max({scale.x, scale.y, scale.z})));
    }
    for (std::size_t i = page * kSplatsPerMerge; i < std::min((page + 1) * kSplatsPerMerge, boxes_.size());
         ++i)
      box.add(boxes_[i]);
    return box;
  }

  SplatLevels& levels_;
  glm::dvec3 middle_;
  // These are of the splats of the level to come, and of the pages of the one before.
  std::vector<float> blurs_;
  std::vector<Bounds> boxes_;
};

}  // namespace

SplatLevels levelsOf(const SplatSet& set, std::span<const std::uint32_t> kept, glm::dvec3 middle) {
  SplatLevels levels{.order = orderInSpace(set, kept), .firstPages = {0}};
  std::vector<std::uint32_t> indices;
  indices.reserve(kept.size());
  for (const std::uint32_t record : levels.order) indices.push_back(kept[record]);
  LevelBuilder builder(levels, middle);
  SplatSet level = builder.add(set, indices);
  while (levels.pagesOf(levels.count() - 1) > 1) {
    indices.resize(level.splats.size());
    for (std::uint32_t i = 0; i < indices.size(); ++i) levels.merged.add(level, indices[i] = i, middle);
    levels.merged.padTo(detail::rangesIn(levels.merged.records.size(), kSplatsPerPage) * kSplatsPerPage,
                        set.shDegree);
    level = builder.add(level, indices);
  }
  // The last record is clear, since the coarsest level cannot be sure to leave room for one.
  levels.merged.padTo(levels.merged.records.size() + 1, set.shDegree);
  levels.order.resize(std::size_t{levels.pagesOf(0)} * kSplatsPerPage,
                      static_cast<std::uint32_t>(kept.size() + levels.merged.records.size() - 1));
  return levels;
}

}  // namespace relief::render
