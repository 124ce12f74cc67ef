#include "bounce/relighter.hpp"

#include "lighting/light_bins.hpp"

namespace relief::render {
namespace {

// Three mantissas of 9 bits share an exponent, as in OpenGL's RGB9_E5.
std::uint32_t withSharedExponent(glm::vec3 color) {
  constexpr float kBrightest = 32000;
  color = glm::any(glm::isnan(color)) ? glm::vec3(0) : glm::clamp(color, 0.0f, kBrightest);
  const int exponent = std::ilogb(std::max({color.r, color.g, color.b, 0x1p-16f})) + 16;
  const glm::uvec3 mantissas = glm::min(color * std::ldexp(1.0f, 24 - exponent) + 0.5f, 511.0f);
  return mantissas.r | (mantissas.g << 9U) | (mantissas.b << 18U) |
         (static_cast<std::uint32_t>(exponent) << 27U);
}

glm::vec3 radianceOf(const Surfel& surfel) {
  return surfel.emission + surfel.albedo * (surfel.direct + surfel.indirect);
}

}  // namespace

bool Relighter::look(const SceneData& scene, const Bounds& region) {
  const Environment& environment = scene.environment;
  const Sun sun = environment.sun.value_or(Sun{.intensity = 0});
  const glm::vec3 toSun = -glm::normalize(sun.direction);
  const glm::vec3 sunColor = linearOf(sun.color) * sun.intensity;
  const SkyLight sky(environment);
  nextLamps_.clear();
  scene.forEachLight([&](const Light& light) {
    if (light.intensity > 0 && region.distanceTo(light.position) < light.radius)
      nextLamps_.push_back({light.position, linearOf(light.color) * light.intensity, coneOf(light.spot),
                            light.radius, light.shadows});
  });
  const bool movesShadows =
      std::tie(toSun_, sunCasts_, sceneryRevision_) != std::tuple(toSun, sun.shadows, scenery_.revision());
  if (!movesShadows && sunColor_ == sunColor && sky_ == sky && lamps_ == nextLamps_ &&
      strength_ == environment.bounce->strength)
    return false;
  std::tie(toSun_, sunColor_, sunCasts_, sky_) = std::tie(toSun, sunColor, sun.shadows, sky);
  strength_ = environment.bounce->strength;
  sceneryRevision_ = scenery_.revision();
  lamps_ = nextLamps_;
  sunRevision_ += movesShadows ? 1 : 0;
  ++revision_;
  return true;
}

// Two opposite quarters are tried, and the other two only if those disagree.
float Relighter::sunShareOf(const Patch& patch, const Surfel& surfel) {
  const auto isLit = [&](glm::vec3 offset) {
    const SceneryRay ray{
        {surfel.position + offset, toSun_, PatchFace::kCasts}, patch.chunk, rayReachIn(scenery_)};
    if (surfel.isCrowded && offset != glm::vec3(0)) {
      PatchHit wall{glm::length(offset)};
      if (patch.trace({surfel.position, offset / wall.distance, PatchFace::kSolid}, wall))
        return std::optional<bool>();
    }
    return std::optional(scenery_.trace(ray).face == nullptr && !endsIndoors(scenery_, ray));
  };
  glm::vec2 votes(0);
  for (const glm::vec3 diagonal : {surfel.quarterU + surfel.quarterV, surfel.quarterU - surfel.quarterV}) {
    for (const glm::vec3 offset : {diagonal, -diagonal}) {
      if (const std::optional<bool> lit = isLit(offset)) ++votes[*lit ? 1 : 0];
    }
    if (std::max(votes.x, votes.y) == 2) break;
  }
  return votes == glm::vec2(0) ? static_cast<float>(*isLit(glm::vec3(0))) : votes.y / (votes.x + votes.y);
}

float Relighter::openShareOf(const Patch& patch, const Surfel& surfel) {
  constexpr int kRays = 3;
  float share = 0;
  for (int i = 0; i < kRays; ++i) {
    const SceneryRay ray{{surfel.position, wayFrom(surfel, i, kRays)}, patch.chunk, rayReachIn(scenery_) / 2};
    if (scenery_.trace(ray).face == nullptr && !endsIndoors(scenery_, ray)) share += 1.0f / kRays;
  }
  return share;
}

// The ray starts at the lamp, so that one inside a brush shines out as it does on the screen.
glm::vec3 Relighter::lampLightOn(const Patch& patch, const Surfel& surfel, const Lamp& lamp) {
  const glm::vec3 from = lamp.position - scenery_.cornerOf(patch.chunk);
  const float distance = glm::distance(from, surfel.position);
  if (distance >= lamp.radius || distance < 1e-6f) return glm::vec3(0);
  const glm::vec3 way = (surfel.position - from) / distance;
  const float window = 1 - ((distance * distance) / (lamp.radius * lamp.radius));
  const float share = window * window * -glm::dot(surfel.normal, way) *
                      glm::smoothstep(0.0f, 1.0f, glm::dot(lamp.cone, glm::vec4(way, 1)));
  if (share <= 0) return glm::vec3(0);
  const float reach = std::min(distance, 4 * rayReachIn(scenery_));
  const SceneryRay ray{
      {surfel.position - way * reach, way, PatchFace::kSolid | PatchFace::kCasts, PatchFace::kOfBrush},
      patch.chunk,
      reach};
  return lamp.shadows && scenery_.trace(ray).face != nullptr ? glm::vec3(0) : lamp.color * share;
}

void Relighter::shine(Patch& patch, bool onlyNew) {
  if (patch.surfels.empty()) return;
  const Bounds box{scenery_.cornerOf(patch.chunk), scenery_.cornerOf(patch.chunk + 1)};
  nearLamps_.clear();
  std::ranges::copy_if(lamps_, std::back_inserter(nearLamps_), [&](const Lamp& lamp) {
    return box.distanceTo(lamp.position) < lamp.radius + (scenery_.side() / 8);
  });
  for (std::size_t i = 0; i < patch.surfels.size(); ++i) {
    Surfel& surfel = patch.surfels[i];
    if (!surfel.isUsed || surfel.litAt == revision_ || (onlyNew && surfel.litAt != 0)) continue;
    surfel.litAt = revision_;
    surfel.direct = glm::vec3(0);
    if (const float facing = glm::dot(surfel.normal, toSun_); facing > 0 && sunColor_ != glm::vec3(0)) {
      if (std::exchange(surfel.sunAt, sunRevision_) != sunRevision_)
        surfel.sunShare = sunCasts_ ? sunShareOf(patch, surfel) : 1;
      surfel.direct = sunColor_ * (facing * surfel.sunShare);
    }
    for (const Lamp& lamp : nearLamps_) surfel.direct += lampLightOn(patch, surfel, lamp);
    // Out of view a surfel has no links, and takes only a rough share of the sky.
    if (patch.blocks == 0) {
      const glm::vec3 open = sky_.on(surfel.normal.z);
      if (open != glm::vec3(0) && std::exchange(surfel.openAt, sceneryRevision_) != sceneryRevision_)
        surfel.openShare = openShareOf(patch, surfel);
      surfel.indirect = open * surfel.openShare;
    }
    patch.radiance[i] = radianceOf(surfel);
  }
}

float Relighter::spread(ProbeBlock& block) const {
  constexpr float kFaintest = 0.02f;  // A change in fainter light than this counts as one in this.
  const glm::mat3 skyColors(sky_.ambient + sky_.zenith, sky_.ambient + sky_.horizon,
                            sky_.ambient + sky_.ground);
  Patch& patch = block.own();
  float largest = 0;
  std::uint32_t link = 0;
  for (const SurfelView& view : block.views) {
    glm::vec3 sum(0);
    for (; link < view.endLink; ++link) sum += block.radianceOf(block.surfelLinks[link]);
    Surfel& surfel = patch.surfels[view.surfel];
    sum = skyColors * view.sky + sum / float{ProbeBlock::kSurfelRays};
    const glm::vec3 change = glm::abs(sum - std::exchange(surfel.indirect, sum)) / (sum + kFaintest);
    largest = std::max({largest, change.r, change.g, change.b});
    patch.radiance[view.surfel] = radianceOf(surfel);
  }
  return largest;
}

void Relighter::gather(const ProbeBlock& block, const ProbeRays& rays, std::vector<glm::uvec4>& rows) {
  skyOfRays_.clear();
  for (const glm::vec3 way : rays.of(0)) skyOfRays_.push_back(sky_.toward(way.z));
  const std::size_t firstRow = rows.size();
  for (int number = block.lowLevel * kProbesPerLevel; const Probe& probe : block.probes) {
    const std::span<const glm::vec3> ways = rays.of(number++);
    std::array<glm::vec4, 6> sums{};
    for (std::size_t i = 0; probe.state == ProbeState::Traced && i < ways.size(); ++i) {
      const std::uint32_t link = block.probeLinks[probe.firstLink + i];
      glm::vec4 light(0, 0, 0, 1);
      if (link == kLinkToSky) light = {skyOfRays_[i], 1};
      if (link < kLinkToDark) light = {block.radianceOf(link) * strength_, 1};
      for (int axis = 0; axis < 3; ++axis)
        sums[(2 * axis) + (ways[i][axis] < 0 ? 1 : 0)] += light * std::abs(ways[i][axis]);
    }
    const auto packed = [&](int side) {
      return withSharedExponent(glm::vec3(sums.at(side)) / std::max(sums.at(side).w, 1e-9f));
    };
    rows.emplace_back(packed(0), packed(1), packed(2), packed(3));
    rows.emplace_back(packed(4), packed(5), static_cast<std::uint32_t>(probe.state), 0);
  }
  // A surfel has few rays, so the limit leaves room for their error.
  for (const Pocket& pocket : block.pockets) {
    glm::vec3 most(0);
    for (const std::uint32_t surfel : pocket.surfels)
      most = glm::max(most, block.own().surfels[surfel].indirect);
    glm::uvec4& row =
        rows[firstRow + (2 * static_cast<std::size_t>(pocket.probe - (block.lowLevel * kProbesPerLevel))) +
             1];
    row.z |= pocket.isRough ? kRoughPocket : 0;
    row.w = static_cast<std::uint32_t>(rows.size() - firstRow);
    rows.emplace_back(pocket.packedBox(), withSharedExponent(most * (2 * std::max(strength_, 1.0f))));
  }
}

}  // namespace relief::render
