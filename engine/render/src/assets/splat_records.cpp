#include "assets/splat_records.hpp"

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>
#include <glm/gtc/packing.hpp>
#include <span>

namespace relief::render {
namespace {

constexpr float kLargestHalf = 65504;

std::span<const glm::vec3> shOf(const SplatSet& set, std::size_t index) {
  const auto count = static_cast<std::size_t>(shCoefficients(set.shDegree));
  return std::span(set.sh).subspan(index * count, count);
}

std::uint16_t rounded(float value, float most) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): nothing here is negative, and lround is slow
  return static_cast<std::uint16_t>(std::clamp(value, 0.0f, most) + 0.5f);
}

std::array<std::uint16_t, 3> packRotation(glm::quat rotation) {
  glm::dvec4 parts(rotation.x, rotation.y, rotation.z, rotation.w);
  if (parts == glm::dvec4(0)) parts.w = 1;
  int largest = 0;
  for (int i = 1; i < 4; ++i) largest = std::abs(parts[i]) > std::abs(parts[largest]) ? i : largest;
  parts = glm::normalize(parts[largest] < 0 ? -parts : parts);
  std::array<std::uint16_t, 3> packed{};
  for (int i = 0; i < 3; ++i) {
    const auto steps = static_cast<float>(parts[(largest + 1 + i) % 4] * std::sqrt(2.0) * 16383);
    packed.at(i) = static_cast<std::uint16_t>((rounded(steps + 16383, 32766) << 1) | ((largest >> i) & 1));
  }
  return packed;
}

SplatRecord recordOf(const Splat& splat, glm::dvec3 middle) {
  SplatRecord record{.position = glm::dvec3(splat.position) - middle,
                     .opacity = rounded(splat.opacity * 65535, 65535),
                     .rotation = packRotation(splat.rotation)};
  for (int i = 0; i < 3; ++i) {
    record.color.at(i) = glm::packHalf1x16(std::clamp(splat.color[i], -kLargestHalf, kLargestHalf));
    record.logScale.at(i) =
        rounded((std::log2(std::abs(splat.scale[i])) - kLeastLogScale) * kLogScaleSteps, 65535);
  }
  return record;
}

void appendSh(std::span<const glm::vec3> colors, int rows, std::vector<glm::uvec4>& packed) {
  float largest = 0;
  for (const glm::vec3 color : colors)
    largest = std::max({largest, std::abs(color.r), std::abs(color.g), std::abs(color.b)});
  const float step = std::clamp(largest / 127, 1.0f / 16384, kLargestHalf);
  std::array<std::uint32_t, 4 * kMaxShDegree> words{glm::packHalf1x16(step)};
  for (std::size_t i = 0; i < 3 * colors.size(); ++i) {
    const std::uint32_t byte =
        (rounded((colors[i / 3][static_cast<int>(i % 3)] / step) + 127, 254) - 127) & 0xff;
    words.at((i + 2) / 4) |= byte << (8 * ((i + 2) % 4));
  }
  for (int at = 0; at < 4 * rows; at += 4)
    packed.emplace_back(words.at(at), words.at(at + 1), words.at(at + 2), words.at(at + 3));
}

}  // namespace

bool isFinite(const SplatSet& set, std::size_t index) {
  // Times zero, all that is finite adds up to zero.
  const Splat& splat = set.splats[index];
  glm::vec3 sum = splat.position * 0.0f + splat.scale * 0.0f + splat.color * 0.0f + (splat.opacity * 0.0f) +
                  glm::vec3(splat.rotation.x, splat.rotation.y, splat.rotation.z) * 0.0f +
                  (splat.rotation.w * 0.0f);
  for (const glm::vec3 color : shOf(set, index)) sum += color * 0.0f;
  return sum == glm::vec3(0);
}

void SplatRecords::add(const SplatSet& set, std::size_t index, glm::dvec3 middle) {
  records.push_back(recordOf(set.splats[index], middle));
  if (set.shDegree > 0) appendSh(shOf(set, index), set.shDegree, shRows);
}

void SplatRecords::padTo(std::size_t count, int shDegree) {
  records.resize(count, recordOf({.scale = glm::vec3(1e-9f), .opacity = 0}, glm::dvec3(0)));
  shRows.resize(count * shDegree, glm::uvec4(0));
}

}  // namespace relief::render
