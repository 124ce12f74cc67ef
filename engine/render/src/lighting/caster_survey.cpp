#include "lighting/caster_survey.hpp"

#include "drawables/drawable_list.hpp"

namespace relief::render {
namespace {

// A zoom changes the last digits of a frame.
bool looksTheSameWay(const ViewConstants& a, const ViewConstants& b) {
  return a.ySort == b.ySort && a.perspective == b.perspective &&
         glm::distance(a.frame.right, b.frame.right) + glm::distance(a.frame.up, b.frame.up) +
                 glm::distance(a.frame.axis, b.frame.axis) <
             1e-5f;
}

}  // namespace

Bounds CasterSurvey::measureArt(const Bounds& bounds, glm::vec3 position) {
  constexpr double kFarthest = 1e9;  // Further out than this, a float cannot place a texel.
  if (bounds.empty() || reachOf(bounds, glm::dvec3(0)) > kFarthest) return {};
  widenArtReach(reachOf(bounds, position));
  return bounds;
}

void CasterSurvey::update(const DrawableList& drawables, const ViewConstants& view) {
  const double floorBefore = floor_;
  const bool turned = !looksTheSameWay(view, view_);
  bool known = epoch_ > 0 && !(turned && followsView_);
  if (turned || !known) view_ = view;
  constexpr std::size_t kMostWaiting = 8192;
  known = known && (isHeard_ || changes_.size() + quietChanges_.size() < kMostWaiting);
  if (std::exchange(isHeard_, false) || !known) {
    ++updates_;
    changes_.clear();
    quietChanges_.clear();
  }
  things_ = 0;
  for (const auto& drawable : drawables) known = drawable->followEdits(*this) && known;

  // Edits only widen the bounds. Measuring again once they outnumber the things costs each edit little.
  if (!known || edits_ > things_) {
    edits_ = 0;
    kept_ = {};
    floor_ = Bounds::kNone;
    artReach_ = 0;
    followsView_ = false;
    for (const auto& drawable : drawables) drawable->measureKept(*this);
  }
  if (!known || floor_ != floorBefore) ++epoch_;

  bounds_ = kept_;
  movers_.clear();
  for (const auto& drawable : drawables) drawable->measureSubmitted(*this);
}

}  // namespace relief::render
