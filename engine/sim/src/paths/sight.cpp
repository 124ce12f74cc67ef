#include <cmath>
#include <relief/sim/sight.hpp>

namespace relief::sim {

// A ray misses what it starts inside, so one goes each way.
bool hasLineOfSight(const Colliders& colliders, glm::vec3 from, glm::vec3 to, const Filter& filter) {
  const auto isBarred = [&](glm::vec3 start, glm::vec3 end) {
    constexpr float kOnSurface = 1e-3f;  // What the end lies on is not between the two.
    const std::optional<Hit> hit = colliders.raycast(start, end, filter);
    return hit && (1 - hit->fraction) * glm::distance(start, end) > kOnSurface;
  };
  return !isBarred(from, to) && !isBarred(to, from);
}

std::vector<glm::ivec2> fieldOfView(const Colliders& colliders, glm::vec3 eye,
                                    const SightSettings& settings) {
  const float size = settings.cellSize;
  expect(size > 0 && settings.range >= 0 && settings.range / size <= 1024 && glm::length(eye) / size < 1e9f,
         "InvalidSight", "a field of view needs a finite eye, cells with a size, and a range of up to 1,024");
  const int reach = static_cast<int>(std::ceil(settings.range / size)) + 1;
  const glm::ivec2 own = glm::floor(glm::vec2(eye) / size);
  const auto middleOf = [&](glm::ivec2 offset) {
    return glm::vec3((glm::vec2(own + offset) + 0.5f) * size, eye.z);
  };
  const auto wayTo = [&](glm::ivec2 offset) { return glm::vec2(middleOf(offset) - eye); };
  const float leastCosine = settings.angle < 2 * kPi ? directionOf(settings.angle / 2).x - 1e-6f : -2;
  const auto isInCone = [&](glm::ivec2 offset) {
    const float distance = glm::length(wayTo(offset));
    return distance <= settings.range &&
           glm::dot(wayTo(offset), settings.facing) >= leastCosine * distance * glm::length(settings.facing);
  };

  const std::size_t side = (2 * static_cast<std::size_t>(reach)) + 3;  // The grid has a margin of one cell.
  const auto indexOf = [&](glm::ivec2 offset) {
    return ((offset.y + reach + 1) * side) + offset.x + reach + 1;
  };
  const auto forEachOffset = [](int most, const auto& visit) {
    for (int y = -most; y <= most; ++y) {
      for (int x = -most; x <= most; ++x) visit(glm::ivec2(x, y));
    }
  };
  std::vector<bool> isOpen(side * side);
  forEachOffset(reach, [&](glm::ivec2 offset) {
    isOpen[indexOf(offset)] =
        offset == glm::ivec2(0) ||
        (isInCone(offset) && hasLineOfSight(colliders, eye, middleOf(offset), settings.blockedBy));
  });

  std::vector<glm::ivec2> seen;
  std::vector<ColliderId> walls;
  forEachOffset(reach, [&](glm::ivec2 offset) {
    bool isFaced = false;
    forEachOffset(1, [&](glm::ivec2 step) {
      isFaced =
          isFaced || (isOpen[indexOf(offset + step)] && step.x * offset.x <= 0 && step.y * offset.y <= 0);
    });
    walls.clear();
    if (isFaced && !isOpen[indexOf(offset)] && isInCone(offset))
      colliders.findOverlaps({.center = middleOf(offset), .halfExtents = glm::vec3(0)}, walls,
                             settings.blockedBy);
    if (isOpen[indexOf(offset)] || !walls.empty()) seen.push_back(own + offset);
  });
  return seen;
}

}  // namespace relief::sim
