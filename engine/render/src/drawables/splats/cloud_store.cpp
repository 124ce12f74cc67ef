#include "drawables/splats/cloud_store.hpp"

#include <fmt/format.h>

#include <glm/gtc/quaternion.hpp>
#include <relief/core/assert.hpp>
#include <relief/core/log.hpp>

namespace relief::render {
namespace {

glm::dmat3 uprightFrom(UpAxis up) {
  if (up == UpAxis::Z) return glm::dmat3(1);
  const double sign = up == UpAxis::Y ? 1 : -1;
  return {1, 0, 0, 0, 0, sign, 0, -sign, 0};
}

}  // namespace

Result<SplatSetId> CloudStore::addSet(const SplatSet& set) {
  expect(set.shDegree >= 0 && set.shDegree <= kMaxShDegree &&
             set.sh.size() == set.splats.size() * shCoefficients(set.shDegree),
         "InvalidSplats", "shDegree is 0 to 3, and sh has shCoefficients(shDegree) colours for each splat");
  const auto firstRecord = sets_.empty() ? 0 : sets_.back().firstRecord + sets_.back().records.size();
  const auto firstShRow = sets_.empty() ? 0 : sets_.back().firstShRow + sets_.back().shRows.size();
  if (set.splats.size() > kMaxSplats || firstRecord + set.splats.size() > kMaxSceneSplats) {
    return fail(ErrorCode::Unsupported, "", "",
                fmt::format("{} more splats are past the limit of {} in a set and {} in a scene",
                            set.splats.size(), kMaxSplats, kMaxSceneSplats));
  }
  sets_.push_back(
      {packSplats(set), static_cast<std::uint32_t>(firstRecord), static_cast<std::uint32_t>(firstShRow)});
  if (const std::size_t dropped = set.splats.size() - sets_.back().records.size(); dropped > 0) {
    log(LogLevel::Warning,
        fmt::format("dropped {} of {} splats for a number that is not finite", dropped, set.splats.size()));
  }
  return static_cast<SplatSetId>(sets_.size() - 1);
}

Cloud CloudStore::cloudOf(const SplatCloud& settings, std::size_t replaced) const {
  expect(static_cast<std::size_t>(settings.set) < sets_.size(), "UnknownSplatSet",
         "the set is not of this scene");
  Cloud cloud{settings};
  const StoredSplats& set = setOf(cloud);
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
  placed_ += setOf(added).records.size();
  ++revision_;
  noteChange(added);
  return order_.emplace_back(clouds_.add(added));
}

void CloudStore::update(std::uint32_t index, const SplatCloud& cloud) {
  Cloud& kept = clouds_[index];
  const Cloud next = cloudOf(cloud, setOf(kept).records.size());
  const bool moved = cloud.set != kept.settings.set || next.worldFromRecords != kept.worldFromRecords;
  if (moved) ++revision_;
  if (moved || next.casts() != kept.casts()) {
    noteChange(kept);
    noteChange(next);
  }
  placed_ += setOf(next).records.size() - setOf(kept).records.size();
  kept = next;
}

void CloudStore::remove(std::uint32_t index) {
  placed_ -= setOf(clouds_[index]).records.size();
  ++revision_;
  noteChange(clouds_[index]);
  clouds_.remove(index);
  std::erase(order_, index);
}

}  // namespace relief::render
