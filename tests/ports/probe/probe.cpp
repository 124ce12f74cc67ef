// Does one thing that the tests of the packages ask about: probe COMMAND ARGUMENT.
// A name such as mod.manifest in a source must not cost it Relief's manifest for Windows.
#include <cstdio>
#include <fstream>
#include <relief/core/file.hpp>
#include <relief/game/app.hpp>
#include <relief/game/world.hpp>
#include <stdexcept>

#ifdef _WIN32
#include <windows.h>
#endif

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
#ifdef _WIN32
  } else if (command ==
             "save-while-shared") {  // This reader allows deletion, so it goes on seeing the old content.
    HANDLE reader = CreateFileA(argument.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr,
                                OPEN_EXISTING, 0, nullptr);
    game::orExit(writeFile(argument, "new"));
    std::string seen(3, ' ');
    DWORD size = 0;
    ReadFile(reader, seen.data(), 3, &size, nullptr);
    std::puts(seen.c_str());
#endif
  } else {
    throw std::runtime_error(argument);
  }
}
