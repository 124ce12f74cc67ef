// One scene's copy of the traits of its store's effects. A frame reads it without the store's lock.
#pragma once

#include <algorithm>
#include <vector>

#include "assets/effect_store.hpp"

namespace relief::render {

class EffectTraitTable {
 public:
  void update(const EffectStore& effects, bool hasWind) {
    if (seen_ == effects.revision() && hadWind_ == hasWind) return;
    const bool windChanged = std::exchange(hadWind_, hasWind) != hasWind;
    seen_ = effects.revision();
    std::vector<EffectTraits> before = std::exchange(traits_, {});
    all_ = {};
    effects.forEach([&](EffectId id, const EffectTraits& traits) {
      if (traits.isSway && !hasWind) return;
      traits_.resize(static_cast<std::size_t>(id) + 1);
      traits_.back() = traits;
      all_.colors = true;
      all_.setsPbr = all_.setsPbr || traits.setsPbr;
      all_.reach = std::max(all_.reach, traits.reach);
    });
    const auto isKept = [&, number = std::uint16_t{0}](const EffectTraits& old) mutable {
      return old == (*this)[EffectId{number++}] || !old.doesAnything();
    };
    if (windChanged || !std::ranges::all_of(before, isKept)) ++revision_;
  }

  // An effect that is removed, or that does nothing in this scene, has no traits.
  [[nodiscard]] const EffectTraits& operator[](EffectId id) const {
    static constexpr EffectTraits kNone;
    return static_cast<std::size_t>(id) < traits_.size() ? traits_[static_cast<std::size_t>(id)] : kNone;
  }
  // These return the id if the effect acts on the view or on the shadow, and otherwise EffectId::None.
  [[nodiscard]] EffectId ifActive(EffectId id) const {
    return (*this)[id].doesAnything() ? id : EffectId::None;
  }
  [[nodiscard]] EffectId ifShapesShadow(EffectId id) const {
    return (*this)[id].shapesShadow ? id : EffectId::None;
  }

  [[nodiscard]] bool hasAny() const { return all_.colors; }
  [[nodiscard]] bool anySetsPbr() const { return all_.setsPbr; }
  [[nodiscard]] float longestReach() const { return all_.reach; }
  // This rises when the traits of an effect that something may have change.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  std::vector<EffectTraits> traits_;
  EffectTraits all_;
  std::uint64_t seen_ = 0, revision_ = 0;
  bool hadWind_ = false;
};

}  // namespace relief::render
