#include <algorithm>
#include <relief/core/detail/input_files.hpp>
#include <relief/core/file_watch.hpp>
#include <relief/game/golden.hpp>
#include <relief/game/world.hpp>
#include <relief/render/image_file.hpp>

#include "content/level/level.hpp"

namespace relief::game {
namespace {

namespace fs = std::filesystem;
using Outcome = GoldenResult::Outcome;

fs::path pictureOf(fs::path level) { return level.replace_extension(".png"); }

// JSON of another kind, such as a sprite sheet, is passed over. A file too broken to tell counts, and fails.
// So does one that has a picture and opens as nothing, since it may be a level that lost its version.
bool mayBeLevel(const fs::path& file) {
  if (lowerCase(file.extension().string()) != ".json") return false;
  std::error_code ignored;
  return !isOtherJson(file) || (fs::exists(pictureOf(file), ignored) && !loadWorld(file));
}

Result<std::vector<fs::path>> findLevels(const fs::path& folder) {
  std::vector<fs::path> levels;
  std::error_code code;
  for (fs::directory_iterator entry(folder, code); !code && entry != fs::directory_iterator();
       entry.increment(code)) {
    if (mayBeLevel(entry->path())) levels.push_back(entry->path());
  }
  if (code) return fail(ErrorCode::Io, folder, "", "cannot list the folder: " + code.message());
  if (levels.empty())
    return fail(ErrorCode::Io, folder, "", "the folder holds no level, so nothing was checked");
  std::ranges::sort(levels);
  return levels;
}

GoldenResult runOne(render::Renderer& renderer, const fs::path& level, const GoldenOptions& options,
                    detail::InputFiles& inputs) {
  GoldenResult result{.level = level};
  Result<Pixels> expected = inputs.ignoring([&] { return render::readImage(pictureOf(level)); });
  std::optional<glm::ivec2> size = options.size;
  if (expected) {
    result.expected = std::move(*expected);
    size = size.value_or(result.expected.size());
  }
  FileWatch read;
  Result<World> loaded = read.record([&] { return loadWorld(level); });
  if (loaded && read.watches(pictureOf(level)))
    loaded = fail(ErrorCode::InvalidArgument, level, "",
                  "it uses " + pictureOf(level).filename().string() +
                      " as art, so that cannot be its golden; rename one of them");
  Result<Pixels> actual = std::move(loaded).and_then([&](World&& world) {
    world.advance(static_cast<double>(options.ticks) / render::kParticleStepsPerSecond);
    return world.view(size).and_then(
        [&](const render::View& view) { return renderer.capture(world.scene, view); });
  });
  if (!actual) {
    result.message = actual.error().message();
    return result;
  }
  result.actual = std::move(*actual);
  if (!expected) {
    result.message = expected.error().message();
    return result;
  }
  const Comparison comparison = comparePictures(result.expected, result.actual, options.tolerance);
  result.outcome = comparison.matches ? Outcome::Passed : Outcome::Failed;
  result.message = comparison.summary;
  return result;
}

}  // namespace

Result<std::vector<GoldenResult>> runGoldens(render::Renderer& renderer, const fs::path& folder,
                                             const GoldenOptions& options) {
  detail::InputFiles inputs;
  const auto levels = findLevels(folder);
  if (!levels) return fail(levels.error());
  std::vector<GoldenResult> results;
  for (const fs::path& level : *levels) results.push_back(runOne(renderer, level, options, inputs));
  for (const GoldenResult& result : results) {
    if (!options.update || result.outcome == Outcome::Passed) continue;
    if (auto allowed = inputs.checkOutput(pictureOf(result.level)); !allowed) return fail(allowed.error());
  }

  const bool allDrawn =
      std::ranges::none_of(results, [](const GoldenResult& r) { return r.actual.data().empty(); });
  if (!options.update || !allDrawn) return results;
  for (GoldenResult& result : results) {
    if (result.outcome == Outcome::Passed) continue;
    if (auto written = render::writePng(pictureOf(result.level), result.actual); !written)
      return fail(written.error());
    if (result.expected.data().empty()) result.message = "a new picture; look at it before you keep it";
    result.outcome = Outcome::Updated;
  }
  return results;
}

}  // namespace relief::game
