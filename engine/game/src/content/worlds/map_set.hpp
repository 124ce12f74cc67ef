// Many maps that lie side by side, as a file lists them. None is read until it is asked for.
#pragma once

#include <functional>

#include "content/tiled/tiled_map.hpp"

namespace relief::game {

struct MapSet {
  // Lengths are in pixels of the picture that all the maps share, with y down.
  struct Entry {
    std::string name;
    Place place;             // This is where the file lists it.
    glm::dvec2 corner{0.0};  // The origin of the map's own picture lies here.
    glm::dvec2 size{0.0};    // With none, the map is read to measure it.
    int depth = 0;           // It lies so many storeys above the plane.
  };

  FileKind kind = FileKind::TiledWorld;
  std::string what;  // This starts a summary, as "a Tiled world" does.
  Place place;
  std::vector<Entry> entries;  // Where maps overlap, a later one covers an earlier one.
  // Reads the map of an entry, or refuses. It is called on any thread, but on one at a time.
  std::function<TiledMap(std::size_t entry, SharedImages& images)> read;
  std::string noun = "map";
  bool allowsHoles = true;  // Otherwise a map that cannot be placed refuses the whole set.
};

inline constexpr std::size_t kMaxMapsInSet = 1 << 16;

// Which part of a file is wanted, and for what.
struct MapRequest {
  MapOrder order = MapOrder::Placed;
  std::string_view ldtkLevel;
  Place asker;  // This is blamed for a level that the file lacks.
};

// Returns nothing for a file of another kind.
[[nodiscard]] std::optional<MapSet> readMapSet(const Source& source, const MapRequest& request);
// Refuses a request that names a level, since the file is known not to be an LDtk project.
void expectNoLdtkLevel(const MapRequest& request);

}  // namespace relief::game
