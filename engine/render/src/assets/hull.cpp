#include "assets/hull.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <limits>
#include <optional>
#include <tuple>
#include <vector>

namespace relief::render {
namespace {

using Polygon = std::vector<glm::dvec2>;

// Slanted edges cross more of the rasteriser's blocks, so a fitted quad must save this much to be worth it.
constexpr double kWorthwhileArea = 0.85;
constexpr double kLargestCorner = std::numeric_limits<std::int16_t>::max();

double cross(glm::dvec2 a, glm::dvec2 b) { return (a.x * b.y) - (a.y * b.x); }

double area(const Polygon& polygon) {
  double sum = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i)
    sum += cross(polygon[i], polygon[(i + 1) % polygon.size()]);
  return sum / 2;
}

// Andrew's monotone chain. The result has a positive area.
Polygon convexHull(Polygon points) {
  std::ranges::sort(points, {}, [](glm::dvec2 p) { return std::pair(p.x, p.y); });
  Polygon hull;
  for (int side = 0; side < 2; ++side) {
    const std::size_t start = hull.size();
    for (const glm::dvec2 point : points) {
      while (hull.size() >= start + 2 &&
             cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0) {
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

// Where the neighbours of edge i meet when it is taken out.
std::optional<glm::dvec2> cornerWithout(const Polygon& polygon, std::size_t i) {
  const auto at = [&](std::size_t step) { return polygon[(i + step) % polygon.size()]; };
  const glm::dvec2 before = at(0) - at(polygon.size() - 1);
  const glm::dvec2 after = at(2) - at(1);
  const double turn = cross(before, after);
  if (turn <= 1e-9) return std::nullopt;
  return at(0) + before * (cross(at(1) - at(0), after) / turn);
}

// Takes out the edge whose loss adds the least area. A convex polygon of five or more edges always has one.
bool dropEdge(Polygon& polygon) {
  double leastAdded = std::numeric_limits<double>::infinity();
  std::size_t edge = polygon.size();
  glm::dvec2 corner{};
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const auto meeting = cornerWithout(polygon, i);
    if (!meeting) continue;
    const double added =
        std::abs(cross(*meeting - polygon[i], polygon[(i + 1) % polygon.size()] - polygon[i]));
    if (added < leastAdded) std::tie(leastAdded, edge, corner) = std::tuple(added, i, *meeting);
  }
  if (edge == polygon.size()) return false;
  polygon[edge] = corner;
  polygon.erase(polygon.begin() + static_cast<std::ptrdiff_t>((edge + 1) % polygon.size()));
  return true;
}

}  // namespace

Hull fitHull(std::span<const RowSpan> rows) {
  constexpr double kMargin =
      1.5;  // This is one step, and half of one that rounding the corners may take back.
  Polygon points;
  glm::ivec2 low(std::numeric_limits<int>::max());
  glm::ivec2 high(0);
  for (int y = 0; y < std::ssize(rows); ++y) {
    const auto [begin, end] = rows[y];
    if (end <= begin) continue;
    low = glm::min(low, {begin, y});
    high = glm::max(high, {end, y + 1});
    const glm::dvec2 from = glm::dvec2(begin, y) * double{kHullStepsPerTexel} - kMargin;
    const glm::dvec2 to = glm::dvec2(end, y + 1) * double{kHullStepsPerTexel} + kMargin;
    points.insert(points.end(), {from, {to.x, from.y}, to, {from.x, to.y}});
  }
  if (points.empty()) return {};

  const glm::ivec2 from = low * kHullStepsPerTexel - 1;
  const glm::ivec2 to = high * kHullStepsPerTexel + 1;
  Hull hull{{low, high - low}, {from, {to.x, from.y}, to, {from.x, to.y}}};

  Polygon quad = convexHull(std::move(points));
  while (quad.size() > 4 && dropEdge(quad)) {
  }
  const bool fits = std::ranges::all_of(
      quad, [](glm::dvec2 p) { return std::max(std::abs(p.x), std::abs(p.y)) < kLargestCorner; });
  if (quad.size() == 4 && fits && area(quad) < kWorthwhileArea * (to.x - from.x) * (to.y - from.y)) {
    // The quad is split from corner 0 to corner 2, so make that the shorter diagonal.
    const auto squared = [](glm::dvec2 v) { return (v.x * v.x) + (v.y * v.y); };
    if (squared(quad[0] - quad[2]) > squared(quad[1] - quad[3])) std::ranges::rotate(quad, quad.begin() + 1);
    std::ranges::transform(quad, hull.corners.begin(),
                           [](glm::dvec2 p) { return glm::ivec2(glm::round(p)); });
  }
  return hull;
}

}  // namespace relief::render
