#include "lighting/light_cache.hpp"

#include <bitset>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

namespace relief::render {
namespace {

// One face of one light. It looks along an axis, with the next two across and up.
struct CubeFace {
  CubeFace(const Light& light, int face, int resolution) {
    const int axis = face / 2;
    const double scale = 1 - (2.0 * kLightMapRim / resolution);
    glm::dmat4 rows(0);
    rows[0][(axis + 1) % 3] = rows[1][(axis + 2) % 3] = scale;
    rows[2][axis] = rows[3][axis] = face % 2 == 0 ? 1 : -1;
    rows[2].w = -2.0 * kLightNearShare * light.radius;
    clipFromLight = glm::transpose(rows);
    forward = rows[3];

    query.origin = light.position;
    query.around = Bounds{query.origin, query.origin}.grown(light.radius);
    for (const glm::dvec3 side : {rows[0], -rows[0], rows[1], -rows[1]})
      query.region = query.region.cut({forward + side, -glm::dot(forward + side, query.origin)});
  }

  [[nodiscard]] bool sees(std::span<const Bounds> boxes) const {
    return std::ranges::any_of(boxes, [&](const Bounds& box) { return query.wants(box); });
  }

  [[nodiscard]] bool isOutside(const std::optional<Spot>& spot) const {
    constexpr double kToCorner = 56;  // This is in degrees.
    return spot && glm::dot(glm::normalize(glm::dvec3(spot->direction)), forward) <
                       std::cos(glm::radians(std::min(spot->angleDegrees + kToCorner, 180.0))) - 1e-6;
  }

  glm::mat4 clipFromLight{};
  glm::dvec3 forward{};
  CasterQuery query;
};

}  // namespace

// A light keeps the slot that was drawn from its place.
void LightCache::assign(std::span<const Light* const> lights, std::span<int> layers) {
  std::bitset<kMaxShadowedLights> taken;
  const auto take = [&](auto suits) {
    for (int slot = 0; slot < slotCount_; ++slot) {
      if (taken[slot] || !suits(slots_.at(slot))) continue;
      taken.set(slot);
      return slot * kCubeFaces;
    }
    return -1;
  };
  for (std::size_t i = 0; i < lights.size(); ++i) {
    layers[i] = take([&](const Slot& slot) {
      return slot.position == lights[i]->position && slot.radius == lights[i]->radius;
    });
  }
  for (int slot = 0; slot < slotCount_; ++slot) {
    if (!taken[slot]) slots_.at(slot) = {};
  }
  for (std::size_t i = 0; i < lights.size(); ++i) {
    if (layers[i] >= 0) continue;
    layers[i] = take([](const Slot&) { return true; });
    slots_.at(layers[i] / kCubeFaces) = {lights[i]->position, lights[i]->radius};
  }
}

void LightCache::addSteps(std::span<const Light* const> lights, std::span<int> layers,
                          const CasterSurvey& survey, CasterCollector& collector,
                          const std::function<int(int)>& sideFor, ShadowPlan& plan) {
  const int slotCount = std::max(slotCount_, static_cast<int>(std::bit_ceil(lights.size())));
  const int resolution = sideFor(slotCount * kCubeFaces);
  if (slotCount != slotCount_ || resolution != resolution_ || epoch_ != survey.epoch()) slots_ = {};
  slotCount_ = slotCount;
  plan.lightLayers = slotCount * kCubeFaces;
  plan.lightResolution = resolution_ = resolution;
  epoch_ = survey.epoch();
  assign(lights, layers);

  for (std::size_t i = 0; i < lights.size(); ++i) {
    Slot& slot = slots_.at(layers[i] / kCubeFaces);
    for (int index = 0; index < kCubeFaces; ++index) {
      const CubeFace face(*lights[i], index, resolution);
      const unsigned bit = 1U << static_cast<unsigned>(index);
      const bool hasMovers = face.sees(survey.movers());
      if (hasMovers || face.sees(survey.changes())) slot.drawn &= ~bit;
      if ((slot.drawn & bit) != 0 || face.isOutside(lights[i]->spot)) continue;
      ShadowStep step{ShadowStep::Kind::Clear,
                      ShadowMaps::Lights,
                      layers[i] + index,
                      {{0, 0}, {resolution, resolution}},
                      face.clipFromLight};
      plan.steps.push_back(step);
      step.kind = ShadowStep::Kind::Draw;
      collector.addDraw(survey, face.query, step, plan);
      if (!hasMovers) slot.drawn |= bit;
    }
  }
}

}  // namespace relief::render
