// A Dear ImGui panel over a running game: frame times and counts, the debug views, sun and fog, and editing
// what is clicked, with undo and save. It must not outlive its App.
#pragma once

#include <relief/game/app.hpp>
#include <relief/game/level_document.hpp>
#include <relief/game/world.hpp>

namespace relief::game {

class Inspector {
 public:
  // What the user did in one frame.
  struct Edits {
    // The game loads its world from this, with loadWorld.
    std::optional<LevelDocument> level;
    // The world's sun or fog was set, so a game that moves those should now leave them.
    bool light = false;
  };

  explicit Inspector(App& app);
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;
  ~Inspector();

  // What the world was loaded from. With none, nothing can be edited. One that differs from its own counts as
  // an edit, which can be undone. Edits of another file wait until that is set again.
  void setLevel(const LevelDocument& level);

  // While it is open the left button picks, and the game is told of neither that nor of keys that it uses.
  void setOpen(bool open);
  [[nodiscard]] bool isOpen() const;

  // In place of App::draw. With no window it is just that. It submits its marks to the scene, so clear that
  // in each frame.
  [[nodiscard]] Edits draw(World& world, const render::View& view);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace relief::game
