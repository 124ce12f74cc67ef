// One random landscape, written out both as one large Tiled map and as a world of small ones.
#pragma once

#include <relief/render/scene.hpp>

#include "support/files.hpp"

namespace relief::test {

// It has ground, tall solid tiles, flat tiles that are painted over those, tile objects, and one "guard" in
// the middle of each map.
class Land {
 public:
  static constexpr int kSide = 8;  // A map has so many cells each way.

  Land(bool isIsometric, glm::ivec2 maps);

  [[nodiscard]] std::filesystem::path bigMap() const { return folder.path() / "big.tmx"; }
  [[nodiscard]] std::filesystem::path world() const { return folder.path() / "land.world"; }
  // The world lists its maps row by row.
  [[nodiscard]] static std::string nameOf(glm::ivec2 map);
  // Writes a level that has the file for its map, and those other keys.
  std::filesystem::path levelOf(const std::filesystem::path& file, const std::string& keys = "");

  Folder folder;

 private:
  [[nodiscard]] std::string textOf(glm::ivec2 firstMap, glm::ivec2 maps) const;
  [[nodiscard]] std::string objectsOf(glm::ivec2 map, glm::ivec2 firstMap) const;

  bool isIsometric_;
};

// Adds two small brushes far out of view, so that the sun's cascades fit alike whatever else the scene has.
void pinShadowBounds(render::Scene& scene);
// Adds kept figures at the same random places of the ground each time, to show what is in front of what.
void addActors(render::Scene& scene, glm::vec2 low, glm::vec2 high);

}  // namespace relief::test
