// Shows a battle on its map: the units, the fog of war, the marks on the ground and the minimap. It also has
// the camera, and the cursor with which the player points at a cell.
#pragma once

#include <relief/game/app.hpp>
#include <relief/game/world.hpp>
#include <relief/render/camera_rig.hpp>

#include "art.hpp"
#include "battle.hpp"

namespace relief::tactics {

class Board {
 public:
  Board(std::size_t map, Art& art);

  // Moves the cursor and the camera. Returns the cell that the player has chosen, if any.
  std::optional<glm::ivec2> point(game::App& app, const game::Input& input, const game::Actions& actions,
                                  const Battle& battle);
  // Notes where the units stand. Call it after each fixed step, even one in which play is paused.
  void follow(Battle& battle);
  // Submits the frame. Behind the title there is no fog, and there are no marks.
  void show(game::App& app, const Battle& battle, bool isBehindTitle);
  // Takes away what a software rasteriser is slow at.
  void lighten();

  [[nodiscard]] render::ImageId minimap() const { return minimap_; }
  [[nodiscard]] std::optional<glm::ivec2> cursor() const { return cursor_; }

  game::World world;
  render::View view;

 private:
  // Returns where to draw a unit, between its last two steps.
  [[nodiscard]] glm::vec3 placeOf(sim::EntityId id, const Battle& battle, const game::App& app) const;
  [[nodiscard]] std::optional<glm::ivec2> cellUnder(glm::vec2 pixel, const Battle& battle) const;
  void showFog(const Battle& battle);
  void showUnit(sim::EntityId id, const Battle& battle, const game::App& app);
  void showStrike(const Battle& battle);
  void showMarks(const Battle& battle);
  void showMinimap(game::App& app, const Battle& battle);

  Art* art_;
  render::ImageId cell_, corners_, minimap_;
  render::EmitterId sparks_;
  render::CameraRig rig_;
  std::map<sim::EntityId, render::AnimationPlayer> players_;
  sim::Snapshot previous_, current_;
  std::optional<glm::ivec2> cursor_;
  bool followsMouse_ = false;
  sim::EntityId pointedFor_;  // The cursor started from this hero.
  double untilRepeat_ = 0, untilMinimap_ = 0;
};

}  // namespace relief::tactics
