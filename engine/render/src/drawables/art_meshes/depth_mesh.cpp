#include "drawables/art_meshes/depth_mesh.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "drawables/art_meshes/depth_planes.hpp"

namespace relief::render {
namespace {

// A square grid of 2^n + 1 vertices a side, with one at the middle of each texel. Splitting a right triangle
// adds the vertex in the middle of its hypotenuse, whose error includes those of all later splits.
class SplitGrid {
 public:
  SplitGrid(const DepthTexels& depth, const Pixels& colors)
      : depth_(depth),
        colors_(colors),
        last_(depth.pixels.size() - 1),
        side_(static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(last_.x, last_.y))))),
        errors_(static_cast<std::size_t>(side_ + 1) * (side_ + 1), kNoArt) {
    for (int half = 1; half < side_; half *= 2) measureLevel(half);
  }

  // Returns the least error above `least` that leaves about `budget` triangles.
  [[nodiscard]] float toleranceFor(float least, std::size_t budget) const {
    std::vector<float> larger;
    std::ranges::copy_if(errors_, std::back_inserter(larger), [least](float error) { return error > least; });
    if (larger.size() <= budget / 2) return least;
    const auto cut = larger.begin() + static_cast<std::ptrdiff_t>(budget / 2);
    std::ranges::nth_element(larger, cut, std::greater{});
    return *cut;
  }

  void addAll(float tolerance, std::vector<DepthTriangle>& triangles) const {
    add({0, 0}, {side_, side_}, {side_, 0}, tolerance, triangles);
    add({side_, side_}, {0, 0}, {0, side_}, tolerance, triangles);
  }

 private:
  static constexpr float kNoArt = -1;

  [[nodiscard]] std::size_t indexOf(glm::ivec2 at) const {
    return (static_cast<std::size_t>(at.y) * (side_ + 1)) + at.x;
  }

  // Past the map's edge its surfaces go on.
  [[nodiscard]] float valueAt(glm::ivec2 at) const {
    const glm::ivec2 inside = glm::min(at, last_);
    const Color texel = depth_.pixels.at(inside.x, inside.y);
    if (inside == at) return DepthTexels::valueOf(texel);
    const float rise = glm::dot(depth_.slopeOf(texel), glm::vec2(at - inside));
    return std::clamp(DepthTexels::valueOf(texel) + rise, 0.0f, 1.0f);
  }

  [[nodiscard]] bool hasArt(glm::ivec2 at) const {
    return at.x <= last_.x && at.y <= last_.y && colors_.at(at.x, at.y).a > 0;
  }

  // `along` leads to one end of the hypotenuse, and `child` to one of the four vertices of the next splits.
  // The last splits have none, and count the texels at their corners instead.
  void measure(glm::ivec2 at, glm::ivec2 along, glm::ivec2 child) {
    const bool isLast = child == glm::ivec2(0);
    const auto ownError = [this](glm::ivec2 texel) { return hasArt(texel) ? 0 : kNoArt; };
    float error = ownError(at);
    glm::ivec2 step = isLast ? along : child;
    for (int turn = 0; turn < 4; ++turn, step = {-step.y, step.x}) {
      const glm::ivec2 other = at + step;
      if (std::min(other.x, other.y) >= 0 && std::max(other.x, other.y) <= side_)
        error = std::max(error, isLast ? ownError(other) : errors_[indexOf(other)]);
    }
    if (error != kNoArt)
      errors_[indexOf(at)] =
          std::max(error, std::abs(valueAt(at) - ((valueAt(at - along) + valueAt(at + along)) / 2)));
  }

  void measureLevel(int half) {
    const int step = 2 * half;
    const glm::ivec2 end = glm::min(last_ + step, side_);
    for (int y = 0; y <= end.y; y += step) {
      for (int x = 0; x <= end.x; x += step) {
        if (x < side_) measure({x + half, y}, {half, 0}, glm::ivec2(half / 2));
        if (y < side_) measure({x, y + half}, {0, half}, glm::ivec2(half / 2));
      }
    }
    for (int y = 0; y < end.y; y += step) {
      for (int x = 0; x < end.x; x += step)
        measure({x + half, y + half}, {half, (x + y) / step % 2 == 0 ? half : -half}, {half, 0});
    }
  }

  // The right angle is at `c`.
  void add(glm::ivec2 a, glm::ivec2 b, glm::ivec2 c, float tolerance,
           std::vector<DepthTriangle>& triangles) const {
    if (std::abs(a.x - c.x) + std::abs(a.y - c.y) == 1) {
      if (hasArt(a) || hasArt(b) || hasArt(c)) triangles.push_back(packed({a, b, c}));
      return;
    }
    const glm::ivec2 middle = (a + b) / 2;
    if (const float error = errors_[indexOf(middle)]; error > tolerance) {
      add(c, a, middle, tolerance, triangles);
      add(b, c, middle, tolerance, triangles);
    } else if (error != kNoArt) {
      triangles.push_back(packed({a, b, c}));
    }
  }

  // A triangle across a jump would be a wall that the art does not have, so it is laid on the far side.
  [[nodiscard]] DepthTriangle packed(const std::array<glm::ivec2, 3>& corners) const {
    constexpr float kSteepest = 6;
    glm::vec3 values(valueAt(corners[0]), valueAt(corners[1]), valueAt(corners[2]));
    const auto [least, most] = std::minmax({values.x, values.y, values.z});
    const float length = glm::distance(glm::vec2(corners[0]), glm::vec2(corners[1]));
    if (most - least > (kSteepest * depth_.slopeScale * length) + (2 * depth_.quantum))
      values = glm::vec3(depth_.range.x < depth_.range.y ? least : most);
    return packDepthTriangle(corners, values);
  }

  const DepthTexels& depth_;
  const Pixels& colors_;
  glm::ivec2 last_;
  int side_;
  std::vector<float> errors_;
};

// Joins the front to the back along the outline, where the art saw its sides edge-on.
void addRimWalls(const AtlasTexels& texels, std::vector<DepthTriangle>& triangles) {
  const auto isSolid = [&](glm::ivec2 at) { return texels.pixels.at(at.x, at.y).a >= 128; };
  const auto isRim = [&](glm::ivec2 at) {
    return isSolid(at) && !(isSolid({at.x - 1, at.y}) && isSolid({at.x + 1, at.y}) &&
                            isSolid({at.x, at.y - 1}) && isSolid({at.x, at.y + 1}));
  };
  const auto sidesAt = [&](glm::ivec2 at) {
    return glm::vec2(DepthTexels::valueOf(texels.depth.pixels.at(at.x, at.y)),
                     DepthTexels::valueOf(texels.backDepth.pixels.at(at.x, at.y)));
  };
  for (glm::ivec2 at(1); at.y < texels.pixels.height() - 1; ++at.y) {
    for (at.x = 1; at.x < texels.pixels.width() - 1; ++at.x) {
      if (!isRim(at)) continue;
      for (const glm::ivec2 next :
           {at + glm::ivec2(1, 0), at + 1, at + glm::ivec2(0, 1), at + glm::ivec2(-1, 1)}) {
        if (!isRim(next)) continue;
        triangles.push_back(packDepthTriangle({at, at, next}, {sidesAt(at), sidesAt(next).y}));
        triangles.push_back(packDepthTriangle({next, next, at}, {sidesAt(next), sidesAt(at).x}));
      }
    }
  }
}

}  // namespace

DepthTriangle packDepthTriangle(const std::array<glm::ivec2, 3>& corners, glm::vec3 values) {
  const glm::uvec3 whole = (glm::clamp((values + 1.5f) / 4.0f, 0.0f, 1.0f) * 65535.0f) + 0.5f;
  DepthTriangle triangle(0);
  for (int i = 0; i < 3; ++i) {
    const glm::uvec2 at = corners.at(i);
    triangle[i] = at.x | (at.y << 12U) | (whole[i] >> 8U << 24U);
    triangle.w |= (whole[i] & 255U) << (8U * i);
  }
  return triangle;
}

float meshDepthMap(const DepthTexels& depth, const Pixels& colors, std::size_t budget,
                   std::vector<DepthTriangle>& triangles) {
  const SplitGrid grid(depth, colors);
  const float tolerance =
      grid.toleranceFor(std::max(0.35f * depth.slopeScale, 0.75f * depth.quantum), budget);
  grid.addAll(tolerance, triangles);
  // The errors of one split after another can add up. Where the budget runs out, the largest are at jumps.
  return 1.5f * std::min(tolerance, (4 * depth.slopeScale) + depth.quantum);
}

void DepthMeshes::dropStale() {
  std::erase_if(meshes_, [this](const auto& entry) {
    const auto& [key, mesh] = entry;
    const bool isStale = atlas_.stored(std::get<0>(key)).shapeRevision != mesh.revision;
    stale_ += isStale ? mesh.end - mesh.first : 0;
    return isStale;
  });
  if (2 * stale_ <= triangles_.size()) return;
  meshes_.clear();
  triangles_.clear();
  sent_ = stale_ = 0;
}

const DepthMeshes::Mesh& DepthMeshes::of(std::uint32_t piece, Use use, int level) {
  constexpr std::size_t kLeastBudget = 2048;
  constexpr std::size_t kTexelsPerTriangle = 4;
  const auto [known, isNew] = meshes_.try_emplace({piece, use, level});
  Mesh& mesh = known->second;
  if (!isNew) return mesh;
  const StoredPiece& stored = atlas_.stored(piece);
  const Pixels& colors = stored.texels.pixels;
  const std::size_t budget = colors.data().size() / kTexelsPerTriangle;
  mesh.revision = stored.shapeRevision;
  mesh.first = static_cast<std::uint32_t>(triangles_.size());
  const DepthTexels& depth = use == Use::BackCaster ? stored.texels.backDepth : stored.texels.depth;
  mesh.error = use == Use::Caster ? fitDepthPlanes(depth, colors, level, triangles_)
                                  : meshDepthMap(depth, colors, std::max(budget, kLeastBudget), triangles_);
  if (use == Use::BackCaster) addRimWalls(stored.texels, triangles_);
  while (triangles_.size() % kTrianglesPerCluster != 0) triangles_.emplace_back(0);
  mesh.end = static_cast<std::uint32_t>(triangles_.size());
  return mesh;
}

void DepthMeshes::upload(Uploader& uploader) {
  if (sent_ == triangles_.size()) return;
  const std::span<const DepthTriangle> all = triangles_;
  if (uploader.reserve(table, all.size_bytes(), Slack::Quarter)) sent_ = 0;
  uploader.write(table, sent_ * sizeof(DepthTriangle), std::as_bytes(all.subspan(sent_)));
  sent_ = all.size();
}

}  // namespace relief::render
