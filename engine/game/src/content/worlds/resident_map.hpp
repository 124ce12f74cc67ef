// One streamed map in memory. It is built on another thread, in a scene of its own that shares the world's
// asset store. Its tiles are then copied into hidden layers of the world's scene over several frames, so that
// showing it costs little.
#pragma once

#include "content/world_motion.hpp"
#include "content/worlds/whole_set.hpp"

namespace relief::game {

class ResidentMap {
 public:
  // Loads the map. A map that cannot be placed becomes a hole, which has nothing.
  ResidentMap(StreamedSet& set, std::size_t entry, const render::Assets& store);

  // Copies about so many cells into the scene, and returns whether all are there.
  bool prepare(render::Scene& scene, std::int64_t work);
  // These two put it into the world and take it out. It can be shown again, as its file has it.
  void show(World& world);
  void withdraw(World& world);

  [[nodiscard]] bool isShown() const { return isShown_; }
  [[nodiscard]] bool hasBeenShown() const { return hasBeenShown_; }
  [[nodiscard]] std::span<const std::string> warnings() const { return warnings_; }
  [[nodiscard]] std::span<const sim::Collider> solids() const { return own_.solids; }
  [[nodiscard]] std::span<const sim::Spawn> spawns() const { return own_.spawns; }
  // It must be shown.
  [[nodiscard]] std::optional<SolidSource> sourceOf(const sim::Collider& solid) const;

 private:
  [[nodiscard]] render::TileTypeId typeOf(render::TileTypeId own) const;
  [[nodiscard]] WorldMap describe() const;
  void showSprites(World& world);
  void showMotion(World& world, render::ArtViewId artView);

  struct FilledCell {
    std::uint32_t layer;  // This counts in WorldMap::layers.
    glm::ivec2 place;
  };

  StreamedSet* set_;
  std::size_t entry_;
  World own_;
  std::vector<std::string> warnings_;
  std::vector<MapSprite> ownSprites_;
  std::vector<FilledCell> cells_;

  // These lead from the ids of its own scene to those of the world's, as far as it has been copied.
  std::map<render::TileTypeId, render::TileTypeId> types_;
  std::map<render::TileLayerId, render::TileLayerId> layers_;
  std::map<std::uint32_t, render::SpriteId> sprites_;  // The keys are the indices of its own ids.
  std::size_t copiedCells_ = 0;
  bool isShown_ = false, hasBeenShown_ = false;
};

}  // namespace relief::game
