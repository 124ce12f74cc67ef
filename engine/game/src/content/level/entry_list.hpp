// One of a level's lists, as a value whose copies share all that they have not changed. So an edit, and the
// undo step that it leaves, cost little however long the list is.
#pragma once

#include <memory>
#include <optional>
#include <relief/sim/detail/breacher.hpp>

#include "content/level/comments.hpp"

namespace relief::game {

struct StoredEntry {
  // The value must be in canonical form.
  explicit StoredEntry(const nlohmann::json& value, Comments own = {});

  [[nodiscard]] nlohmann::json value() const;

  std::string text;  // the value's dump(), which is many times smaller than the value
  std::string id;
  Comments comments;                // by pointers from the entry
  std::optional<sim::Block> block;  // of a breachable brush
  sim::Breacher::Family family{};
};

class EntryList {
 public:
  using Entry = std::shared_ptr<const StoredEntry>;

  [[nodiscard]] std::size_t size() const { return chunks_.empty() ? 0 : chunks_.back().end; }
  [[nodiscard]] const Entry& operator[](std::size_t index) const;

  // Calls visit(index, entry) on each, in order.
  template <class Visit>
  void forEach(Visit visit) const {
    for (const Chunk& chunk : chunks_) chunk.forEach(visit);
  }
  // The same, but it passes over most of those whose blocks do not touch `region`.
  template <class Visit>
  void forEachNear(const sim::Block& region, Visit visit) const {
    for (const Chunk& chunk : chunks_) {
      if (chunk.touches(region)) chunk.forEach(visit);
    }
  }

  void append(const std::vector<Entry>& entries);
  // Puts any number of entries in place of each of some, by their indices.
  void replace(const std::map<std::size_t, std::vector<Entry>>& changes);

 private:
  struct Chunk {
    std::shared_ptr<const std::vector<Entry>> entries;
    std::size_t end = 0;  // the index after its last
    sim::Block bounds;

    [[nodiscard]] bool touches(const sim::Block& region) const;
    template <class Visit>
    void forEach(Visit& visit) const {
      for (std::size_t index = end - entries->size(); const Entry& entry : *entries) visit(index++, *entry);
    }
  };

  std::vector<Chunk> chunks_;
};

}  // namespace relief::game
