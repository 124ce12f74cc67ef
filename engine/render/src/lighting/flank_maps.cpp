#include "lighting/flank_maps.hpp"

#include <glm/matrix.hpp>
#include <numbers>

namespace relief::render {
namespace {

constexpr double kFlankTilt = 0.8;  // This is the tangent of each direction's angle from the view axis.
constexpr double kTexelsPerRadius = 16;
constexpr int kFlankSideStep = 256, kLargestFlankSide = 1024;

}  // namespace

float needForFlanks(const ViewConstants& view) {
  const glm::vec3 sines = glm::abs(view.frame.axis);
  const float spread = view.perspective ? 0.5f * std::max(view.size.x, view.size.y) / view.pixelsPerUnit : 0;
  return 1 - glm::smoothstep(0.15f, 0.3f, std::min({sines.x, sines.y, sines.z}) - spread);
}

void FlankMaps::plan(const ViewConstants& view, float radius, const CasterSurvey& survey,
                     CasterCollector& collector) {
  shadows.steps.clear();
  shadows.batches.clear();
  ViewConstants wider = view;
  wider.margin = radius;
  // Under perspective, what is far past the view's centre is too small to show any occlusion.
  const Bounds nearby = Bounds{view.center, view.center}.grown(glm::distance(view.center, view.origin));
  const Volume seen(view.perspective ? survey.bounds().within(nearby) : survey.bounds(),
                    Region::seenBy(wider));
  strength = seen.empty() ? 0 : needForFlanks(view);
  if (strength == 0) return;

  const SunFrame own = SunFrame::of(view.frame.axis);
  std::array<SunFrame, kFlanks> frames{};
  std::array<SunRect, kFlanks> rects{};
  double span = 0;
  for (int i = 0; i < kFlanks; ++i) {
    const double turn = 2 * std::numbers::pi * i / kFlanks;
    frames.at(i) = SunFrame::of(own.z + (own.y * std::cos(turn) + own.x * std::sin(turn)) * kFlankTilt);
    rects.at(i) = SunRect::round(seen, frames.at(i));
    span = std::max({span, rects.at(i).size().x, rects.at(i).size().y});
  }
  span += 3 * radius;
  double step = radius / kTexelsPerRadius;
  while (span > step * kLargestFlankSide) step *= 2;
  const int side = static_cast<int>(std::ceil(span / step / kFlankSideStep)) * kFlankSideStep;
  // What lies before this range is clamped to it, which still leaves it too far away to count.
  const Bounds reach = seen.bounds().grown(5 * radius);
  const double depth = glm::length(reach.size());
  shadows.fit.resolution = side;
  texel = static_cast<float>(step);
  depthUnits = static_cast<float>(depth);

  for (int i = 0; i < kFlanks; ++i) {
    const auto [x, y, z] = frames.at(i);
    // The texels keep to the world, so nothing swims in a pan.
    const glm::dvec2 middle = glm::round((rects.at(i).low + rects.at(i).high) / (2 * step)) * step;
    const glm::dvec2 half = 0.5 * rects.at(i).size() + double{radius};
    CasterQuery query{.region = Region()
                                    .cut(x, {middle.x - half.x, middle.x + half.x})
                                    .cut(y, {middle.y - half.y, middle.y + half.y}),
                      .origin = x * middle.x + y * middle.y + z * glm::dot(z, reach.middle()),
                      .sunDirection = z};
    query.around = Volume(survey.bounds(), query.region).bounds();
    const glm::dmat3 clipRows(x * (2 / (step * side)), y * (2 / (step * side)), z * (2 / depth));
    const glm::dvec3 scales(side, side, 1);
    for (int row = 0; row < 3; ++row) {
      rows.at((3 * i) + row) =
          glm::dvec4(clipRows[row], glm::dot(clipRows[row], view.origin - query.origin) + 1) *
          (scales[row] / 2);
    }
    if (!query.around.empty())
      collector.addDraw(survey, query,
                        {.kind = ShadowStep::Kind::Draw,
                         .layer = i,
                         .clipFromRecords = glm::dmat4(glm::transpose(clipRows))},
                        shadows);
  }
}

}  // namespace relief::render
