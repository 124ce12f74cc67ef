// Opens the effect files that a level names, and gives each to the scene once.
#pragma once

#include "content/level/level_images.hpp"

namespace relief::game {

class LevelEffects {
 public:
  LevelEffects(const Level& level, World& world, LevelImages& images)
      : level_(level), world_(world), images_(images) {}

  void add(const std::string& name, const LevelEffect& entry);
  // The name is one of the level's `effects`, which must have been added, or else that of a file.
  [[nodiscard]] render::EffectId idOf(const EffectUse& use);

 private:
  const Level& level_;
  World& world_;
  LevelImages& images_;
  std::map<float, render::EffectId> sways_;
};

}  // namespace relief::game
