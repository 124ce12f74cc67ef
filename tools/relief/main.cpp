// The relief command: renders, bakes, checks, compares and patches files, with no display.
#include <relief/core/log.hpp>

#include "bake.hpp"
#include "commands.hpp"
#include "options.hpp"

namespace relief::cli {
namespace {

// CLI11 reads options in the order in which they were added, so the numbers refine the named tolerance.
void addToleranceOptions(CLI::App& command, game::Tolerance& tolerance) {
  addToleranceOption(command, tolerance);
  command
      .add_option("--levels", tolerance.levels,
                  "How far a channel may be off; left out, 2, or 4 for cross-driver")
      ->check(CLI::Range(0, 255));
  command.add_option("--pixels", tolerance.pixels, "How many pixels may be off by more")
      ->check(CLI::NonNegativeNumber)
      ->capture_default_str();
}

void addShowOption(CLI::App& command, render::Show& show) {
  const std::vector<std::string> names{"depth", "normal", "shadow", "cascades", "overdraw"};  // as in Show
  const auto read = [&show, names](const std::string& name) {
    show = static_cast<render::Show>(1 + std::ranges::find(names, name) - names.begin());
  };
  command.add_option_function<std::string>("--show", read, "Draw this in place of the colours")
      ->check(CLI::IsMember(names));
}

void addMapOptions(CLI::App& command, game::MapOrder& order, std::string& level) {
  command.add_option("--level", level, "One level of an LDtk project; left out, all")->type_name("NAME");
  const std::map<std::string, game::MapOrder> names{{"painted", game::MapOrder::Painted},
                                                    {"placed", game::MapOrder::Placed},
                                                    {"side-on", game::MapOrder::SideOn}};
  command
      .add_option_function<std::string>(
          "--map", [&order, names](const std::string& name) { order = names.at(name); },
          "How a map on its own is drawn; left out, painted")
      ->check(CLI::IsMember(names));
}

void addBakeCommand(CLI::App& app, BakeArguments& baking, Result<void>& outcome) {
  CLI::App* command =
      app.add_subcommand("bake", "Draw a glTF model into a sheet with colour, normals and depth");
  command->add_option("MODEL", baking.model)->required();
  command->add_option("--out", baking.out, "Where the sheet goes; its images go beside it")
      ->required()
      ->type_name("JSON");
  command->add_option("--view", baking.view, "The view that it is drawn for")
      ->check(CLI::IsMember({"iso", "side", "top"}))
      ->capture_default_str();
  command->add_option("--directions", baking.directions, "How many ways the model is turned")
      ->check(CLI::Range(1, 32))
      ->capture_default_str();
  command->add_option("--pixels-per-unit", baking.pixelsPerUnit)
      ->check(CLI::Range(1e-9, 1e9))
      ->capture_default_str();
  command->add_option("--animation", baking.animation, "Add the frames of this animation")->type_name("NAME");
  command->add_option("--fps", baking.fps, "Its frames to a second")
      ->check(CLI::Range(1e-3, 1e3))
      ->capture_default_str();
  addGlOption(*command, baking.glPath);
  command->callback([&] {
    if (std::isnan(baking.pixelsPerUnit + baking.fps))
      throw CLI::ValidationError("--pixels-per-unit and --fps take numbers");
    expectDistinct({baking.model}, {baking.out});
    outcome = withMemoryFor(baking.model, [&] { return bake(baking); });
  });
}

int run(int argc, const char* const* argv) {
  CLI::App app("Renders, bakes, checks, compares and patches the files of the Relief engine.", "relief");
  app.require_subcommand(1);
  app.set_version_flag("--version", RELIEF_VERSION);
  Result<void> outcome;

  RenderArguments rendering;
  CLI::App* command =
      app.add_subcommand("render", "Draw a level, map, world, image, sheet, model or splat file to a PNG");
  command->add_option("FILE", rendering.file)->required();
  command->add_option("--out", rendering.out, "Where the picture goes")->required()->type_name("PNG");
  addSizeOption(*command, rendering.size, "Left out: 1280x720, but a map or image whole at 1:1");
  addTicksOption(*command, rendering.ticks);
  command->add_option("--stats", rendering.stats, "Write the frame's counts here")->type_name("JSON");
  addGlOption(*command, rendering.glPath);
  addShowOption(*command, rendering.show);
  addMapOptions(*command, rendering.order, rendering.level);
  command->callback([&] {
    expectDistinct({rendering.file}, {rendering.out, rendering.stats});
    outcome = withMemoryFor(rendering.file, [&] { return render(rendering); });
  });

  PickArguments picking;
  command = app.add_subcommand("pick", "Print what `render` draws at a pixel, as JSON");
  command->add_option("FILE", picking.file)->required();
  command->add_option("X", picking.pixel.x, "From the left")->required();
  command->add_option("Y", picking.pixel.y, "From the top")->required();
  addSizeOption(*command, picking.size, "As for render");
  addTicksOption(*command, picking.ticks);
  addGlOption(*command, picking.glPath);
  addMapOptions(*command, picking.order, picking.level);
  command->callback([&] { outcome = withMemoryFor(picking.file, [&] { return pick(picking); }); });

  BakeArguments baking;
  addBakeCommand(app, baking, outcome);

  std::filesystem::path checked;
  command = app.add_subcommand("check", "Validate a file and all that it names, without OpenGL");
  command->add_option("FILE", checked)->required();
  command->callback([&] { outcome = check(checked); });

  CompareArguments comparing;
  command = app.add_subcommand("compare", "Compare two pictures as a golden test does");
  command->add_option("EXPECTED", comparing.expected)->required();
  command->add_option("ACTUAL", comparing.actual)->required();
  command->add_option("--diff", comparing.diff, "Write a picture of the differences here")->type_name("PNG");
  addToleranceOptions(*command, comparing.tolerance);
  addMaskOption(*command, comparing.mask);
  command->callback([&] {
    expectDistinct({comparing.expected, comparing.actual, comparing.mask}, {comparing.diff});
    outcome = withMemoryFor(comparing.actual, [&] { return compare(comparing); });
  });

  GoldenArguments goldens;
  command =
      app.add_subcommand("golden", "Render each level in a folder and compare it with the PNG beside it");
  command->add_option("DIR", goldens.folder)->required();
  command->add_flag("--update", goldens.options.update, "Write the PNGs that are missing or differ");
  command->add_option("--report", goldens.report, "Write a page of expected, actual and difference here")
      ->type_name("HTML");
  command->add_option("--junit", goldens.junit, "Write the results here, for a CI server")->type_name("XML");
  addSizeOption(*command, goldens.options.size, "Left out: that of each PNG, or 1280x720 for a new one");
  addTicksOption(*command, goldens.options.ticks);
  addToleranceOptions(*command, goldens.options.tolerance);
  addGlOption(*command, goldens.glPath);
  command->add_option("--actual", goldens.actual, "Draw nothing, and judge the PNGs in this folder")
      ->type_name("DIR")
      ->excludes("--update", "--size", "--ticks", "--gl");
  command->callback([&] {
    expectDistinct({}, {goldens.report, goldens.junit});
    outcome = withMemoryFor(goldens.folder, [&] { return golden(goldens); });
  });

  DiffArguments diffing;
  command = app.add_subcommand("diff", "Sort the changes between two levels into look and simulation");
  command->add_option("A", diffing.from)->required();
  command->add_option("B", diffing.to)->required();
  command->add_option("--patch", diffing.patch, "Write the patch from A to B here")->type_name("FILE");
  command->callback([&] {
    expectDistinct({diffing.from, diffing.to}, {diffing.patch});
    outcome = withMemoryFor(diffing.to, [&] { return diff(diffing); });
  });

  PatchArguments patching;
  command = app.add_subcommand("patch", "Apply all of a patch to the level that it was made for, or none");
  command->add_option("LEVEL", patching.level)->required();
  command->add_option("PATCH", patching.patch)->required();
  command->add_option("--out", patching.out, "Where the level goes; it may be LEVEL")
      ->required()
      ->type_name("LEVEL");
  command->callback([&] {
    expectDistinct({patching.patch}, {patching.out});
    outcome = withMemoryFor(patching.level, [&] { return patch(patching); });
  });

  if (const auto status = parse(app, argc, argv)) return *status;
  return outcome ? 0 : report(outcome.error());
}

}  // namespace
}  // namespace relief::cli

int main(int argc, char** argv) { return relief::cli::guarded(relief::cli::run, argc, argv); }
