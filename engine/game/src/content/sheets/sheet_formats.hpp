// The readers of the sheet formats, and what they share. docs/sheets.md says what each format may hold.
#pragma once

#include <relief/game/sheet_file.hpp>
#include <relief/game/world.hpp>

#include "content/level/json_reader.hpp"

namespace relief::game {

inline constexpr int kMaxSheetFrames = 65535;

[[nodiscard]] bool isAseprite(std::string_view bytes);
[[nodiscard]] bool isSheet(const JsonDocument& json);
[[nodiscard]] render::SpriteSheet readAseprite(const std::filesystem::path& file, std::string_view bytes,
                                               render::Scene& scene);
[[nodiscard]] Pixels firstAsepriteFrame(const std::filesystem::path& file, std::string_view bytes,
                                        std::int64_t mostPixels);
[[nodiscard]] render::SpriteSheet readSheetJson(const Source& source, JsonDocument& json,
                                                render::Scene& scene, int yaws = 1);
// Lays out the sheet that `read` gives the scene, for viewing.
[[nodiscard]] World sheetWorld(const render::Assets& store,
                               const std::function<render::SpriteSheet(render::Scene&)>& read);

// Refuses a number of pixels, over all frames, that is past the limit.
void expectSheetPixels(std::int64_t pixels, const Place& place);

// Aseprite's name for a run of frames.
struct SheetTag {
  render::Clip clip;  // without its steps
  int from = 0, to = 0;
  Place place;
};

// Makes clips of the steps in SpriteSheet::all.
void addTags(std::vector<SheetTag> tags, render::SpriteSheet& sheet);

}  // namespace relief::game
