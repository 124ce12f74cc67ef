// Does one thing that the tests of the packages ask about: probe COMMAND ARGUMENT.
#include <cstdio>
#include <fstream>
#include <relief/core/file.hpp>
#include <relief/game/app.hpp>
#include <relief/game/world.hpp>
#include <stdexcept>

using namespace relief;

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const std::string command = argv[1];
  const std::string argument = argv[2];
  if (command == "echo") {
    std::puts(argument.c_str());
  } else if (command == "asset") {
    std::fputs(game::orExit(readFile(game::asset(argument))).c_str(), stdout);
  } else if (command == "load") {
    std::puts(game::orExit(game::loadWorld(argument)).summary.c_str());
  } else if (command == "save") {
    game::orExit(writeFile(argument, "new"));
  } else if (command == "save-while-read") {
    const std::ifstream reader(argument);
    if (!reader) return 3;
    game::orExit(writeFile(argument, "new"));
  } else {
    throw std::runtime_error(argument);
  }
}
