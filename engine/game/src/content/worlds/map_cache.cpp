#include "content/worlds/map_cache.hpp"

#include <algorithm>
#include <relief/core/log.hpp>

namespace relief::game {
namespace {

ReadMap readQuietly(const MapSet& set, std::size_t entry, SharedImages& images) {
  std::vector<std::string> warnings;
  const LogRedirect keep([&](LogLevel level, std::string_view message) {
    if (level >= LogLevel::Warning) warnings.emplace_back(message);
  });
  try {
    TiledMap map = set.read(entry, images);
    std::int64_t cells = 0;
    for (const TiledLayer& layer : map.layers) {
      for (const CellBlock& block : layer.blocks) cells += std::ssize(block.cells);
    }
    return {std::move(map), std::move(warnings), cells};
  } catch (const Refusal& refusal) {
    if (refusal.error.code() == ErrorCode::Cancelled) throw Cancellation();
    return {fail(refusal.error)};
  }
}

}  // namespace

std::shared_ptr<const ReadMap> MapCache::get(const MapSet& set, std::size_t entry) {
  // A row of three maps and their neighbours are 15.
  constexpr std::size_t kMostMaps = 16;
  constexpr std::int64_t kMostCells = 1 << 22;
  std::shared_ptr<const ReadMap> read;
  const auto known = std::ranges::find_if(recent_, [&](const auto& other) { return other.first == entry; });
  if (known != recent_.end()) {
    read = known->second;
    recent_.erase(known);
  } else {
    std::erase_if(images_, [](const auto& image) { return image.second.expired(); });
    read = std::make_shared<const ReadMap>(readQuietly(set, entry, images_));
    cells_ += read->cells;
  }
  recent_.emplace_back(entry, read);
  for (; recent_.size() > kMostMaps || cells_ > kMostCells; recent_.pop_front())
    cells_ -= recent_.front().second->cells;
  return read;
}

}  // namespace relief::game
