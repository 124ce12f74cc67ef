#include "drawables/splats/cloud_store.hpp"

#include <glm/gtc/quaternion.hpp>
#include <relief/core/assert.hpp>

namespace relief::render {
namespace {

glm::dmat3 uprightFrom(UpAxis up) {
  if (up == UpAxis::Z) return glm::dmat3(1);
  const double sign = up == UpAxis::Y ? 1 : -1;
  return {1, 0, 0, 0, 0, sign, 0, -sign, 0};
}

}  // namespace

Cloud CloudStore::cloudOf(const SplatCloud& settings, std::size_t replaced) const {
  const StoredSplats& set = assets_.splatSet(settings.set);
  Cloud cloud{.settings = settings, .setRevision = set.revision, .splats = set.records.size()};
  expect(placed_ - replaced + set.records.size() <= kMaxSceneSplats, "TooManySplats",
         "a scene's clouds hold at most 67,108,864 splats");
  const glm::dquat rotation = settings.rotation;
  const glm::dvec3 scale = settings.scale;
  const glm::dmat3 turn = glm::mat3_cast(glm::normalize(rotation));
  const glm::dmat3 linear =
      glm::dmat3(turn[0] * scale.x, turn[1] * scale.y, turn[2] * scale.z) * uprightFrom(settings.up);
  cloud.worldFromRecords = {linear[0], linear[1], linear[2],
                            glm::dvec3(settings.position) + linear * set.middle};
  cloud.centers = set.centers.transformed(cloud.worldFromRecords);
  cloud.drawn = set.drawn.transformed(cloud.worldFromRecords);
  cloud.bulk = set.bulk.transformed(cloud.worldFromRecords);
  return cloud;
}

void CloudStore::noteChange(const Cloud& cloud) {
  if (cloud.casts()) changes_.add(cloud.drawn);
}

std::uint32_t CloudStore::add(const SplatCloud& cloud) {
  const Cloud added = cloudOf(cloud, 0);
  placed_ += added.splats;
  ++revision_;
  noteChange(added);
  return order_.emplace_back(clouds_.add(added));
}

void CloudStore::update(std::uint32_t index, const SplatCloud& cloud) {
  Cloud& kept = clouds_[index];
  Cloud next = cloudOf(cloud, kept.splats);
  next.figure = kept.figure;
  const bool moved = next.setRevision != kept.setRevision || next.worldFromRecords != kept.worldFromRecords;
  if (moved) ++revision_;
  if (moved || next.casts() != kept.casts() || next.settings.color.a != kept.settings.color.a) {
    noteChange(kept);
    noteChange(next);
  }
  placed_ += next.splats - kept.splats;
  kept = next;
}

void CloudStore::refresh() {
  for (const std::uint32_t index : order_) {
    if (const Cloud& cloud = clouds_[index]; cloud.setRevision != setOf(cloud).revision)
      update(index, cloud.settings);
  }
}

void CloudStore::remove(std::uint32_t index) {
  placed_ -= clouds_[index].splats;
  ++revision_;
  noteChange(clouds_[index]);
  clouds_.remove(index);
  std::erase(order_, index);
}

}  // namespace relief::render
