// What the hero looks like: a sheet of eight facings, each a standing frame and a walk.
#pragma once

#include <filesystem>
#include <relief/render/scene.hpp>
#include <vector>

#include "hero.hpp"

namespace relief::sandbox {

class HeroLook {
 public:
  [[nodiscard]] static Result<HeroLook> load(render::Scene& scene, const std::filesystem::path& sheet);

  // The facing is chosen here, from how the world heading looks through `view`.
  [[nodiscard]] render::Sprite sprite(const Hero& hero, const render::View& view) const;

 private:
  std::vector<render::ImageId> frames_;  // row by row
};

}  // namespace relief::sandbox
