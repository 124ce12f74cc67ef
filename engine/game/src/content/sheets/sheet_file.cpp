#include <fmt/format.h>

#include <relief/core/assert.hpp>
#include <relief/core/file.hpp>
#include <relief/render/image_file.hpp>

#include "content/sheets/sheet_formats.hpp"

namespace relief::game {

void expectSheetPixels(std::int64_t pixels, const Place& place) {
  if (pixels > render::kMaxImagePixels) {
    place.refuse(fmt::format("its frames have {} pixels or more together, past the limit of {}", pixels,
                             render::kMaxImagePixels),
                 ErrorCode::Unsupported);
  }
}

void addTags(std::vector<SheetTag> tags, render::SpriteSheet& sheet) {
  constexpr std::size_t kMostBytes = std::size_t{1} << 26;
  const std::vector<render::Clip::Step>& steps = sheet.all.steps;
  std::size_t bytes = 0;
  for (SheetTag& tag : tags) {
    // Aseprite writes every tag, even where only some frames are exported.
    if (tag.from > tag.to || tag.to >= std::ssize(steps)) {
      tag.place.warn(fmt::format("the tag {} is left out: it runs from frame {} to {}, and the sheet has {}",
                                 inQuotes(tag.clip.name), tag.from, tag.to, counted(steps.size(), "frame")));
      continue;
    }
    tag.clip.steps.assign(steps.begin() + tag.from, steps.begin() + tag.to + 1);
    for (const render::Clip::Step& step : tag.clip.steps) {
      bytes += sizeof(step);
      for (const std::string& event : step.events) bytes += sizeof(std::string) + event.size();
    }
    if (bytes > kMostBytes)
      tag.place.refuse("the tags together are past the limit of 64 MiB of steps", ErrorCode::Unsupported);
    sheet.clips.push_back(std::move(tag.clip));
  }
}

Result<render::SpriteSheet> loadSheet(const std::filesystem::path& file, render::Scene& scene) {
  return loadSheetWithYaws(file, scene, 1);
}

Result<render::SpriteSheet> loadSheetWithYaws(const std::filesystem::path& file, render::Scene& scene,
                                              int yaws) {
  expect(yaws == 1 || yaws == 4 || yaws == 8, "InvalidYaws", "art has 1, 4 or 8 yaws");
  return guardedLoad(file, [&] {
    return readFile(file).map([&](std::string&& bytes) {
      if (isAseprite(bytes) && yaws > 1)
        Place{file}.refuse("an Aseprite file has no directions to take yaws from");
      if (isAseprite(bytes)) return readAseprite(file, bytes, scene);
      const Source source(file, std::move(bytes));
      if (!trimmed(source.text()).starts_with('{'))
        source.placeAt(0).refuse(
            "not a sprite sheet: an Aseprite file, or the JSON of Aseprite or TexturePacker");
      JsonDocument json(source);
      return readSheetJson(source, json, scene, yaws);
    });
  });
}

}  // namespace relief::game
