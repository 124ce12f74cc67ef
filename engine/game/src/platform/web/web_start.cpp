// Calls a game's main function. Emscripten's own start loses the status of one that Asyncify has suspended,
// and then never ends the program. cmake/web.cmake compiles this into each game.
#include <emscripten/emscripten.h>

#include <cstdio>
#include <exception>
#include <vector>

extern "C" {

// Clang gives main one of these names, by its parameters.
[[gnu::weak]] int __main_argc_argv(int argc, char** argv);
[[gnu::weak]] int __main_void();

// The linker sends calls of exit here.
void __wrap_exit(int status) { emscripten_force_exit(status); }

}  // extern "C"

namespace {

// clang-format off
EM_JS_DEPS(reliefStart, "$stringToNewUTF8");
EM_JS(char*, reliefArgument, (int index), {
  const word = [Module['thisProgram'] ?? 'game', ...(Module['arguments'] ?? [])][index];
  return word === undefined ? 0 : stringToNewUTF8(word);
});
// clang-format on

void runGame(void* /*unused*/) {
  std::vector<char*> words;
  do {
    words.push_back(reliefArgument(static_cast<int>(words.size())));
  } while (words.back() != nullptr);
  int status = 1;
  try {
    status = __main_argc_argv != nullptr ? __main_argc_argv(static_cast<int>(words.size()) - 1, words.data())
                                         : __main_void();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
  }
  // After a save the game runs within a callback of the browser's storage, where an exit counts as an error.
  emscripten_sleep(0);
  emscripten_force_exit(status);
}

[[gnu::constructor]] void scheduleGame() { emscripten_async_call(runGame, nullptr, 0); }

}  // namespace
