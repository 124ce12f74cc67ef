#include "lighting/shadow_footprints.hpp"

#include <cmath>
#include <numeric>

namespace relief::render {
namespace {

constexpr int kLargestGridSide = 128;
// Casters that fill more cells than this each, on average, leave too little sun to be worth the search.
constexpr std::size_t kMostCellsPerCaster = 64;
// Where the sun meets a face at a smaller sine than this, the filter's footprint has no useful bound.
constexpr double kLeastSine = 0.05;

template <class Visit>
bool forEachCell(CellRect cells, int side, Visit visit) {
  for (int y = cells.origin.y; y < cells.origin.y + cells.size.y; ++y) {
    for (int x = cells.origin.x; x < cells.origin.x + cells.size.x; ++x) {
      if (!visit((static_cast<std::size_t>(y) * side) + x)) return false;
    }
  }
  return true;
}

// It casts boxes along the sun's rays onto one face, which the sun reaches.
class Projector {
 public:
  Projector(const AxisFace& face, const SunFrame& sun, glm::dvec2 filterReach)
      : face_(face), slant_(sun.z / (-face.side * sun.z[face.axis])) {
    const auto onFace = [&](glm::dvec3 way) { return glm::abs(way + slant_ * (face.side * way[face.axis])); };
    widened_ = onFace(sun.x) * filterReach.x + onFace(sun.y) * filterReach.y;
    glm::dvec3 normal(0);
    normal[face.axis] = 1;
    sideways_ = glm::cross(normal, slant_);
    halfWidth_ = face.rect.reachAlong(sideways_) + glm::dot(widened_, glm::abs(sideways_));
  }

  [[nodiscard]] std::optional<ShadowFootprint> footprintOf(const Bounds& caster) const {
    const int axis = face_.axis;
    const double plane = face_.rect.low[axis];
    const double top = face_.side > 0 ? caster.high[axis] - plane : plane - caster.low[axis];
    if (top <= 0) return std::nullopt;
    const double apart = glm::dot(caster.middle() - face_.rect.middle(), sideways_);
    if (std::abs(apart) > halfWidth_ + caster.reachAlong(sideways_)) return std::nullopt;
    const double foot = std::max(top - caster.size()[axis], 0.0);
    ShadowFootprint found{Bounds{caster.low - widened_, caster.high + widened_}.moved(slant_ * foot),
                          slant_ * (top - foot)};
    found.start.low[axis] = found.start.high[axis] = plane;
    found.sweep[axis] = 0;
    const Bounds round{found.start.low + glm::min(found.sweep, 0.0),
                       found.start.high + glm::max(found.sweep, 0.0)};
    return round.touches(face_.rect) ? std::optional(found) : std::nullopt;
  }

 private:
  const AxisFace& face_;
  glm::dvec3 slant_;       // A ray goes this far for each unit that it comes nearer to the face's plane.
  glm::dvec3 widened_{};   // The filter reaches so far over the face.
  glm::dvec3 sideways_{};  // This lies in the face, square to the sun's rays.
  double halfWidth_ = 0;
};

}  // namespace

void ShadowFootprints::begin(const ViewConstants& view, int softness) {
  goesByDepth_ = view.perspective || fit_.slabsHoldView;
  originDepth_ = glm::dot(view.origin - fit_.depthOrigin, fit_.depthAxis);
  filterTexels_ = softness + 1.1;  // The filter's radius is one more than the softness, and vertices snap.
  const Cascade& last = fit_.cascades.at(fit_.count - 1);
  const glm::dvec2 rim = filterReachAt(std::numeric_limits<float>::max());
  covered_ = {last.needed.low - rim, last.needed.high + rim};
}

glm::dvec2 ShadowFootprints::filterReachAt(float depth) const {
  glm::dvec2 texel(0);
  for (const Cascade& cascade : std::span(fit_.cascades).first(fit_.count)) {
    texel = glm::max(texel, cascade.texel);
    if (goesByDepth_ && originDepth_ + depth < cascade.depths.high) break;
  }
  return texel * filterTexels_;
}

CellRect ShadowFootprints::cellsOf(const Bounds& box, glm::dvec2 margin) const {
  const SunRect rect = SunRect::round(box, fit_.frame);
  const auto cellAt = [&](glm::dvec2 place) {
    const double side = gridSide_;
    return glm::ivec2(glm::clamp((place - covered_.low) * side / covered_.size(), 0.0, side - 1));
  };
  const glm::ivec2 first = cellAt(rect.low - margin);
  return {first, cellAt(rect.high + margin) + 1 - first};
}

bool ShadowFootprints::findCasters() {
  const SunFrame& sun = fit_.frame;
  CasterQuery query{.submitted = false,
                    .region = Region()
                                  .cut(sun.x, {covered_.low.x, covered_.high.x})
                                  .cut(sun.y, {covered_.low.y, covered_.high.y}),
                    .sunDirection = sun.z,
                    .texel = glm::length(filterReachAt(std::numeric_limits<float>::max())) / filterTexels_};
  query.around = Volume(survey_.bounds(), query.region).bounds();
  casters_.clear();
  std::ranges::copy_if(survey_.movers(), std::back_inserter(casters_),
                       [&](const Bounds& mover) { return query.reaches(mover); });
  if (!collector_.addBounds(survey_, query, casters_)) return false;

  gridSide_ = std::clamp(static_cast<int>(std::sqrt(casters_.size())), 1, kLargestGridSide);
  cellsOfCasters_.clear();
  std::size_t entries = 0;
  for (const Bounds& caster : casters_) {
    const glm::ivec2 size = cellsOfCasters_.emplace_back(cellsOf(caster, glm::dvec2(0))).size;
    entries += static_cast<std::size_t>(size.x) * size.y;
  }
  if (entries > kMostCellsPerCaster * casters_.size()) return false;
  // This is a counting sort. Each cell's sum is its end at first, and falls to its start as the cell is
  // filled.
  firstInCell_.assign((static_cast<std::size_t>(gridSide_) * gridSide_) + 1, 0);
  for (const CellRect& cells : cellsOfCasters_)
    forEachCell(cells, gridSide_, [&](std::size_t cell) { return ++firstInCell_[cell] > 0; });
  std::partial_sum(firstInCell_.begin(), firstInCell_.end(), firstInCell_.begin());
  inCells_.resize(entries);
  for (std::uint32_t i = 0; i < casters_.size(); ++i) {
    forEachCell(cellsOfCasters_[i], gridSide_, [&](std::size_t cell) {
      inCells_[--firstInCell_[cell]] = i;
      return true;
    });
  }
  testedIn_.assign(casters_.size(), 0);
  search_ = 0;
  return true;
}

template <class Visit>
void ShadowFootprints::forEachCasterNear(const AxisFace& face, Visit visit) {
  const glm::dvec2 reach = filterReachAt(face.farthest);
  const Projector projector(face, fit_.frame, reach);
  ++search_;
  forEachCell(cellsOf(face.rect, reach), gridSide_, [&](std::size_t cell) {
    for (std::uint32_t entry = firstInCell_[cell]; entry < firstInCell_[cell + 1]; ++entry) {
      const std::uint32_t caster = inCells_[entry];
      if (std::exchange(testedIn_[caster], search_) != search_ &&
          !visit(projector.footprintOf(casters_[caster])))
        return false;
    }
    return true;
  });
}

std::optional<double> ShadowFootprints::highestOn(const AxisFace& face, std::size_t mostTests) {
  const double facing = -face.side * fit_.frame.z[face.axis];
  const double top = face.rect.high.z;
  if (facing < kLeastSine || mostTests == 0) return facing > 0 ? std::optional(top) : std::nullopt;
  double highest = -Bounds::kNone;
  forEachCasterNear(face, [&](const std::optional<ShadowFootprint>& found) {
    if (found) highest = std::max(highest, found->start.high.z + std::max(found->sweep.z, 0.0));
    if (--mostTests == 0) highest = top;
    return highest < top;
  });
  return highest > -Bounds::kNone ? std::optional(std::min(highest, top)) : std::nullopt;
}

std::optional<std::span<const ShadowFootprint>> ShadowFootprints::allOn(const AxisFace& face) {
  if (-face.side * fit_.frame.z[face.axis] < kLeastSine) return std::nullopt;
  found_.clear();
  forEachCasterNear(face, [&](const std::optional<ShadowFootprint>& found) {
    if (found) found_.push_back(*found);
    return true;
  });
  return found_;
}

// The hardware's filter serves a face whose depth changes by less than two texels' widths from one texel to
// the next. See sunlitShare() in shaders/lighting/sun.glsl.
bool ShadowFootprints::suitsTwoSlabs(int axis) const {
  const SunFrame& sun = fit_.frame;
  const auto isGentle = [&](const Cascade& cascade) {
    const glm::dvec2 texel = cascade.texel;
    return glm::dot(glm::abs(glm::dvec2(sun.x[axis], sun.y[axis])), texel) <
           1.99 * std::max(texel.x, texel.y) * std::abs(sun.z[axis]);
  };
  return fit_.slabsHoldView && fit_.count == 3 &&
         std::ranges::all_of(std::span(fit_.cascades).first(2), isGentle);
}

}  // namespace relief::render
