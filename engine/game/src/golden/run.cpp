#include <algorithm>
#include <deque>
#include <relief/core/detail/input_files.hpp>
#include <relief/core/file.hpp>
#include <relief/core/file_watch.hpp>
#include <relief/game/detail/guarded_goldens.hpp>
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

bool isGoldenPicture(const fs::path& file) {
  return file.extension() == ".png" && file.stem().extension() != ".mask";
}

Result<std::vector<fs::path>> findFiles(const fs::path& folder, bool (*isWanted)(const fs::path&)) {
  std::vector<fs::path> files;
  std::error_code code;
  for (fs::directory_iterator entry(folder, code); !code && entry != fs::directory_iterator();
       entry.increment(code)) {
    if (isWanted(entry->path())) files.push_back(entry->path());
  }
  if (code) return fail(ErrorCode::Io, folder, "", "cannot list the folder: " + code.message());
  std::ranges::sort(files);
  return files;
}

Result<Pixels> readMaskOf(fs::path level) {
  std::error_code ignored;
  return fs::exists(level.replace_extension(".mask.png"), ignored) ? render::readImage(level) : Pixels();
}

GoldenResult judged(const fs::path& level, Result<Pixels> expected, Result<Pixels> actual,
                    Tolerance tolerance) {
  GoldenResult result{.level = level};
  Result<Pixels> mask = readMaskOf(level);
  // Of several faults the last is told.
  for (const auto& [read, kept] :
       {std::pair{&mask, &result.mask}, {&expected, &result.expected}, {&actual, &result.actual}}) {
    if (*read) {
      *kept = std::move(**read);
    } else {
      result.message = read->error().message();
    }
  }
  if (!mask || !expected || !actual) return result;
  result.comparison = comparePictures(result.expected, result.actual, tolerance, result.mask);
  result.outcome = result.comparison->matches ? Outcome::Passed : Outcome::Failed;
  result.message = result.comparison->summary;
  return result;
}

GoldenResult runOne(render::Renderer& renderer, const fs::path& level, const GoldenOptions& options,
                    detail::InputFiles& inputs) {
  Result<Pixels> expected = inputs.ignoring([&] { return render::readImage(pictureOf(level)); });
  std::optional<glm::ivec2> size = options.size;
  if (expected) size = size.value_or(expected->size());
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
  return judged(level, std::move(expected), std::move(actual), options.tolerance);
}

// A new picture would not mend a level that cannot be drawn, nor a mask that does not fit it.
bool canBeUpdated(const GoldenResult& result) {
  if (result.actual.data().empty()) return false;
  const Result<Pixels> mask = readMaskOf(result.level);
  return mask && (mask->data().empty() || mask->size() == result.actual.size());
}

Result<std::vector<GoldenResult>> updated(std::vector<GoldenResult> results,
                                          const detail::InputFiles& inputs) {
  for (const GoldenResult& result : results) {
    if (result.outcome == Outcome::Passed) continue;
    if (auto allowed = inputs.checkOutput(pictureOf(result.level)); !allowed) return fail(allowed.error());
  }
  if (!std::ranges::all_of(results, canBeUpdated)) return results;
  std::deque<std::string> encoded;
  std::vector<FileContent> files;
  for (GoldenResult& result : results) {
    if (result.outcome == Outcome::Passed) continue;
    Result<std::string> png = render::encodePng(result.actual);
    if (!png) return fail(png.error());
    files.push_back({pictureOf(result.level), encoded.emplace_back(std::move(*png))});
    if (result.expected.data().empty()) result.message = "a new picture; look at it before you keep it";
    result.outcome = Outcome::Updated;
  }
  return writeFiles(files).map([&] { return std::move(results); });
}

}  // namespace

Result<std::vector<GoldenResult>> runGoldens(render::Renderer& renderer, const fs::path& folder,
                                             const GoldenOptions& options) {
  return runGuardedGoldens(renderer, folder, options, [] { return Result<void>(); });
}

Result<std::vector<GoldenResult>> runGuardedGoldens(render::Renderer& renderer, const fs::path& folder,
                                                    const GoldenOptions& options,
                                                    const std::function<Result<void>()>& beforeWriting) {
  detail::InputFiles inputs;
  const auto levels = findFiles(folder, mayBeLevel);
  if (!levels) return fail(levels.error());
  if (levels->empty())
    return fail(ErrorCode::Io, folder, "", "the folder holds no level, so nothing was checked");
  std::vector<GoldenResult> results;
  for (const fs::path& level : *levels) results.push_back(runOne(renderer, level, options, inputs));
  if (!options.update) return results;
  return beforeWriting().and_then([&] { return updated(std::move(results), inputs); });
}

Result<std::vector<GoldenResult>> compareGoldens(const fs::path& folder, const fs::path& drawn,
                                                 Tolerance tolerance) {
  std::error_code ignored;
  if (fs::equivalent(folder, drawn, ignored))
    return fail(ErrorCode::InvalidArgument, drawn, "",
                "these are the goldens themselves, so nothing could differ");
  auto goldens = findFiles(folder, mayBeLevel);
  if (goldens && goldens->empty()) goldens = findFiles(folder, isGoldenPicture);
  if (!goldens) return fail(goldens.error());
  if (goldens->empty())
    return fail(ErrorCode::Io, folder, "", "the folder holds no level or PNG, so nothing was checked");
  std::vector<GoldenResult> results;
  for (const fs::path& golden : *goldens) {
    const fs::path picture = pictureOf(golden);
    results.push_back(
        judged(golden, render::readImage(picture), render::readImage(drawn / picture.filename()), tolerance));
  }
  return results;
}

}  // namespace relief::game
