#include "scenery/patch.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>
#include <limits>
#include <numeric>

namespace relief::render {
namespace {

constexpr float kSamePlane = 2e-4f;
constexpr std::uint32_t kFacesPerLeaf = 3;
constexpr std::size_t kDeepest = 64;

bool meets(const Patch& patch, const PatchFace& face, const PatchRay& ray, PatchHit& hit) {
  const float closing = glm::dot(face.normal, ray.way);
  const glm::vec3 start = ray.from - face.corner;
  const float distance = -glm::dot(face.normal, start) / closing;
  const bool isInRange = distance > 0 && distance < hit.distance + kSamePlane;
  if (!isInRange || (face.flags & ray.needs) != ray.needs) return false;
  // Faces overlap by a hair, so that no ray slips between two.
  constexpr float kRim = 1e-4f;
  const glm::vec3 point = start + ray.way * distance;
  const glm::vec2 place(glm::dot(point, face.toU), glm::dot(point, face.toV));
  if (std::min(place.x, place.y) < -kRim ||
      std::max({place.x, place.y, glm::dot(place, face.cut)}) > 1 + kRim)
    return false;
  const bool isBack = closing > 0;
  if (isBack && (face.flags & ray.ignoredBacks) != 0 && (face.flags & PatchFace::kTwoSided) == 0)
    return false;
  if (face.mask != PatchFace::kNoMask) {
    const glm::uvec2 bit = glm::clamp(place * 16.0f, 0.0f, 15.0f);
    if (((patch.masks[face.mask][bit.y] >> bit.x) & 1U) == 0) return false;
  }
  if (hit.face != nullptr && distance > hit.distance - kSamePlane) {
    const auto rankOf = [](const PatchFace& one, bool fromBehind) {
      return std::pair(!fromBehind || (one.flags & PatchFace::kTwoSided) != 0, one.order);
    };
    if (rankOf(face, isBack) < rankOf(*hit.face, hit.isBack)) return false;
  }
  hit = {distance, &face, place, isBack};
  return true;
}

}  // namespace

bool Patch::trace(const PatchRay& ray, PatchHit& hit) const {
  if (nodes.empty()) return false;
  const auto inverseOf = [](float way) { return 1 / (std::abs(way) > 1e-20f ? way : 1e-20f); };
  const glm::vec3 inverse(inverseOf(ray.way.x), inverseOf(ray.way.y), inverseOf(ray.way.z));
  constexpr float kMiss = std::numeric_limits<float>::max();
  const auto entryTo = [&](const Node& node) {
    const glm::vec3 toLow = (node.low - ray.from) * inverse;
    const glm::vec3 toHigh = (node.high - ray.from) * inverse;
    const glm::vec3 ins = glm::min(toLow, toHigh);
    const glm::vec3 outs = glm::max(toLow, toHigh);
    const float in = glm::max(glm::max(ins.x, ins.y), glm::max(ins.z, 0.0f));
    return in <= glm::min(glm::min(outs.x, outs.y), outs.z) ? in : kMiss;
  };
  std::array<std::pair<float, std::uint32_t>, kDeepest> waiting;
  waiting[0] = {entryTo(nodes[0]), 0};
  bool hasMet = false;
  for (std::size_t count = 1; count > 0;) {
    const auto [entry, index] = waiting[--count];
    if (entry > hit.distance + kSamePlane) continue;
    const Node& node = nodes[index];
    for (std::uint32_t i = 0; i < node.faces; ++i)
      hasMet = meets(*this, faces[node.first + i], ray, hit) || hasMet;
    if (node.faces > 0) continue;
    const std::pair first(entryTo(nodes[node.first]), node.first);
    const std::pair second(entryTo(nodes[node.first + 1]), node.first + 1);
    const bool isFirstNearer = first.first < second.first;
    waiting[count++] = isFirstNearer ? second : first;
    waiting[count++] = isFirstNearer ? first : second;
  }
  return hasMet;
}

bool Patch::touches(glm::vec3 low, glm::vec3 high, std::uint8_t needs) const {
  const auto overlaps = [&](glm::vec3 otherLow, glm::vec3 otherHigh) {
    return glm::all(glm::lessThanEqual(low, otherHigh)) && glm::all(glm::lessThanEqual(otherLow, high));
  };
  std::array<std::uint32_t, kDeepest> waiting{};
  for (std::size_t count = nodes.empty() ? 0 : 1; count > 0;) {
    const Node& node = nodes[waiting[--count]];
    if (!overlaps(node.low, node.high)) continue;
    for (std::uint32_t i = node.first; i < node.first + node.faces; ++i) {
      if ((faces[i].flags & needs) == needs && overlaps(boxes[i].first, boxes[i].second)) return true;
    }
    if (node.faces > 0) continue;
    waiting[count++] = node.first;
    waiting[count++] = node.first + 1;
  }
  return false;
}

// Each node is halved where its faces' middles are spread widest, which keeps the tree shallow.
void Patch::buildTree() {
  if (faces.empty()) return;
  std::vector<std::uint32_t> order(faces.size());
  std::iota(order.begin(), order.end(), 0U);
  const auto middleOf = [&](std::uint32_t face) { return boxes[face].first + boxes[face].second; };
  nodes.push_back({.first = 0, .faces = static_cast<std::uint32_t>(faces.size())});
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    Node node = nodes[index];
    std::tie(node.low, node.high) = boxes[order[node.first]];
    glm::vec3 least = node.low + node.high;
    glm::vec3 most = least;
    for (std::uint32_t i = node.first; i < node.first + node.faces; ++i) {
      node.low = glm::min(node.low, boxes[order[i]].first);
      node.high = glm::max(node.high, boxes[order[i]].second);
      least = glm::min(least, middleOf(order[i]));
      most = glm::max(most, middleOf(order[i]));
    }
    if (node.faces > kFacesPerLeaf) {
      const glm::vec3 spread = most - least;
      int axis = spread.x > spread.y ? 0 : 1;
      if (spread.z > spread[axis]) axis = 2;
      const auto first = order.begin() + node.first;
      const std::uint32_t half = node.faces / 2;
      std::ranges::nth_element(first, first + half, first + node.faces, {},
                               [&](std::uint32_t face) { return middleOf(face)[axis]; });
      const auto children = static_cast<std::uint32_t>(nodes.size());
      nodes.push_back({.first = node.first, .faces = half});
      nodes.push_back({.first = node.first + half, .faces = node.faces - half});
      node.first = children;
      node.faces = 0;
    }
    nodes[index] = node;
  }
  const auto reorder = [&](auto& values) {
    const auto before = values;
    for (std::size_t i = 0; i < order.size(); ++i) values[i] = before[order[i]];
  };
  reorder(faces);
  reorder(boxes);
}

}  // namespace relief::render
