// What the shadow maps know of a scene from frame to frame: how far it reaches, and where it has changed.
#pragma once

#include <vector>

#include "plan/light/art_caster.hpp"
#include "plan/tile_surfaces.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {

class CasterSurvey {
 public:
  struct Layer {
    TileSurfaces surfaces;
    Bounds reach;  // of any of its tiles, about the middle of the cell
    bool isLevel;  // all of its tiles are
  };

  // Call once a frame. The scene must last until the next call.
  void update(const SceneData& scene, const Lens& lens);

  // Rises when no kept caster can be trusted to be as it was.
  [[nodiscard]] std::uint64_t epoch() const { return epoch_; }
  // Within an epoch: where kept casters came or went since the last frame.
  [[nodiscard]] std::span<const Bounds> changes() const { return changes_; }
  // Of each submitted caster.
  [[nodiscard]] std::span<const Bounds> movers() const { return movers_; }

  // Of all that casts or receives.
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  // The height of the lowest kept thing. What lies level there has nothing to shade.
  [[nodiscard]] double floor() const { return floor_; }
  // How far from its position any sprite or tile reaches.
  [[nodiscard]] double artReach() const { return artReach_; }

  [[nodiscard]] const SceneData& scene() const { return *scene_; }
  [[nodiscard]] std::span<const Layer> layers() const { return layers_; }
  [[nodiscard]] ArtCaster casterOf(const SpriteRecord& sprite) const;
  [[nodiscard]] ArtCaster casterOf(std::size_t layer, glm::ivec2 place, Cell cell) const;

 private:
  // How many edits of each store have been seen.
  struct Seen {
    std::uint64_t sprites = 0, tiles = 0, bodies = 0, clouds = 0;
    [[nodiscard]] std::uint64_t total() const { return sprites + tiles + bodies; }
  };

  void makeSurfaces(const Lens& lens);
  [[nodiscard]] bool followEdits();
  void measureKept();
  void measureSubmitted();
  void measureMotes();
  [[nodiscard]] Bounds measure(const SpriteRecord& sprite);
  [[nodiscard]] Bounds measureKept(const SpriteRecord& sprite);
  void widenLayer(std::size_t layer, Cell cell);

  const SceneData* scene_ = nullptr;
  std::uint64_t identity_ = 0, epoch_ = 0;
  Seen seen_;
  std::uint64_t editsWhenMeasured_ = 0;
  Lens lens_{};               // the one that the surfaces are for
  bool followsView_ = false;  // some kept caster turns with the view

  std::vector<Surface> artViews_;
  std::vector<Layer> layers_;
  Bounds kept_, bounds_;
  double floor_ = Bounds::kNone, artReach_ = 0;
  std::vector<Bounds> changes_, movers_;
};

[[nodiscard]] bool casts(const SpriteRecord& sprite);
[[nodiscard]] bool casts(const TileLayer& layer);

}  // namespace relief::render
