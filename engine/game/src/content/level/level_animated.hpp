// Opens the sheets and models that a level names, gives each to the scene once, and sets them playing.
#pragma once

#include <relief/render/animation.hpp>

#include "content/level/level.hpp"

namespace relief::game {

class LevelAnimated {
 public:
  LevelAnimated(const Level& level, World& world) : level_(level), world_(world) {}

  // `sprite` is the entry's, complete but for its image.
  render::SpriteId addSprite(const LevelSprite& entry, render::Sprite sprite);
  void addModel(const LevelModel& entry);
  // That of the first model which has one.
  [[nodiscard]] const std::optional<render::Sun>& sun() const { return sun_; }

 private:
  const Level& level_;
  World& world_;
  std::map<std::pair<std::filesystem::path, int>, Result<std::shared_ptr<const render::SpriteSheet>>>
      sheets_;  // The number is of yaws.
  std::map<std::filesystem::path, Result<render::ModelId>> models_;
  std::optional<render::Sun> sun_;
};

}  // namespace relief::game
