// Golden-image tests, for Relief and for games built on it.
#pragma once

#include <filesystem>
#include <optional>
#include <relief/core/pixels.hpp>
#include <relief/render/gpu/renderer.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace relief::game {

// The default counts pixels and not a share of them, so one wrong pixel fails a picture of any size.
struct Tolerance {
  int levels = 2;          // by which a channel may be off
  std::size_t pixels = 0;  // that may be off by more
  // With this, an edge may move by one pixel, and a few scattered pixels may have any colour.
  bool forgivesEdges = false;
};

// This is for a picture that another driver drew. A lost 6x6 sprite or a seam still fails it.
inline constexpr Tolerance kCrossDriver{.levels = 4, .forgivesEdges = true};

// Reads "exact", which is the default tolerance, or "cross-driver".
[[nodiscard]] std::optional<Tolerance> toleranceNamed(std::string_view name);

struct Comparison {
  bool matches = false;
  std::size_t differing = 0;  // pixels past the tolerance; with two sizes, those outside either count too
  int largest = 0;            // difference in any channel
  PixelRect bounds;           // of the differing pixels
  std::string summary;        // one line, for people
  std::size_t changed = 0;    // This counts the pixels that differ at all, forgiven or not.
};

// The colour of a fully transparent pixel does not count. A mask leaves out the pixels where it is neither
// black nor transparent, and nothing matches under a mask of another size.
[[nodiscard]] Comparison comparePictures(const Pixels& expected, const Pixels& actual,
                                         Tolerance tolerance = {}, const Pixels& mask = {});

// The expected picture, pale, with each differing pixel in red. Those that `forgivesEdges` let pass are
// yellow, and masked ones are blue.
[[nodiscard]] Pixels differencePicture(const Pixels& expected, const Pixels& actual, Tolerance tolerance = {},
                                       const Pixels& mask = {});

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
  Pixels expected, actual;               // empty where there was none
  Pixels mask;                           // This is NAME.mask.png, if there is one.
  std::optional<Comparison> comparison;  // There is one if there were two pictures.
};

// Draws each level in `folder` and compares it with the PNG of the same name. A folder with no level is an
// error.
[[nodiscard]] Result<std::vector<GoldenResult>> runGoldens(render::Renderer& renderer,
                                                           const std::filesystem::path& folder,
                                                           const GoldenOptions& options = {});

// Compares the goldens in `folder` with the PNGs of the same names in `drawn`, which another back end has
// made. It needs no OpenGL. The goldens are the pictures of the folder's levels, or all of its PNGs if it has
// no level.
[[nodiscard]] Result<std::vector<GoldenResult>> compareGoldens(const std::filesystem::path& folder,
                                                               const std::filesystem::path& drawn,
                                                               Tolerance tolerance = {});

// One HTML page that holds its own pictures: expected, actual and difference, failures first. Each pair can
// be swiped, blinked and zoomed.
[[nodiscard]] std::string goldenReport(std::span<const GoldenResult> results, Tolerance tolerance = {});

// Returns JUnit XML with a test case for each picture, whose properties say how far it differs.
[[nodiscard]] std::string goldenJunit(std::span<const GoldenResult> results,
                                      std::string_view suite = "golden");

}  // namespace relief::game
