#include "drawables/splats/splat_residency.hpp"

#include <algorithm>

namespace relief::render {

void SplatResidency::dropOutdated(const AssetStore& assets) {
  std::erase_if(sets_, [&](const Resident& set) { return assets.splatSet(set.id).revision != set.revision; });
}

void SplatResidency::plan(const CloudStore& clouds, const AssetStore& assets, std::size_t mostWithoutLevels) {
  const auto lock = assets.core.lock();
  dropOutdated(assets);
  for (const std::uint32_t index : clouds.order()) {
    const Cloud& cloud = clouds.all()[index];
    const auto add = [&](Part part, const SplatRecords& rows, std::size_t orderBytes) {
      if (rows.records.empty() || find(cloud, part) != nullptr) return;
      sets_.push_back({cloud.settings.set, cloud.setRevision, part,
                       roomFor(rows.records.size() + (orderBytes / sizeof(SplatRecord)), &Resident::records),
                       roomFor(rows.shRows.size(), &Resident::shRows)});
    };
    const PackedSplats& set = clouds.setOf(cloud);
    add(Part::Own, set, 0);
    if (cloud.splats > mostWithoutLevels)
      add(Part::Levels, set.levels.merged, std::span(set.levels.order).size_bytes());
  }
}

const SplatResidency::Resident* SplatResidency::find(const Cloud& cloud, Part part) const {
  const auto found = std::ranges::find_if(
      sets_, [&](const Resident& set) { return set.revision == cloud.setRevision && set.part == part; });
  return found != sets_.end() ? &*found : nullptr;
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

SplatResidency::Place SplatResidency::placeOf(const Cloud& cloud, Part part) const {
  const Resident* set = find(cloud, part);
  return set != nullptr ? Place{set->records.first, set->shRows.first} : Place{};
}

void SplatResidency::send(const Resident& resident, const PackedSplats& set, Uploader& uploader) {
  const SplatRecords& rows = resident.part == Part::Own ? set : set.levels.merged;
  const std::size_t first = resident.records.first * sizeof(SplatRecord);
  uploader.write(splats, first, std::as_bytes(std::span(rows.records)));
  uploader.write(harmonics, resident.shRows.first * sizeof(glm::uvec4),
                 std::as_bytes(std::span(rows.shRows)));
  if (resident.part == Part::Levels)
    uploader.write(splats, first + std::span(rows.records).size_bytes(),
                   std::as_bytes(std::span(set.levels.order)));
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
  const auto reserve = [&](Table& table, Rows Resident::* rows, std::size_t rowBytes) {
    std::size_t end = 0;
    for (const Resident& set : sets_) end = std::max<std::size_t>(end, (set.*rows).first + (set.*rows).count);
    return uploader.reserve(table, end * rowBytes, Slack::None);
  };
  const bool lostSplats = reserve(splats, &Resident::records, sizeof(SplatRecord));
  const bool lostHarmonics = reserve(harmonics, &Resident::shRows, sizeof(glm::uvec4));
  for (Resident& set : sets_) {
    if (!std::exchange(set.isSent, true) || lostSplats || (lostHarmonics && set.shRows.count > 0))
      send(set, assets.splatSet(set.id), uploader);
  }
  hasSent_ = true;
}

}  // namespace relief::render
