// The loop: input, the rules' steps, and then what is seen and heard.
#include <relief/game/actions.hpp>
#include <relief/game/app.hpp>
#include <relief/game/save_file.hpp>
#include <relief/game/sheet_file.hpp>
#include <relief/game/world.hpp>
#include <relief/render/camera_rig.hpp>
#include <relief/render/interpolate.hpp>
#include <relief/render/looks.hpp>

#include "glade.hpp"
#include "menus.hpp"

using namespace relief;

namespace {

// The hero's sheet has idle_s, walk_ne and so on.
class HeroLook {
 public:
  explicit HeroLook(render::Scene& scene)
      : sheet_(game::orExit(game::loadSheet(game::asset("hero.json"), scene))) {}

  render::Sprite sprite(const Hero& hero, const render::View& view, double seconds) {
    const auto [clip, mirrored] = (hero.walks ? walk_ : idle_).choose(hero.heading, view);
    player_.turnTo(*clip);
    player_.advance(seconds);
    return sheet_.sprite(
        player_.frame(),
        {.scale = {mirrored ? -1 : 1, 1}, .lighting = render::Lighting::Painted, .forward = 0.2f});
  }

 private:
  render::SpriteSheet sheet_;
  render::FacingSet idle_ = render::FacingSet::find(sheet_, "idle"),
                    walk_ = render::FacingSet::find(sheet_, "walk");
  render::AnimationPlayer player_;
};

void showScore(render::Overlay overlay, int gems, int inAll) {
  const std::string score = "Gems " + std::to_string(gems) + "/" + std::to_string(inAll);
  overlay.text(gems < inAll ? score : "You found them all!", {8, 6}, {.size = 10, .outline = kBlack});
}

// Does what the player has chosen in a menu.
void obey(Choice choice, game::App& app, const game::World& world, Glade& glade, Menus& menus) {
  if (choice == Choice::Quit) app.quit();
  if (choice == Choice::NewGame) glade = Glade(world.solids, world.spawns);
  const std::filesystem::path file = app.userFolder() / "glade.save";
  if (choice == Choice::Save) {
    const Result<void> saved = game::saveGame(file, saveFormat(), glade.simulation);
    menus.notice = saved ? "Saved" : saved.error().cause();
  }
  if (choice == Choice::Continue) {
    Result<sim::Simulation> loaded = game::loadGame(file, saveFormat());
    if (loaded) glade.resume(std::move(*loaded));
    menus.screen = loaded ? Screen::Play : Screen::Title;
    menus.notice = loaded ? "" : loaded.error().cause();
  }
  menus.hasSave = std::filesystem::exists(file);
}

}  // namespace

int main(int argc, char** argv) {
  game::App app(argc, argv, {.title = "Starter", .canvas = glm::ivec2(640, 360)});
  game::Actions actions = game::Actions::walking();
  actions.bind("pause", {game::Button::Escape, game::Button::PadStart});

  game::World world = game::orExit(game::loadWorld(game::asset("glade.json")));
  render::Scene& scene = world.scene;
  game::orExit(scene.addFont(game::asset("pixel.ttf")));
  const game::SoundId chime = game::orExit(app.audio().load(game::asset("pickup.wav")));
  const render::ImageId gemImage = game::orExit(game::loadImage(game::asset("gem.png"), scene));
  HeroLook heroLook(scene);

  Glade glade(world.solids, world.spawns);
  Menus menus;
  obey(Choice::None, app, world, glade, menus);
  render::Looks looks;

  render::CameraRig rig;
  sim::Snapshot previous;
  sim::Snapshot current;
  glade.simulation.capture(current);
  while (app.frame()) {
    menus.ui.begin(app, scene);
    if (actions.pressed(menus.ui.untaken(app.input()), "pause")) menus.screen = Screen::Pause;
    if (const Choice choice = menus.show(); choice != Choice::None) {
      obey(choice, app, world, glade, menus);
      glade.simulation.capture(current);  // This frame may have no step.
      looks = {};                         // The ids may now be those of other things.
    }
    while (app.step()) {
      if (menus.screen == Screen::Play &&
          glade.step(app.view(world.camera).groundDirection(actions.direction(app.input()))))
        app.audio().play(chime);
      std::swap(previous, current);
      glade.simulation.capture(current);
    }

    // Things are shown between the last two steps, so they move smoothly at any frame rate.
    rig.follow(
        render::interpolate(previous, current, glade.hero, app.alpha()).value_or(sim::Pose{}).position);
    rig.update(world.camera, {640, 360}, app.seconds());
    const render::View view = app.view(world.camera);
    const auto& hero = current.entities.get<Hero>(glade.hero);
    looks.bind(glade.hero, heroLook.sprite(hero, view, app.seconds()));
    current.entities.each<Gem>([&](sim::EntityId gem, Gem) {
      looks.bind(gem, render::Sprite{.image = gemImage, .lighting = render::Lighting::Unlit});
      looks.bind(
          gem,
          render::Light{.position = {0, 0, 0.6f}, .color = {255, 210, 110}, .radius = 2, .shadows = false},
          1);
    });
    world.advance(app.seconds());

    scene.clearSubmitted();
    looks.submit(scene, previous, current, app.alpha());
    scene.submitHighlight(looks.thingOf(glade.hero), {.silhouette = {255, 255, 255, 90}});
    if (menus.screen != Screen::Title) showScore(scene.overlay(), hero.gems, glade.gemsInAll);
    menus.ui.end();
    app.draw(scene, view);
  }
  return app.status();
}
