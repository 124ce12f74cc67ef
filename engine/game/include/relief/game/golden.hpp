// Golden-image tests, for Relief and for games built on it.
#pragma once

#include <filesystem>
#include <optional>
#include <relief/core/pixels.hpp>
#include <relief/render/gpu/renderer.hpp>
#include <span>
#include <string>
#include <vector>

namespace relief::game {

// The default counts pixels and not a share of them, so one wrong pixel fails a picture of any size.
struct Tolerance {
  int levels = 2;          // by which a channel may be off
  std::size_t pixels = 0;  // that may be off by more
};

struct Comparison {
  bool matches = false;
  std::size_t differing = 0;  // pixels past the tolerance; with two sizes, those outside either count too
  int largest = 0;            // difference in any channel
  PixelRect bounds;           // of the differing pixels
  std::string summary;        // one line, for people
};

// The colour of a fully transparent pixel does not count.
[[nodiscard]] Comparison comparePictures(const Pixels& expected, const Pixels& actual,
                                         Tolerance tolerance = {});

// The expected picture, pale, with each differing pixel in red.
[[nodiscard]] Pixels differencePicture(const Pixels& expected, const Pixels& actual,
                                       Tolerance tolerance = {});

struct GoldenOptions {
  Tolerance tolerance;
  // Left out: the size of the PNG that is there, or 1280x720 for a new one.
  std::optional<glm::ivec2> size;
  // Writes the PNGs that are missing or differ, unless some level could not be drawn. It fails if one of them
  // is a level's art.
  bool update = false;
  int ticks = 0;  // steps of 1/60 s that run before each picture
};

struct GoldenResult {
  enum class Outcome : std::uint8_t { Passed, Updated, Failed };
  std::filesystem::path level;
  Outcome outcome = Outcome::Failed;
  std::string message;
  Pixels expected, actual;  // empty where there was none
};

// Draws each level in `folder` and compares it with the PNG of the same name. A folder with no level is an
// error.
[[nodiscard]] Result<std::vector<GoldenResult>> runGoldens(render::Renderer& renderer,
                                                           const std::filesystem::path& folder,
                                                           const GoldenOptions& options = {});

// One HTML page that holds its own pictures: expected, actual and difference, failures first.
[[nodiscard]] std::string goldenReport(std::span<const GoldenResult> results, Tolerance tolerance = {});

}  // namespace relief::game
