#include "commands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <relief/core/detail/input_files.hpp>
#include <relief/core/file.hpp>
#include <relief/core/log.hpp>
#include <relief/game/art_file.hpp>
#include <relief/game/detail/guarded_goldens.hpp>
#include <relief/game/headless.hpp>
#include <relief/game/level_document.hpp>
#include <relief/game/loading.hpp>
#include <relief/game/world.hpp>
#include <relief/render/image_file.hpp>

namespace relief::cli {
namespace {

using Outcome = game::GoldenResult::Outcome;

template <class Work>
Result<void> withRenderer(std::optional<render::GlPath> path, Work work) {
  const auto context = game::Headless::create(path);
  if (!context) return fail(context.error());
  auto renderer = render::Renderer::create(context->device());
  if (!renderer) return fail(renderer.error());
  return work(context->device(), *renderer);
}

// A long load tells standard error how far it is.
Result<game::World> loadShowingProgress(const std::filesystem::path& file, game::MapOrder order,
                                        const std::string& level = "") {
  constexpr double kSecondsBetweenReports = 2;
  game::BackgroundLoad<game::World> load([&] { return game::loadWorld(file, order, {}, level); });
  while (!load.isDone(kSecondsBetweenReports))
    fmt::print(stderr, "loading {}: {:.0f}%\n", file.string(), 100 * load.share());
  return load.take();
}

// A byte that is not UTF-8, as a map's names may have, becomes U+FFFD.
std::string jsonText(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

template <class Row, class Format>
std::string jsonList(const std::vector<Row>& rows, Format format) {
  std::vector<std::string> texts;
  std::ranges::transform(rows, std::back_inserter(texts), format);
  return texts.empty() ? "[]" : fmt::format("[\n    {}\n  ]", fmt::join(texts, ",\n    "));
}

std::string cascadeJson(const render::CascadeStats& cascade) {
  return fmt::format(R"({{"near": {:.9g}, "far": {:.9g}, "texelSize": {:.7g}}})", cascade.nearDepth,
                     cascade.farDepth, cascade.texelSize);
}

std::string passJson(const render::PassStats& pass) {
  return fmt::format(R"({{"name": "{}", "drawCalls": {}, "triangles": {}, "ms": {:.3f}, "gpuMs": {:.3f}}})",
                     pass.name, pass.drawCalls, pass.triangles, pass.milliseconds, pass.gpuMilliseconds);
}

std::string statsJson(const render::FrameStats& stats, const render::Device& device, glm::ivec2 size) {
  return fmt::format(
      R"({{
  "width": {},
  "height": {},
  "drawCalls": {},
  "sprites": {},
  "tiles": {},
  "meshes": {},
  "lights": {},
  "shadowedLights": {},
  "particles": {},
  "splats": {},
  "cascades": {},
  "shadowTexels": {},
  "passes": {},
  "computeCulled": {},
  "uploadedBytes": {},
  "particleBytes": {},
  "splatBytes": {},
  "sortBytes": {},
  "atlasBytes": {},
  "textureBytes": {},
  "meshBytes": {},
  "assetBytes": {},
  "glPath": "{}",
  "glRenderer": {},
  "glVersion": {}
}}
)",
      size.x, size.y, stats.drawCalls, stats.sprites, stats.tiles, stats.meshes, stats.lights,
      stats.shadowedLights, stats.particles, stats.splats, jsonList(stats.cascades, cascadeJson),
      stats.shadowTexels, jsonList(stats.passes, passJson), stats.computeCulled, stats.uploadedBytes,
      stats.particleBytes, stats.splatBytes, stats.sortBytes, stats.atlasBytes, stats.textureBytes,
      stats.meshBytes, stats.assetMemory.total(), render::nameOf(device.path()),
      jsonText(device.rendererName()), jsonText(device.versionName()));
}

std::string pickJson(const std::optional<render::Pick>& pick, const game::World& world) {
  // In the orders of Thing and Face.
  constexpr std::array kKinds{"sprite", "sprite", "brush", "mesh", "model", "tile", "particle", "splat"};
  constexpr std::array kFaces{"+x", "-x", "+y", "-y", "top", "bottom", "card"};
  if (!pick)
    return R"({"kind": null, "id": null, "entry": null, "layer": null, "cell": null, "face": null, "point": null})";
  const game::WorldThing thing = world.describe(pick->thing).value_or(game::WorldThing{});
  const auto textOrNull = [](const std::string& text) { return text.empty() ? "null" : jsonText(text); };
  const glm::ivec2 cell = world.cellOf(*pick);
  const glm::dvec3 point = glm::round(pick->point * 1e4) / 1e4 + 0.0;  // with no -0
  return fmt::format(
      R"({{"kind": "{}", "id": {}, "entry": {}, "layer": {}, "cell": [{}, {}], "face": "{}", "point": [{}, {}, {}]}})",
      kKinds.at(pick->thing.index()), textOrNull(thing.id),
      textOrNull(thing.entry ? fmt::format("{}[{}]", thing.entry->list, thing.entry->index) : ""),
      textOrNull(thing.layer), cell.x, cell.y, kFaces.at(static_cast<std::size_t>(pick->face)), point.x,
      point.y, point.z);
}

Result<void> checkDriverWasContent(const render::Device& device) {
  if (device.debugMessageCount() == 0) return {};
  return fail(ErrorCode::Device, "OpenGL reported the errors or warnings above");
}

// Prints a line for each golden and writes the reports. It fails if any golden did.
Result<void> tellGoldens(const std::vector<game::GoldenResult>& results, const GoldenArguments& arguments,
                         const detail::InputFiles& inputs) {
  for (const game::GoldenResult& result : results) {
    if (result.outcome == Outcome::Failed) {
      const std::string name = result.level.string() + ": ";
      log(LogLevel::Error, result.message.starts_with(name) ? result.message : name + result.message);
    } else {
      fmt::print("{} {}: {}\n", result.outcome == Outcome::Passed ? "ok     " : "updated",
                 result.level.string(), result.message);
      static_cast<void>(std::fflush(stdout));  // In a pipe, a later error would land inside this line.
    }
  }
  const std::string page =
      arguments.report.empty() ? "" : game::goldenReport(results, arguments.options.tolerance);
  const std::string junit = game::goldenJunit(results, arguments.folder.generic_string());
  std::vector<FileContent> files;
  for (const FileContent& content :
       {FileContent{arguments.report, page}, FileContent{arguments.junit, junit}}) {
    if (auto allowed = inputs.checkOutput(content.file); !allowed) return allowed;
    if (!content.file.empty()) files.push_back(content);
  }
  if (auto written = writeFiles(files); !written) return written;
  const auto failed = std::ranges::count(results, Outcome::Failed, &game::GoldenResult::outcome);
  if (failed == 0) return {};
  return fail(ErrorCode::Malformed, arguments.folder, "",
              fmt::format("{} of {} golden images failed", failed, results.size()));
}

}  // namespace

Result<void> render(const RenderArguments& arguments) {
  const detail::InputFiles inputs;
  auto world = loadShowingProgress(arguments.file, arguments.order, arguments.level);
  if (!world) return fail(world.error());
  for (const std::filesystem::path& output : {arguments.out, arguments.stats}) {
    if (auto allowed = inputs.checkOutput(output); !allowed) return allowed;
  }
  world->advance(static_cast<double>(arguments.ticks) / render::kParticleStepsPerSecond);
  return withRenderer(
      arguments.glPath, [&](const render::Device& device, render::Renderer& renderer) -> Result<void> {
        renderer.setShow(arguments.show);
        renderer.setTimesGpu(!arguments.stats.empty());
        const auto png = world->view(arguments.size).and_then([&](const render::View& view) {
          return renderer.capture(world->scene, view)
              .and_then(render::encodePng)
              .map([&](std::string&& bytes) {
                return std::pair(std::move(bytes), statsJson(renderer.stats(), device, view.size));
              });
        });
        if (!png) return fail(png.error().code(), arguments.file, "", png.error().message());
        std::vector<FileContent> files{{arguments.out, png->first}};
        if (!arguments.stats.empty()) files.push_back({arguments.stats, png->second});
        return writeFiles(files);
      });
}

Result<void> pick(const PickArguments& arguments) {
  auto world = loadShowingProgress(arguments.file, arguments.order, arguments.level);
  if (!world) return fail(world.error());
  world->advance(static_cast<double>(arguments.ticks) / render::kParticleStepsPerSecond);
  const auto view = world->view(arguments.size);
  if (!view) return fail(view.error().code(), arguments.file, "", view.error().message());
  const glm::vec2 pixel = arguments.pixel;
  const bool isInside = pixel.x >= 0 && pixel.y >= 0 && glm::all(glm::lessThan(pixel, glm::vec2(view->size)));
  if (!isInside) {
    return fail(ErrorCode::InvalidArgument, arguments.file, "",
                fmt::format("pixel ({}, {}) is outside the picture, which is {}x{}", pixel.x, pixel.y,
                            view->size.x, view->size.y));
  }
  return withRenderer(arguments.glPath, [&](const render::Device&, render::Renderer& renderer) {
    return renderer.pick(world->scene, *view, pixel).map([&](const std::optional<render::Pick>& found) {
      fmt::print("{}\n", pickJson(found, *world));
    });
  });
}

Result<void> check(const std::filesystem::path& file) {
  // Placed, so that a map's properties are checked too.
  return loadShowingProgress(file, game::MapOrder::Placed).map([&](const game::World& world) {
    fmt::print("{}: {}\n", file.string(), world.summary);
    if (!world.digest.empty()) fmt::print("digest: {}\n", world.digest);
  });
}

Result<void> compare(const CompareArguments& arguments) {
  const auto expected = game::readArtFile(arguments.expected);
  if (!expected) return fail(expected.error());
  const auto actual = game::readArtFile(arguments.actual);
  if (!actual) return fail(actual.error());
  const auto mask = arguments.mask.empty() ? Pixels() : game::readArtFile(arguments.mask);
  if (!mask) return fail(mask.error());
  if (!arguments.diff.empty()) {
    auto written = render::writePng(arguments.diff,
                                    game::differencePicture(*expected, *actual, arguments.tolerance, *mask));
    if (!written) return written;
  }
  const game::Comparison comparison = game::comparePictures(*expected, *actual, arguments.tolerance, *mask);
  if (!comparison.matches) {
    return fail(ErrorCode::Malformed, arguments.actual, "against " + arguments.expected.string(),
                comparison.summary);
  }
  fmt::print("{}\n", comparison.summary);
  return {};
}

Result<void> golden(const GoldenArguments& arguments) {
  const detail::InputFiles inputs;
  const auto tell = [&](const std::vector<game::GoldenResult>& results) {
    return tellGoldens(results, arguments, inputs);
  };
  if (!arguments.actual.empty())
    return game::compareGoldens(arguments.folder, arguments.actual, arguments.options.tolerance)
        .and_then(tell);
  return withRenderer(arguments.glPath, [&](const render::Device& device, render::Renderer& renderer) {
    const auto checkDriver = [&] { return checkDriverWasContent(device); };
    // This finds what would fail the command, before an update replaces any picture.
    const auto checkAll = [&] {
      return inputs.checkOutput(arguments.report)
          .and_then([&] { return inputs.checkOutput(arguments.junit); })
          .and_then(checkDriver);
    };
    return game::runGuardedGoldens(renderer, arguments.folder, arguments.options, checkAll)
        .and_then(tell)
        .and_then(checkDriver);
  });
}

Result<void> diff(const DiffArguments& arguments) {
  const auto from = game::LevelDocument::read(arguments.from);
  if (!from) return fail(from.error());
  const auto to = game::LevelDocument::read(arguments.to);
  if (!to) return fail(to.error());
  const Result<void> written =
      arguments.patch.empty() ? Result<void>() : writeFile(arguments.patch, game::makePatch(*from, *to));
  return written.map([&] { fmt::print("{}", game::diff(*from, *to).json()); });
}

Result<void> patch(const PatchArguments& arguments) {
  const auto level = game::LevelDocument::read(arguments.level);
  if (!level) return fail(level.error());
  const auto patched = readFile(arguments.patch).and_then([&](std::string&& text) {
    return game::applyPatch(*level, std::move(text), arguments.patch);
  });
  if (!patched) return fail(patched.error());
  return patched->save(arguments.out).map([&] { fmt::print("{}", game::diff(*level, *patched).json()); });
}

}  // namespace relief::cli
