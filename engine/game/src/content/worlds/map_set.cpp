// Tells which format lists a set of maps.
#include "content/worlds/map_set.hpp"

#include "content/ldtk/ldtk_set.hpp"
#include "content/optional_readers.hpp"
#include "content/tiled/world_reader.hpp"

namespace relief::game {

void expectNoLdtkLevel(const MapRequest& request) {
  if (request.ldtkLevel.empty()) return;
  request.asker.refuse(
      "the level " + inQuotes(request.ldtkLevel) + " is asked for, but only an LDtk project has levels",
      ErrorCode::InvalidArgument);
}

std::optional<MapSet> readMapSet(const Source& source, const MapRequest& request) {
  if (mayBeLdtk(source)) {
    if (const JsonDocument json(source, kDeepestTiledJson); isLdtk(json)) {
      expectLdtkReader(source.file());
      return readLdtkSet(source, json, request);
    }
  }
  expectNoLdtkLevel(request);
  if (const std::unique_ptr<JsonDocument> json = parseTiledWorld(source)) {
    expectTiledWorldReader(source.file());
    return readTiledWorld(source, *json);
  }
  return std::nullopt;
}

}  // namespace relief::game
