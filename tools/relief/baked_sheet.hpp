// The frames that `relief bake` has drawn, and the files of the sheet that they are packed into.
#pragma once

#include <array>
#include <filesystem>
#include <relief/core/pixels.hpp>
#include <relief/core/result.hpp>
#include <string>
#include <vector>

namespace relief::cli {

struct BakedFrame {
  // These index `images`.
  static constexpr std::size_t kColor = 0, kNormal = 1, kDepth = 2, kBackDepth = 3, kEmissive = 4,
                               kImages = 5;

  // Cuts away the margin that is transparent.
  void trim();

  std::string name;
  std::array<Pixels, kImages> images;
  glm::ivec2 offset{0};  // The images start here in the whole frame.
};

struct BakedSheet {
  struct Tag {
    std::string name;
    std::size_t from, to;
  };

  // Returns where that image of the sheet goes.
  [[nodiscard]] static std::filesystem::path fileOf(const std::filesystem::path& sheet, std::size_t image);
  // Writes all of the files, or none.
  [[nodiscard]] Result<void> write(const std::filesystem::path& file) const;

  std::vector<BakedFrame> frames;
  std::vector<Tag> tags;
  glm::ivec2 frameSize{0}, pivot{0};  // The pivot counts from a frame's top left corner.
  glm::dvec2 depthRange{0};
  std::string view;
  int directions = 1;
  double pixelsPerUnit = 0, frameSeconds = 0;
};

}  // namespace relief::cli
