#include "drawables/splats/splat_residency.hpp"

#include <algorithm>

namespace relief::render {

void SplatResidency::dropOutdated(const AssetStore& assets) {
  std::erase_if(sets_, [&](const Resident& set) { return assets.splatSet(set.id).revision != set.revision; });
}

void SplatResidency::plan(const CloudStore& clouds, const AssetStore& assets) {
  const auto lock = assets.core.lock();
  dropOutdated(assets);
  for (const std::uint32_t index : clouds.order()) {
    const Cloud& cloud = clouds.all()[index];
    if (cloud.splats == 0 || std::ranges::count(sets_, cloud.setRevision, &Resident::revision) > 0) continue;
    sets_.push_back({cloud.settings.set, cloud.setRevision, roomFor(cloud.splats, &Resident::records),
                     roomFor(clouds.setOf(cloud).shRows.size(), &Resident::shRows)});
  }
}

SplatResidency::Rows SplatResidency::roomFor(std::size_t count, Rows Resident::* rows) const {
  std::vector<Rows> taken;
  taken.reserve(sets_.size());
  for (const Resident& set : sets_) taken.push_back(set.*rows);
  std::ranges::sort(taken, {}, &Rows::first);
  Rows room{0, static_cast<std::uint32_t>(count)};
  for (const Rows other : taken) {
    if (room.first + room.count <= other.first) break;
    room.first = std::max(room.first, other.first + other.count);
  }
  return room;
}

SplatResidency::Place SplatResidency::placeOf(const Cloud& cloud) const {
  const auto set = std::ranges::find(sets_, cloud.setRevision, &Resident::revision);
  return set != sets_.end() ? Place{set->records.first, set->shRows.first} : Place{};
}

void SplatResidency::upload(const AssetStore& assets, Uploader& uploader) {
  if (sets_.empty()) {
    if (std::exchange(hasSent_, false)) {
      splats.storage.reset();
      harmonics.storage.reset();
    }
    return;
  }
  if (std::ranges::all_of(sets_, &Resident::isSent)) return;
  // Another thread may have freed a set that no cloud has any more.
  const auto lock = assets.core.lock();
  dropOutdated(assets);
  const auto send = [&]<class Row>(Table& table, Rows Resident::* rows,
                                   std::vector<Row> PackedSplats::* content) {
    std::size_t end = 0;
    for (const Resident& set : sets_) end = std::max<std::size_t>(end, (set.*rows).first + (set.*rows).count);
    const bool isLost = uploader.reserve(table, end * sizeof(Row), Slack::None);
    for (const Resident& set : sets_) {
      if (set.isSent && !isLost) continue;
      uploader.write(table, (set.*rows).first * sizeof(Row),
                     std::as_bytes(std::span(assets.splatSet(set.id).*content)));
    }
  };
  send(splats, &Resident::records, &PackedSplats::records);
  send(harmonics, &Resident::shRows, &PackedSplats::shRows);
  for (Resident& set : sets_) set.isSent = true;
  hasSent_ = true;
}

}  // namespace relief::render
