#include "drawables/art_meshes/depth_planes.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace relief::render {
namespace {

// The value at a texel of a block is dot(plane, (x, y, 1)).
using ValuePlane = glm::vec3;

// Takes the planes of one block of texels, the largest first.
class PlaneFitter {
 public:
  PlaneFitter(const DepthTexels& depth, float tolerance) : depth_(depth), tolerance_(tolerance) {}

  void fit(const Pixels& colors, PixelRect block, std::size_t leastTexels,
           std::vector<DepthTriangle>& triangles) {
    constexpr int kMostPlanes = 24;
    origin_ = block.origin;
    left_.clear();
    for (int y = 0; y < block.size.y; ++y) {
      const std::size_t first = (static_cast<std::size_t>(origin_.y + y) * colors.width()) + origin_.x;
      for (int x = 0; x < block.size.x; ++x) {
        if (colors.data()[first + x].a >= 128)
          left_.emplace_back(x, y, DepthTexels::valueOf(depth_.pixels.data()[first + x]));
      }
    }
    for (int count = 0; count < kMostPlanes && left_.size() >= (count == 0 ? 1 : leastTexels); ++count)
      take(bestPlane(), triangles);
  }

 private:
  [[nodiscard]] bool holds(ValuePlane plane, glm::vec3 texel) const {
    return std::abs((plane.x * texel.x) + (plane.y * texel.y) + plane.z - texel.z) <= tolerance_;
  }

  // Fits the plane anew, by least squares, to a sample of the texels that it holds. It returns how many.
  int refine(ValuePlane& plane, std::size_t stride) const {
    glm::dmat3 moments(1e-2);  // This keeps the old plane where the texels lie in a line.
    glm::dvec3 sums(0);
    int count = 0;
    for (std::size_t i = 0; i < left_.size(); i += stride) {
      if (!holds(plane, left_[i])) continue;
      const glm::dvec3 place(left_[i].x, left_[i].y, 1);
      moments += glm::outerProduct(place, place);
      sums += place * (left_[i].z - glm::dot(place, glm::dvec3(plane)));
      ++count;
    }
    plane += glm::inverse(moments) * sums;
    return count;
  }

  [[nodiscard]] ValuePlane bestPlane() const {
    constexpr std::size_t kSeeds = 4;
    constexpr std::size_t kSample = 96;
    const std::size_t stride = (left_.size() / kSample) | 1U;
    ValuePlane best(0, 0, left_.front().z);
    int most = 0;
    for (std::size_t seed = 0; seed < kSeeds && 2 * stride * most < left_.size(); ++seed) {
      const glm::vec3 texel = left_[((2 * seed) + 1) * left_.size() / (2 * kSeeds)];
      const glm::ivec2 at = origin_ + glm::ivec2(texel);
      const glm::vec2 slope = depth_.slopeOf(depth_.pixels.at(at.x, at.y));
      ValuePlane plane(slope, texel.z - glm::dot(slope, glm::vec2(texel)));
      refine(plane, stride);
      if (const int count = refine(plane, stride); count > most) {
        best = plane;
        most = count;
      }
    }
    return best;
  }

  void take(ValuePlane plane, std::vector<DepthTriangle>& triangles) {
    glm::ivec2 low(kAtlasPageSide);
    glm::ivec2 high(-1);
    std::erase_if(left_, [&](glm::vec3 texel) {
      if (!holds(plane, texel)) return false;
      low = glm::min(low, glm::ivec2(texel) - 1);
      high = glm::max(high, glm::ivec2(texel) + 1);
      return true;
    });
    if (high.x < 0) return;
    const auto add = [&](glm::ivec2 corner) {
      const auto valueAt = [&](glm::ivec2 at) { return glm::dot(plane, glm::vec3(at, 1)); };
      triangles.push_back(packDepthTriangle({origin_ + low, origin_ + corner, origin_ + high},
                                            {valueAt(low), valueAt(corner), valueAt(high)}));
    };
    add({high.x, low.y});
    add({low.x, high.y});
  }

  const DepthTexels& depth_;
  float tolerance_;
  glm::ivec2 origin_{0};
  std::vector<glm::vec3>
      left_;  // These texels have no plane yet. Each has its place in the block and its value.
};

}  // namespace

float fitDepthPlanes(const DepthTexels& depth, const Pixels& colors, int level,
                     std::vector<DepthTriangle>& triangles) {
  const int side = level == 0 ? 32 : 64;
  const float tolerance = (0.5f * depth.slopeScale * static_cast<float>(1 << level)) + (0.6f * depth.quantum);
  PlaneFitter fitter(depth, tolerance);
  for (int y = 0; y < colors.height(); y += side) {
    for (int x = 0; x < colors.width(); x += side)
      fitter.fit(colors, {{x, y}, glm::min(colors.size() - glm::ivec2(x, y), side)}, 3U << (2 * level),
                 triangles);
  }
  return tolerance;
}

}  // namespace relief::render
