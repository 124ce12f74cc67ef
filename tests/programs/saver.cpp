// Usage: saver FILE COUNT. It loads the file if there is one, and then saves a growing game that many times.
#include <cstdio>
#include <relief/game/save_file.hpp>

int main(int argc, char** argv) {
  using namespace relief;
  if (argc != 3) return 2;
  Result<sim::Simulation> state =
      std::filesystem::exists(argv[1]) ? game::loadGame(argv[1], {}) : sim::Simulation();
  if (!state) return std::puts(state.error().message().c_str()) >= 0 ? 1 : 2;
  for (int left = std::stoi(argv[2]); left > 0; --left) {
    for (int i = 0; i < 200; ++i) state->spawn();
    if (!game::saveGame(argv[1], {}, *state)) return 1;
    std::puts("saved");
    std::fflush(stdout);
  }
  return 0;
}
