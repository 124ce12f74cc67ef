#include "lighting/light_cache.hpp"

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
    return std::ranges::any_of(boxes, [&](const Bounds& box) { return query.reaches(box); });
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

void LightCache::place(std::span<const Light* const> lights, const ViewConstants& view,
                       const ShadowSettings& settings, const ShadowLimits& limits, ShadowPlan& plan) {
  const LightAtlas wanted(settings);
  if (!atlas_ || std::tie(atlas_->pageSide, atlas_->mostPages, atlas_->largestSize) !=
                     std::tie(wanted.pageSide, wanted.mostPages, wanted.largestSize)) {
    *this = {};
    atlas_ = wanted;
  }
  pixels_.clear();
  for (const Light* light : lights) {
    const auto away = static_cast<float>(glm::distance(glm::dvec3(light->position), view.origin));
    pixels_.push_back(light->radius * view.pixelsPerUnit /
                      (view.perspective ? std::max(away, light->radius) : 1));
  }
  places_.assign(lights.size(), {});
  atlas_->chooseSizes(pixels_, places_);

  // A light keeps the maps that were drawn from its place.
  std::swap(slots_, earlier_);
  slots_.clear();
  for (std::size_t i = 0; i < lights.size(); ++i) {
    Slot& slot = slots_.emplace_back(Slot{lights[i]->position, lights[i]->radius, places_[i]});
    const auto old = std::ranges::find_if(earlier_, [&](const Slot& other) {
      return other.position == slot.position && other.radius == slot.radius &&
             other.place.size == slot.place.size;
    });
    if (old != earlier_.end()) slot = std::exchange(*old, {});
    places_[i] = slot.place;
  }
  atlas_->pack(places_);

  int pages = std::max(pages_, 1);
  while (pages < atlas_->usedPages) pages = std::min(std::max(2 * pages, kCubeFaces), atlas_->mostPages);
  const int pageSide = limits.fittingSide(atlas_->pageSide, pages);
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    if (pages != pages_ || pageSide != pageSide_ || slots_[i].place.firstCell != places_[i].firstCell)
      slots_[i].drawn = 0;
    slots_[i].place = places_[i];
  }
  plan.lightLayers = pages_ = pages;
  plan.lightResolution = pageSide_ = pageSide;
}

void LightCache::addSteps(std::span<const Light* const> lights, const CasterSurvey& survey,
                          CasterCollector& collector, ShadowPlan& plan) {
  const bool holds = std::exchange(epoch_, survey.epoch()) == survey.epoch();
  for (std::size_t i = 0; i < lights.size(); ++i) {
    Slot& slot = slots_[i];
    const auto keepNear = [&](std::span<const Bounds> all, std::vector<Bounds>& near) {
      near.clear();
      std::ranges::copy_if(all, std::back_inserter(near),
                           [&](const Bounds& box) { return box.distanceTo(slot.position) <= slot.radius; });
    };
    keepNear(survey.movers(), movers_);
    keepNear(survey.changes(), changes_);
    if (!holds) slot.drawn = 0;
    if (slot.drawn == (1U << kCubeFaces) - 1 && movers_.empty() && changes_.empty()) continue;
    for (int index = 0; index < kCubeFaces; ++index) {
      const auto [page, texels] = slot.place.mapOf(index, pageSide_);
      const CubeFace face(*lights[i], index, texels.size.x);
      const unsigned bit = 1U << static_cast<unsigned>(index);
      const bool hasMovers = face.sees(movers_);
      if (hasMovers || face.sees(changes_)) slot.drawn &= ~bit;
      if ((slot.drawn & bit) != 0 || face.isOutside(lights[i]->spot)) continue;
      ShadowStep step{ShadowStep::Kind::Clear, ShadowMaps::Lights, page, texels, face.clipFromLight};
      plan.steps.push_back(step);
      step.kind = ShadowStep::Kind::Draw;
      collector.addDraw(survey, face.query, step, plan);
      if (!hasMovers) slot.drawn |= bit;
    }
  }
}

}  // namespace relief::render
