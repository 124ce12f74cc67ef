// Streams the maps of a Tiled world or an LDtk project: each loads on another thread as it comes near, and is
// freed once it is left behind. Use it from one thread.
//
//   while (app.step()) stream.step(simulation, spawner, {&heroPosition, 1});
//   stream.show(view);
//   app.draw(stream.world().scene, view);
//
// A call that needs a map which is still loading waits for it. So which maps the simulation and the scene
// have does not depend on how fast the machine is.
#pragma once

#include <functional>
#include <relief/game/world.hpp>
#include <relief/sim/save.hpp>

namespace relief::game {

// Distances are in units along the plane of the maps.
struct StreamSettings {
  // The simulation gets a map that is this near to one of the game's places, and keeps it until it is half as
  // far again.
  float reach = 16;
  float margin =
      8;  // The scene has the maps that are this near to the view, past the size of their tiles' art.
  float lookahead = 16;  // A load begins so much sooner than either needs it.
  float horizon = 256;   // A view counts only this far from its centre.

  // These two are for a world that is opened on its own, and are as for loadWorld. It cannot be Painted.
  MapOrder order = MapOrder::Placed;
  std::string ldtkLevel;
};

// The entities that a map has spawned get this component, and are destroyed when the map leaves the
// simulation. Remove it to keep one.
struct StreamedEntity {
  std::uint32_t map = 0;  // This is its index in World::maps.
};

class WorldStream {
 public:
  // The file is a world, a project, or a level. A level's own things and plain maps are loaded at once.
  [[nodiscard]] static Result<WorldStream> open(const std::filesystem::path& file,
                                                const StreamSettings& settings = {},
                                                const render::Assets& store = {});
  WorldStream(WorldStream&&) noexcept;
  WorldStream& operator=(WorldStream&&) noexcept;
  ~WorldStream();

  // Returns a format that also knows the components which a stream keeps in a simulation. A game adds its
  // own.
  [[nodiscard]] static sim::SaveFormat saveFormat();

  // Its `maps` has every map, but one that is not in the scene has only its name, grid and bounds. Its
  // `solids` and `spawns` have nothing of the streamed maps.
  [[nodiscard]] World& world();

  // Gives the simulation the solids and entities of the maps near those places, and takes away those of the
  // maps that are far from all of them. Call it once a step. What it does depends only on its arguments. With
  // no places it takes all away, as a simulation needs before it goes on in another stream.
  void step(sim::Simulation& simulation, const sim::Spawner& spawner, std::span<const glm::vec3> places);
  // Gives the scene the maps that the view needs. The scene also has all that the simulation has.
  void show(const render::View& view);

  // A map comes back as its file has it, with what paintTerrain has changed. This is called with its index
  // each time that it is put into the scene, so that a game can repeat other changes of its look. That can be
  // the view's doing, so the call must leave the simulation alone.
  void onArrival(std::function<void(std::size_t map)> call);

  [[nodiscard]] bool isInScene(std::size_t map) const;
  // Does what World::sourceOf does, for the streamed maps too. An object's `spawn` counts in spawnsOf().
  [[nodiscard]] std::optional<SolidSource> sourceOf(const sim::Collider& solid) const;
  // It is empty for a map that is not in the scene.
  [[nodiscard]] std::span<const sim::Spawn> spawnsOf(std::size_t map) const;

 private:
  struct State;
  explicit WorldStream(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace relief::game
