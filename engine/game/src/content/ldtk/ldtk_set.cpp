#include "content/ldtk/ldtk_set.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "content/ldtk/ldtk_map.hpp"

namespace relief::game {
namespace {

template <class Matches>
std::vector<std::size_t> ldtkLevelsWhere(const LdtkProject& project, Matches matches) {
  std::vector<std::size_t> indices;
  for (std::size_t i = 0; i < project.levels.size(); ++i) {
    if (matches(project.levels[i])) indices.push_back(i);
  }
  return indices;
}

std::string namesOfLdtkLevels(const LdtkProject& project, std::span<const std::size_t> indices) {
  constexpr std::size_t kMostNamed = 12;
  std::vector<std::string> names;
  for (const std::size_t index : indices.first(std::min(indices.size(), kMostNamed))) {
    const LdtkProject::Entry& entry = project.levels[index];
    names.push_back(inQuotes(entry.world.empty() ? entry.name : entry.world + "/" + entry.name));
  }
  if (indices.size() > kMostNamed) names.push_back(fmt::format("and {} more", indices.size() - kMostNamed));
  return fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace

MapSet readLdtkSet(const Source& source, const JsonDocument& json, const MapRequest& request) {
  using Entry = LdtkProject::Entry;
  const auto project = std::make_shared<const LdtkProject>(readLdtkProject(source, json));
  const std::string_view name = request.ldtkLevel;
  std::vector<std::size_t> indices = ldtkLevelsWhere(*project, [&](const Entry& entry) {
    return !name.empty() &&
           (name == entry.name || name == entry.iid || name == entry.world + "/" + entry.name);
  });
  if (indices.size() > 1) {
    request.asker.refuse(fmt::format("{} could be any of {}; give its world too, or its iid", inQuotes(name),
                                     namesOfLdtkLevels(*project, indices)),
                         ErrorCode::InvalidArgument);
  }
  const bool isOneLevel = !indices.empty();
  if (!isOneLevel)
    indices =
        ldtkLevelsWhere(*project, [&](const Entry& entry) { return name.empty() || name == entry.world; });
  if (indices.empty()) {
    const std::vector<std::size_t> all = ldtkLevelsWhere(*project, [](const Entry&) { return true; });
    request.asker.refuse(fmt::format("the project has no level named {}; it has {}", inQuotes(name),
                                     namesOfLdtkLevels(*project, all)),
                         ErrorCode::InvalidArgument);
  }
  std::ranges::stable_sort(indices, {}, [&](std::size_t index) { return project->levels[index].depth; });

  MapSet set{.kind = FileKind::Ldtk,
             .what = isOneLevel ? "a part of an LDtk project" : "an LDtk project",
             .place = {source.file(), ""},
             .noun = "level",
             .allowsHoles = !isOneLevel};
  for (const std::size_t index : indices) {
    const Entry& level = project->levels[index];
    set.entries.push_back({level.name, level.place, isOneLevel ? glm::ivec2(0) : level.rect.origin,
                           level.rect.size, isOneLevel ? 0 : level.depth});
  }
  LdtkStyle style = isOneLevel ? LdtkStyle::Exported : LdtkStyle::Painted;
  if (request.order != MapOrder::Painted) style = LdtkStyle::Placed;
  set.read = [project, indices, style](std::size_t entry, SharedImages& images) {
    LdtkArt art(images);
    return ldtkMap(*project, indices.at(entry), style, art);
  };
  return set;
}

}  // namespace relief::game
