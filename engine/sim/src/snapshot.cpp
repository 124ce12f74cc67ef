#include <algorithm>
#include <relief/sim/snapshot.hpp>

namespace relief::sim {

void Snapshot::set(const Entry& entry) {
  const auto place = std::ranges::lower_bound(entries_, entry.id, {}, &Entry::id);
  if (place != entries_.end() && place->id == entry.id) {
    *place = entry;
  } else {
    entries_.insert(place, entry);
  }
}

const Snapshot::Entry* Snapshot::find(EntityId id) const {
  const auto place = std::ranges::lower_bound(entries_, id, {}, &Entry::id);
  return place != entries_.end() && place->id == id ? &*place : nullptr;
}

}  // namespace relief::sim
