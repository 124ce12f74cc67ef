#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <relief/core/file.hpp>
#include <relief/game/replay_file.hpp>

#include "content/level/json_reader.hpp"

namespace relief::game {
namespace {

constexpr int kReplayVersion = 1;
constexpr double kMostTicks = 4e9;  // two years

std::uint64_t readWhole(JsonObject& entry, const std::string& key, double most,
                        std::optional<double> fallback = {}) {
  const std::optional<double> value = entry.number(key, {0, most}, fallback);
  if (!value || *value != std::floor(*value))
    entry.placeOf(value ? key : "").refuse(fmt::format("it needs {}, a whole number", inQuotes(key)));
  return static_cast<std::uint64_t>(*value);
}

template <class Row>
std::uint64_t readTick(JsonObject& entry, const std::vector<Row>& earlier) {
  const std::uint64_t tick = readWhole(entry, "tick", kMostTicks);
  if (!earlier.empty() && tick <= earlier.back().tick)
    entry.placeOf("tick").refuse("it must be later than the tick before it");
  return tick;
}

sim::Controls readControls(JsonObject& entry) {
  constexpr double kMost = 3.40282347e38;  // the largest float, as it is written
  sim::Controls controls{.buttons = static_cast<std::uint32_t>(
                             readWhole(entry, "buttons", std::numeric_limits<std::uint32_t>::max(), 0))};
  const std::vector<double> axes = entry.numbers("axes", {-kMost, kMost});
  if (axes.size() > controls.axes.size())
    entry.placeOf("axes").refuse(fmt::format("there are at most {}", controls.axes.size()));
  std::ranges::transform(axes, controls.axes.begin(), [](double axis) { return static_cast<float>(axis); });
  return controls;
}

std::uint64_t readHash(JsonObject& entry) {
  const std::string text = entry.text("hash").value_or("");
  std::uint64_t hash = 0;
  if (text.size() != 16 ||
      std::from_chars(text.data(), text.data() + text.size(), hash, 16).ptr != text.data() + text.size())
    entry.placeOf(text.empty() ? "" : "hash").refuse(R"(it needs a "hash" of 16 hexadecimal digits)");
  return hash;
}

}  // namespace

Result<sim::Recording> readReplay(const std::filesystem::path& file) {
  return guardedLoad(file, [&] {
    return readFile(file).map([&](std::string&& bytes) {
      const Source source(file, std::move(bytes));
      JsonDocument document(source);
      sim::Recording recording;
      JsonObject::readRoot(document, [&](JsonObject& root) {
        expectVersion(root, "reliefReplay", "replay", kReplayVersion);
        root.eachElement("changes", [&](JsonObject& entry) {
          recording.changes.push_back({readTick(entry, recording.changes), readControls(entry)});
        });
        root.eachElement("checks", [&](JsonObject& entry) {
          recording.checks.push_back({readTick(entry, recording.checks), readHash(entry)});
        });
        if (!recording.changes.empty() && recording.changes.back().tick >= recording.ticks())
          root.placeOf("checks").refuse(
              R"(the last of its "checks" must come after the last of its "changes")");
      });
      return recording;
    });
  });
}

Result<void> writeReplay(const std::filesystem::path& file, const sim::Recording& recording) {
  std::vector<std::string> changes;
  for (const auto& [tick, controls] : recording.changes) {
    std::vector<std::string> axes;
    axes.reserve(controls.axes.size());
    for (const float axis : controls.axes)  // "-0" would be read as a whole number, which has no sign
      axes.push_back(axis == 0 && std::signbit(axis) ? "-0.0" : fmt::format("{:.9g}", axis));
    while (!axes.empty() && axes.back() == "0") axes.pop_back();
    changes.push_back(fmt::format(R"({{"tick": {}, "axes": [{}], "buttons": {}}})", tick,
                                  fmt::join(axes, ", "), controls.buttons));
  }
  std::vector<std::string> checks;
  checks.reserve(recording.checks.size());
  for (const auto& [tick, hash] : recording.checks)
    checks.push_back(fmt::format(R"({{"tick": {}, "hash": "{:016x}"}})", tick, hash));
  return writeFile(
      file,
      fmt::format(
          "{{\n  \"reliefReplay\": {},\n  \"changes\": [\n    {}\n  ],\n  \"checks\": [\n    {}\n  ]\n}}\n",
          kReplayVersion, fmt::join(changes, ",\n    "), fmt::join(checks, ",\n    ")));
}

}  // namespace relief::game
