// Small levels, written out for one test.
#pragma once

#include <relief/game/world.hpp>

#include "reference/light.hpp"
#include "support/drawing.hpp"
#include "support/files.hpp"
#include "support/test.hpp"

namespace relief::test {

// `members` follow the level's version. The files that they name are in `folder`.
inline Result<game::World> levelIn(Folder& folder, const std::string& members) {
  return game::loadWorld(folder.write("level.json", "{\"relief\": 1,\n" + members + "}"));
}

inline Result<game::World> levelWith(const std::string& members) {
  Folder folder;
  return levelIn(folder, members);
}

inline Shot drawLevel(Result<game::World> level) {
  const game::World world = take(std::move(level));
  return draw(world.scene, world.camera);
}

inline glm::dvec3 linearLightOf(Color color) {
  return reference::linearOf(glm::dvec3(color.r, color.g, color.b) / 255.0);
}

}  // namespace relief::test
