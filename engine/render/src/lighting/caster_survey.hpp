// What the shadow maps know of a scene from frame to frame: how far it reaches, and where it has changed. The
// drawables tell it.
#pragma once

#include <span>
#include <vector>

#include "scene/bounds.hpp"
#include "scene/change_log.hpp"
#include "view/view_constants.hpp"

namespace relief::render {

class DrawableList;

class CasterSurvey {
 public:
  // Call it once in each frame that has shadows.
  void update(const DrawableList& drawables, const ViewConstants& view);

  // The shadow caches have seen the changes. Until then, an update adds to them.
  void markHeard() { isHeard_ = true; }

  // ---- For the drawables.

  // Returns the view that casters which turn with the view are made for. A zoom does not change it.
  [[nodiscard]] const ViewConstants& view() const { return view_; }
  // Visits the edits that a store has logged past `seen`, and returns whether the log still had them all.
  // `things` is how many the store holds.
  template <class Change, class Visit>
  bool follow(const ChangeLog<Change>& log, std::uint64_t& seen, std::size_t things, Visit visit) {
    edits_ += log.count() - seen;
    things_ += things;
    return log.since(std::exchange(seen, log.count()), visit);
  }
  // A kept thing is here, or was before an edit.
  void addKept(const Bounds& bounds) { kept_.add(bounds); }
  // A kept caster came to this place or left it.
  void addChange(const Bounds& bounds) {
    if (!bounds.empty()) changes_.push_back(bounds);
  }
  // So did a kept thing that casts nothing, which is scenery all the same.
  void addQuietChange(const Bounds& bounds) {
    if (!bounds.empty()) quietChanges_.push_back(bounds);
  }
  // A thing is here in this frame. If it `moves`, it is a caster that is drawn anew in each.
  void addSubmitted(const Bounds& bounds, bool moves) {
    bounds_.add(bounds);
    if (moves && !bounds.empty()) movers_.push_back(bounds);
  }
  void lowerFloor(double height) { floor_ = std::min(floor_, height); }
  void widenArtReach(double units) { artReach_ = std::max(artReach_, units); }
  // Notes how far the art in that box reaches from its position. It returns the box, or an empty one for art
  // that is too far out to cast.
  [[nodiscard]] Bounds measureArt(const Bounds& bounds, glm::vec3 position);
  // A kept caster turns with the view.
  void followView() { followsView_ = true; }

  // ---- For the shadow caches.

  // This rises when no kept caster can be trusted to be as it was.
  [[nodiscard]] std::uint64_t epoch() const { return epoch_; }
  // Within an epoch, kept casters came or went in these places since the last frame.
  [[nodiscard]] std::span<const Bounds> changes() const { return changes_; }
  [[nodiscard]] std::span<const Bounds> quietChanges() const { return quietChanges_; }
  [[nodiscard]] const Bounds& kept() const { return kept_; }
  // This rises when the changes are dropped, so that whoever has missed some can tell.
  [[nodiscard]] std::uint64_t updates() const { return updates_; }
  [[nodiscard]] std::span<const Bounds> movers() const { return movers_; }
  // The box holds all that casts or receives.
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  // Returns the height of the lowest kept thing. What lies level there has nothing to shade.
  [[nodiscard]] double floor() const { return floor_; }
  // Returns how far from its position any sprite or tile reaches.
  [[nodiscard]] double artReach() const { return artReach_; }

 private:
  std::uint64_t epoch_ = 0, updates_ = 0;
  std::uint64_t edits_ = 0, things_ = 0;  // The edits count from when the kept things were last measured.
  ViewConstants view_{};
  bool followsView_ = false, isHeard_ = false;
  Bounds kept_, bounds_;
  double floor_ = Bounds::kNone, artReach_ = 0;
  std::vector<Bounds> changes_, quietChanges_, movers_;
};

}  // namespace relief::render
