// What each command of `relief` does, once its arguments are read. An error is exit status 1.
#pragma once

#include <filesystem>
#include <optional>
#include <relief/game/golden.hpp>
#include <relief/game/world.hpp>

namespace relief::cli {

struct RenderArguments {
  std::filesystem::path file, out, stats;
  std::optional<glm::ivec2> size;
  std::optional<render::GlPath> glPath;
  render::Show show = render::Show::Picture;
  int ticks = 0;
  game::MapOrder order = game::MapOrder::Painted;
  std::string level;
};

struct PickArguments {
  std::filesystem::path file;
  glm::vec2 pixel{0.0f};
  std::optional<glm::ivec2> size;
  std::optional<render::GlPath> glPath;
  int ticks = 0;
  game::MapOrder order = game::MapOrder::Painted;
  std::string level;
};

struct CompareArguments {
  std::filesystem::path expected, actual, diff, mask;
  game::Tolerance tolerance;
};

struct GoldenArguments {
  std::filesystem::path folder, report, junit, actual;
  game::GoldenOptions options;
  std::optional<render::GlPath> glPath;
};

struct DiffArguments {
  std::filesystem::path from, to, patch;
};

struct PatchArguments {
  std::filesystem::path level, patch, out;
};

[[nodiscard]] Result<void> render(const RenderArguments& arguments);
[[nodiscard]] Result<void> pick(const PickArguments& arguments);
[[nodiscard]] Result<void> check(const std::filesystem::path& file);
[[nodiscard]] Result<void> compare(const CompareArguments& arguments);
[[nodiscard]] Result<void> golden(const GoldenArguments& arguments);
[[nodiscard]] Result<void> diff(const DiffArguments& arguments);
[[nodiscard]] Result<void> patch(const PatchArguments& arguments);

}  // namespace relief::cli
