#include "sandbox_start.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <random>
#include <relief/game/window.hpp>

#include "platform/program_file.hpp"

namespace relief::bench {

std::vector<std::string> timeSandboxStart() {
  if (!game::Window::hasDisplay()) {
    fmt::print("sandbox-start needs a display, so it is left out.\n");
    return {};
  }
  const std::filesystem::path cache =
      std::filesystem::temp_directory_path() / fmt::format("relief-bench-{}", std::random_device()());
  std::filesystem::create_directory(cache);
  // The second frame is the first that takes input.
  const std::string command = fmt::format("XDG_CACHE_HOME='{}' '{}' --frames 2 2>/dev/null", cache.string(),
                                          (game::programFile().parent_path() / "relief-sandbox").string());
  std::vector<std::string> rows;
  fmt::print("sandbox-start\n");
  for (const char* state : {"cold", "warm"}) {
    const auto start = std::chrono::steady_clock::now();
    if (std::system(command.c_str()) != 0) throw std::runtime_error("this failed: " + command);
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    fmt::print("  {:12} {:8.0f} ms\n", state, taken.count());
    rows.push_back(
        fmt::format(R"({{"name": "sandbox-start-{}", "peer": null, "oursMs": {:.3f}, "peerMs": null}})",
                    state, taken.count()));
  }
  std::filesystem::remove_all(cache);
  return rows;
}

}  // namespace relief::bench
