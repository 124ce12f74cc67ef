// The maps of a set that were read last. Each is wanted again for its neighbours' margins.
#pragma once

#include <deque>

#include "content/worlds/map_set.hpp"

namespace relief::game {

struct ReadMap {
  Result<TiledMap> map;
  std::vector<std::string> warnings;  // Reading has logged none of these.
  std::int64_t cells = 0;
};

class MapCache {
 public:
  [[nodiscard]] std::shared_ptr<const ReadMap> get(const MapSet& set, std::size_t entry);

 private:
  SharedImages images_;
  std::deque<std::pair<std::size_t, std::shared_ptr<const ReadMap>>> recent_;  // The latest is last.
  std::int64_t cells_ = 0;
};

}  // namespace relief::game
