// The inspector of a build that leaves it out. It never opens.
#include <relief/core/log.hpp>
#include <relief/game/inspector.hpp>

namespace relief::game {

struct Inspector::State {
  App& app;
};

Inspector::Inspector(App& app) : state_(new State{app}) {}
Inspector::~Inspector() = default;

void Inspector::setLevel(const LevelDocument& /*level*/) {}

void Inspector::setOpen(bool open) {
  if (open) log(LogLevel::Error, "there is no inspector: Relief was built with RELIEF_WITH_INSPECTOR off");
}

bool Inspector::isOpen() const { return false; }

Inspector::Edits Inspector::draw(World& world, const render::View& view) {
  state_->app.draw(world.scene, view);
  return {};
}

}  // namespace relief::game
