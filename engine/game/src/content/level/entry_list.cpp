#include "content/level/entry_list.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "content/level/level_content.hpp"

namespace relief::game {

StoredEntry::StoredEntry(const nlohmann::json& value, Comments own)
    : text(value.dump()), id(idOf(value)), comments(std::move(own)) {}

nlohmann::json StoredEntry::value() const { return nlohmann::json::parse(text); }

bool EntryList::Chunk::touches(const sim::Block& region) const {
  return glm::all(glm::lessThanEqual(bounds.min, region.max)) &&
         glm::all(glm::lessThanEqual(region.min, bounds.max));
}

const EntryList::Entry& EntryList::operator[](std::size_t index) const {
  const Chunk& chunk = *std::ranges::upper_bound(chunks_, index, {}, &Chunk::end);
  return (*chunk.entries)[index + chunk.entries->size() - chunk.end];
}

void EntryList::append(const std::vector<Entry>& entries) {
  constexpr std::size_t kLongestChunk = 256;
  const std::size_t parts = (entries.size() + kLongestChunk - 1) / kLongestChunk;
  const auto startOf = [&](std::size_t part) {
    return entries.begin() + static_cast<std::ptrdiff_t>(entries.size() * part / parts);
  };
  for (std::size_t part = 0; part < parts; ++part) {
    const auto own = std::make_shared<std::vector<Entry>>(startOf(part), startOf(part + 1));
    sim::Block bounds{glm::dvec3(HUGE_VAL), glm::dvec3(-HUGE_VAL)};
    for (const Entry& entry : *own) {
      if (entry->block)
        bounds = {glm::min(bounds.min, entry->block->min), glm::max(bounds.max, entry->block->max)};
    }
    chunks_.push_back({own, size() + own->size(), bounds});
  }
}

void EntryList::replace(const std::map<std::size_t, std::vector<Entry>>& changes) {
  std::vector<Chunk> before = std::exchange(chunks_, {});
  chunks_.reserve(before.size() + 1);
  auto change = changes.begin();
  for (Chunk& chunk : before) {
    if (change == changes.end() || change->first >= chunk.end) {
      chunk.end = size() + chunk.entries->size();
      chunks_.push_back(std::move(chunk));
      continue;
    }
    std::vector<Entry> entries;
    for (std::size_t index = chunk.end - chunk.entries->size(); const Entry& entry : *chunk.entries) {
      if (change != changes.end() && change->first == index++) {
        std::ranges::copy((change++)->second, std::back_inserter(entries));
      } else {
        entries.push_back(entry);
      }
    }
    append(entries);
  }
}

}  // namespace relief::game
