#include "drawables/bends/ribbon_cutter.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace relief::render {
namespace {

glm::vec3 unitOrZero(glm::vec3 way) {
  const float length = glm::length(way);
  return length > 1e-6f ? way / length : glm::vec3(0);
}

}  // namespace

// The two segments at a joint share its edge, which is mitred up to twice the ribbon's width.
void RibbonCutter::findJoints(std::span<const RibbonPoint> points, FacedPlace faced) {
  joints_.clear();
  for (const auto& [position, width, color] : points) {
    const glm::vec3 place = position - points.front().position;
    const float step = joints_.empty() ? 0 : glm::distance(place, joints_.back().place);
    if (!joints_.empty() && step < 1e-6f) continue;
    joints_.push_back({place,
                       glm::vec3(width / 2),
                       {color.r, color.g, color.b, color.a},
                       joints_.empty() ? 0 : joints_.back().distance + step});
  }
  for (std::size_t i = 0; i < joints_.size(); ++i) {
    Joint& joint = joints_[i];
    const glm::vec3 towards =
        glm::dvec3(faced) - (glm::dvec3(points.front().position) + glm::dvec3(joint.place)) * faced.w;
    const auto leftOf = [&](glm::vec3 way) {
      return unitOrZero(glm::cross(unitOrZero(towards), unitOrZero(way)));
    };
    const glm::vec3 before = leftOf(joint.place - joints_[std::max<std::size_t>(i, 1) - 1].place);
    const glm::vec3 after = leftOf(joints_[std::min(i + 1, joints_.size() - 1)].place - joint.place);
    const glm::vec3 either = before != glm::vec3(0) ? before : after;
    const glm::vec3 between = unitOrZero(before + after);
    joint.side *= between != glm::vec3(0) ? between / std::max(glm::dot(between, either), 0.5f) : either;
  }
}

void RibbonCutter::cut(std::span<const RibbonPoint> points, const Ribbon& ribbon, const AtlasPiece& piece,
                       FacedPlace faced, float longest, std::vector<ArtTriangle>& triangles) {
  constexpr double kMostCopies = 4096;
  constexpr double kMostCuts = 256;
  findJoints(points, ribbon.liesFlat ? FacedPlace(0, 0, 1, 0) : faced);
  if (joints_.size() < 2) return;
  const double whole = joints_.back().distance;
  const double repeat = ribbon.repeat > 0 ? std::max<double>(ribbon.repeat, whole / kMostCopies) : whole;
  const double stride = std::max<double>(longest, whole / kMostCuts);
  const double scroll = glm::fract(double{ribbon.scroll});
  for (std::size_t i = 1; i < joints_.size(); ++i) {
    const Joint& from = joints_[i - 1];
    const Joint& to = joints_[i];
    for (double start = from.distance; start < to.distance;) {
      const double copy = std::floor((start / repeat) - scroll + 1e-6);
      const double end = std::min({double{to.distance}, start + stride, (copy + 1 + scroll) * repeat});
      const auto at = [&](double distance, float left) {
        const auto share = static_cast<float>((distance - from.distance) / (to.distance - from.distance));
        const glm::vec<4, std::uint8_t> color = glm::mix(from.color, to.color, share) + 0.5f;
        const glm::vec2 uv((distance / repeat) - scroll - copy, (1 - left) / 2);
        return ArtVertex{glm::mix(from.place + from.side * left, to.place + to.side * left, share),
                         {color.r, color.g, color.b, color.a},
                         uv * piece.imageSize - piece.origin};
      };
      triangles.push_back(ArtTriangle::of(at(start, 1), at(start, -1), at(end, -1)));
      triangles.push_back(ArtTriangle::of(at(start, 1), at(end, -1), at(end, 1)));
      start = end;
    }
  }
}

}  // namespace relief::render
