// The parts of the inspector's window. Each is drawn between ImGui::Begin and End.
#pragma once

#include <relief/game/app.hpp>
#include <relief/game/world.hpp>

#include "inspector/level_editor.hpp"

namespace relief::game {

class FramePanel {
 public:
  // `soundBytes` is what the app's sounds take.
  void show(App& app, std::size_t soundBytes);

 private:
  std::array<float, 120> milliseconds_{};
  std::size_t frames_ = 0;
  int shown_ = 0;
  bool timesGpu_ = false;
};

// Sets the scene's light as a slider moves, and the level's when it is let go. Returns whether one moved.
bool showLightPanel(render::Scene& scene, LevelEditor* editor);

class EditPanel {
 public:
  void pick(const std::optional<render::Pick>& picked, const World& world, LevelEditor* editor);
  void takeShortcuts(const Input& input, LevelEditor& editor);
  void show(LevelEditor* editor);
  // Outlines what is selected.
  static void mark(World& world, const LevelEditor& editor);

 private:
  void showEntry(LevelEditor& editor);
  [[nodiscard]] sim::Block hole() const;

  std::optional<render::Pick> picked_;
  std::string description_;
  float step_ = 0.5f, holeSize_ = 1.5f;
};

}  // namespace relief::game
