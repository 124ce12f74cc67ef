// `relief bake` draws a glTF model into a sheet of depth art.
#pragma once

#include <filesystem>
#include <optional>
#include <relief/render/camera.hpp>
#include <relief/render/gpu/device.hpp>
#include <string>

namespace relief::cli {

struct BakeArguments {
  std::filesystem::path model, out;
  std::string view = "iso";
  int directions = 1;
  double pixelsPerUnit = 32;
  std::optional<std::string> animation;
  double fps = 12;
  std::optional<render::GlPath> glPath;
};

[[nodiscard]] Result<void> bake(const BakeArguments& arguments);

}  // namespace relief::cli
