// Usage: keeper SAVE FONT MUSIC. It prints a line for each thing that must be alike on every system, and how
// many times it has run for this user.
#include <cstdio>
#include <relief/game/app.hpp>
#include <relief/game/preferences.hpp>
#include <relief/game/save_file.hpp>
#include <relief/render/image_file.hpp>

#include "../../sim/siege.hpp"

using namespace relief;

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  test::Siege siege(game::orExit(game::loadGame(argv[1], test::Siege::format())));
  const bool hasLoaded = siege.simulation.hash() == test::Siege::kSavedHash;
  siege.runTo(test::Siege::kEnd);
  std::printf("hashes %d %d\n", hasLoaded ? 1 : 0, siege.simulation.hash() == test::Siege::kEndHash ? 1 : 0);

  render::Scene scene;
  const render::TextStyle style{.font = game::orExit(scene.addFont(argv[2])), .size = 24};
  const render::TextLayout word = scene.overlay().layOut("سلام", style);
  const bool isJoined = word.size.x == scene.overlay().measure("\ufeb3\ufefc\ufee1", style).x;
  std::printf("text %d %d\n", isJoined ? 1 : 0, word.caretAt(0).origin.x == word.size.x ? 1 : 0);

  game::Audio streamed(game::AudioOutput::Memory);
  game::Audio loaded(game::AudioOutput::Memory);
  game::orExit(streamed.playMusic(argv[3]));
  loaded.play(game::orExit(loaded.load(argv[3])), {.loops = true});
  std::printf("music %d\n", streamed.mix(100000) == loaded.mix(100000) ? 1 : 0);

  const std::filesystem::path file = game::orExit(game::userFolder("Keeper 世界")) / "settings.json";
  const std::filesystem::path picture = game::orExit(game::userFolder("Keeper 世界")) / "slot.png";
  game::orExit(render::writePng(picture, Pixels({4, 4}, kBlack)));
  if (game::orExit(render::readImage(picture)) != Pixels({4, 4}, kBlack)) return 1;
  game::Preferences preferences;
  game::orExit(preferences.read(file));
  ++preferences.number("runs", 0);
  game::orExit(preferences.write(file));
  std::printf("run %.0f\n", preferences.number("runs", 0));
}
