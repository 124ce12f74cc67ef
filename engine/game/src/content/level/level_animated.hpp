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
  void addModel(const LevelModel& entry, render::EffectId effect);
  // That of the first model which has one.
  [[nodiscard]] const std::optional<render::Sun>& sun() const { return sun_; }

 private:
  // Returns a copy whose frames have the entry's roughness and metalness.
  std::shared_ptr<const render::SpriteSheet> withPbr(const std::shared_ptr<const render::SpriteSheet>& sheet,
                                                     const LevelSprite& entry);

  const Level& level_;
  World& world_;
  std::map<std::pair<std::filesystem::path, int>, Result<std::shared_ptr<const render::SpriteSheet>>>
      sheets_;  // The number is of yaws.
  std::map<std::tuple<const render::SpriteSheet*, float, float>, std::shared_ptr<const render::SpriteSheet>>
      pbrSheets_;
  std::map<std::pair<std::filesystem::path, bool>, Result<render::ModelId>> models_;  // The flag is `pbr`.
  std::optional<render::Sun> sun_;
};

}  // namespace relief::game
