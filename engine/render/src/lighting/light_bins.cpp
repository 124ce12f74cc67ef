#include "lighting/light_bins.hpp"

#include <fmt/format.h>

#include <glm/trigonometric.hpp>
#include <relief/core/log.hpp>
#include <tuple>
#include <utility>

#include "scene/colors.hpp"
#include "view/volume.hpp"

namespace relief::render {
namespace {

constexpr int kLeastBinShift = 4;
constexpr int kMostBins = 4096;
// The last light with a shadow loses it while the next one comes this near to taking its place.
constexpr float kHandoverUnits = 0.5f;

struct Sphere {
  glm::dvec3 center;
  double radius;
};

Sphere sphereOf(const Light& light) {
  if (!light.spot || light.spot->angleDegrees >= 60) return {light.position, light.radius};
  // Through the cone's tip and its rim.
  const double radius = light.radius / (2 * std::cos(glm::radians(double{light.spot->angleDegrees})));
  return {glm::dvec3(light.position) + glm::normalize(glm::dvec3(light.spot->direction)) * radius, radius};
}

}  // namespace

glm::vec4 coneOf(const std::optional<Spot>& spot) {
  if (!spot) return {0, 0, 0, 1};
  const double angle = glm::radians(double{spot->angleDegrees});
  const double rim = std::cos(angle);
  const double fade = std::max(std::cos(angle * (1 - spot->softness)) - rim, 1e-5);
  return glm::dvec4(glm::normalize(glm::dvec3(spot->direction)), -rim) / fade;
}

void LightBins::choose(const SceneData& scene, const ViewConstants& view, std::span<const Mirror> mirrors) {
  std::array<Region, kMaxMirrors + 1> regions{Region::seenBy(view)};
  for (std::size_t i = 0; i < mirrors.size(); ++i) regions.at(i + 1) = Region::seenBy(mirrors[i].view);
  const std::span<const Region> seen(regions.data(), mirrors.size() + 1);
  const bool hasFog = scene.environment.fog && scene.environment.fog->density > 0;
  const auto wanted = static_cast<std::size_t>(scene.environment.shadows.lights);
  lights_.clear();
  any = anyShadowed = anySpots = anyScatter = false;
  scene.forEachLight([&](const Light& light) {
    any = true;
    anyShadowed = anyShadowed || (light.shadows && wanted > 0);
    anySpots = anySpots || light.spot;
    const Sphere sphere = sphereOf(light);
    anyScatter = anyScatter || (hasFog && light.scatter > 0);
    const auto holdsIt = [&](const Region& region) { return region.touches(sphere.center, sphere.radius); };
    if (light.intensity > 0 && light.radius > 0 && std::ranges::any_of(seen, holdsIt))
      lights_.push_back(&light);
  });

  // An orthographic view shows no depth, so there only the distance in the picture counts.
  const glm::dvec3 axis = view.perspective ? glm::vec3(0) : view.frame.axis;
  const auto nearness = [&](const Light* light) {
    const glm::dvec3 offset = glm::dvec3(light->position) - view.center;
    const glm::vec3 place = light->position;
    return std::tuple(static_cast<float>(glm::length(offset - axis * glm::dot(offset, axis))), place.x,
                      place.y, place.z, light->radius);
  };
  std::ranges::sort(lights_, {}, nearness);
  if (lights_.size() > kMaxLightsInView) {
    if (!std::exchange(warned_, true)) {
      log(LogLevel::Warning,
          fmt::format("{} lights are in view; only the nearest {} shine", lights_.size(), kMaxLightsInView));
    }
    lights_.resize(kMaxLightsInView);
  }
  shadowed_ = 0;
  lastShadowLost_ = 0;
  for (std::size_t i = 0; i < lights_.size() && wanted > 0; ++i) {
    if (!lights_[i]->shadows) continue;
    if (shadowed_ == wanted) {
      const float lead = std::get<0>(nearness(lights_[i])) - std::get<0>(nearness(lights_[shadowed_ - 1]));
      lastShadowLost_ = std::max(1 - (lead / kHandoverUnits), 0.0f);
      break;
    }
    std::swap(lights_[i], lights_[shadowed_++]);
  }
}

template <class Visit>
void LightBins::forEachBin(const ViewConstants& view, const Light& light, Visit visit) const {
  const Sphere sphere = sphereOf(light);
  const glm::vec3 center = sphere.center - view.origin;
  const auto radius = static_cast<float>(sphere.radius);
  const auto side = static_cast<float>(1 << binShift);

  const glm::vec3 middle = view.project(center);
  const float nearest = view.perspective ? middle.z - radius : 1;
  glm::vec2 low(0);
  glm::vec2 high = view.size - 1.0f;
  if (nearest > 1e-4f) {
    const glm::vec2 pixel = glm::vec2(middle) / middle.z;
    const glm::vec3 w = view.rowW;
    const glm::vec2 reach = glm::vec2(glm::length(glm::vec3(view.rowX) - w * pixel.x),
                                      glm::length(glm::vec3(view.rowY) - w * pixel.y)) *
                            (radius / nearest);
    std::tie(low, high) =
        std::pair(glm::clamp(pixel - reach, low, high), glm::clamp(pixel + reach, low, high));
  }

  // The ray through a bin's middle must pass within this of the sphere's centre.
  const glm::vec3 across = pointFromPixel_[0] * (side / 2);
  const glm::vec3 up = pointFromPixel_[1] * (side / 2);
  const float within = radius + (std::max(glm::length(across + up), glm::length(across - up)) *
                                 (view.perspective ? middle.z + radius : 1));
  const glm::ivec2 first = low / side;
  const glm::ivec2 last = high / side;
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      const glm::vec3 point = pointFromPixel_ * glm::vec3((glm::vec2(x, y) + 0.5f) * side, 1);
      const glm::vec3 way = view.perspective ? point : view.frame.axis;
      const glm::vec3 miss = glm::cross(view.perspective ? center : center - point, way);
      if (glm::dot(miss, miss) <= within * within * glm::dot(way, way)) visit((y * columns) + x);
    }
  }
}

void LightBins::fill(const ViewConstants& view, std::span<const LightPlace> places, int pageSide) {
  pointFromPixel_ = view.pointFromPixel();
  const auto gridOf = [&] { return ((glm::ivec2(view.size) - 1) >> binShift) + 1; };
  for (binShift = kLeastBinShift; gridOf().x * gridOf().y > kMostBins;) ++binShift;
  columns = gridOf().x;
  bins.assign(static_cast<std::size_t>(columns) * gridOf().y, LightBin(0));
  records.clear();
  found_.clear();
  const Region seen = Region::seenBy(view);
  for (std::uint32_t i = 0; i < lights_.size(); ++i) {
    const Light& light = *lights_[i];
    const bool casts = i < places.size();
    const LightPlace place = casts ? places[i] : LightPlace{0};
    records.push_back({.position = glm::dvec3(light.position) - view.origin,
                       .inverseRadius = 1 / light.radius,
                       .color = linearOf(light.color) * light.intensity,
                       .scatter = light.scatter,
                       .cone = coneOf(light.spot),
                       .firstCell = static_cast<float>(place.firstCell),
                       .mapCells = static_cast<float>(place.mapCells()),
                       .mapSide = casts ? static_cast<float>(place.mapSide(pageSide)) : 0,
                       .lostShadow = i + 1 == shadowed_ ? lastShadowLost_ : 0});
    if (const Sphere sphere = sphereOf(light); !seen.touches(sphere.center, sphere.radius)) continue;
    forEachBin(view, light, [&](int bin) {
      found_.push_back({bin, casts ? 2 : 1, i});
      if (anyScatter && light.scatter > 0) found_.push_back({bin, 3, i});
    });
  }
  // Each end of a run first counts its entries, then holds its start, and comes to the end as it is filled.
  for (const Found& one : found_) ++bins[one.bin][one.run];
  std::uint32_t total = 0;
  for (LightBin& bin : bins) {
    bin.x = total;
    for (int run = 1; run < 4; ++run) total += std::exchange(bin[run], total);
  }
  entries.assign((total + 3) / 4 * 4, 0);
  for (const Found& one : found_) entries[bins[one.bin][one.run]++] = one.light;
}

}  // namespace relief::render
