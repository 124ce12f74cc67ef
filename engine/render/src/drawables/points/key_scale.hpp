// Turns depth along the view axis into the whole numbers that a run of particles and splats is sorted by.
#pragma once

#include <bit>
#include <cmath>

#include "drawables/points/point_plan.hpp"

namespace relief::render {

class KeyScale {
 public:
  // For the particles and splats within `all`, with a power of two of keys to a unit: up to `finest`, as far
  // as 30 bits allow.
  KeyScale(glm::dvec3 axis, const Bounds& all, double finest) : towards_(-axis) {
    constexpr double kMostKeys = 1 << 29;
    const Interval range = all.empty() ? Interval{0, 0} : intervalOf(all, towards_);
    keysPerUnit_ =
        std::exp2(std::floor(std::log2(std::min(finest, kMostKeys / std::max(range.length(), 1e-30)))));
    base_ = std::floor(range.low * keysPerUnit_) - 1;
    dead_ = std::bit_ceil(static_cast<std::uint32_t>(range.length() * keysPerUnit_) + 6) - 1;
  }

  // `middle` is that of the group's particles and splats, in the world. Floats are finest there.
  void weigh(PointGroup& group, const glm::dmat4x3& worldFromOwn, glm::dvec3 middle) const {
    const auto bias =
        static_cast<float>(std::round(glm::dot(towards_, worldFromOwn[3] - middle) * keysPerUnit_));
    group.keyWeights = {towards_ * glm::dmat3(worldFromOwn) * keysPerUnit_, bias};
    group.keyOffset = within(std::round(glm::dot(towards_, worldFromOwn[3]) * keysPerUnit_) - bias - base_);
  }

  [[nodiscard]] KeyRecord recordFor(const ViewConstants& view) const {
    const double nearness = glm::dot(towards_, view.origin);
    const std::int32_t atOrigin = within(std::round(nearness * keysPerUnit_) - base_);
    return {atOrigin, dead_, static_cast<float>(1 / keysPerUnit_),
            static_cast<float>(((atOrigin + base_) / keysPerUnit_) - nearness)};
  }

 private:
  [[nodiscard]] std::int32_t within(double key) const {
    return static_cast<std::int32_t>(std::clamp(key, 0.0, static_cast<double>(dead_)));
  }

  glm::dvec3 towards_;
  double keysPerUnit_, base_;
  std::uint32_t dead_;
};

}  // namespace relief::render
