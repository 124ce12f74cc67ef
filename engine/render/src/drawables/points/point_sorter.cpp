#include "drawables/points/point_sorter.hpp"

#include <numeric>
#include <relief/core/detail/job_parts.hpp>
#include <relief/core/detail/vector_clones.hpp>

#include "drawables/points/point_gaps.hpp"

namespace relief::render {
namespace {

constexpr std::uint32_t kNumberMask = (1U << kPointKindShift) - 1;

[[gnu::always_inline]] inline float weighed(glm::vec4 weights, float x, float y, float z) {
  return (((weights.x * x) + (weights.y * y)) + (weights.z * z)) + weights.w;
}

// shaders/drawables/points/point_keys.comp makes the same keys.
[[gnu::always_inline]] inline std::uint32_t keyFor(float weight, std::int32_t offset, std::uint32_t dead) {
  constexpr float kMost = 1 << 30;
  const auto steps = static_cast<std::int32_t>(std::min(kMost, std::max(-kMost, weight)));
  return std::clamp(steps + offset, 0, static_cast<std::int32_t>(dead) - 1);
}

// `number` is that of the first among the frame's splats.
RELIEF_VECTOR_CLONES void keySplats(std::span<const SplatRecord> records, const PointGroup& settings,
                                    std::uint32_t dead, std::uint32_t number, std::uint64_t* entries) {
  const PointGroup group = settings;
  for (std::size_t i = 0; i < records.size(); ++i) {
    const glm::vec3& place = records[i].position;
    const std::uint64_t key =
        keyFor(weighed(group.keyWeights, place.x, place.y, place.z), group.keyOffset, dead);
    entries[i] = (key << 32U) | (pointRef(PointKind::Splat, number) + i);
  }
}

struct ParticleKeying {
  glm::vec4 weights;
  std::int32_t offset;
  std::uint32_t dead, now;
  Lifetimes lifetimes;
};

RELIEF_VECTOR_CLONES void keyParticles(const ParticleBlock& block, std::uint32_t from, std::uint32_t end,
                                       ParticleKeying keying, std::uint32_t number, std::uint64_t* entries) {
  for (std::size_t i = from; i < end; ++i) {
    const std::uint32_t key =
        keyFor(weighed(keying.weights, block.x[i], block.y[i], block.z[i]), keying.offset, keying.dead);
    const bool alive = keying.now - block.born[i] < keying.lifetimes.of(block.bits[i]);
    *entries++ = (std::uint64_t{alive ? key : keying.dead} << 32U) | pointRef(PointKind::Particle, number++);
  }
}

// Returns the slot of a particle or splat that is stored at that place.
std::uint32_t slotAt(const PointPlan& plan, const PointGroup& group, float x, float y, float z) {
  const std::span<const PointGap> gaps = std::span(plan.gaps).subspan(group.firstGap, group.gapCount);
  const std::size_t gap = group.firstGap + gapOf(gaps, weighed(group.heightWeights, x, y, z),
                                                 weighed(group.cardWeights, x, y, z));
  for (const PointBox& box : plan.boxes) {
    if (box.gap >= gap) break;
    const glm::vec3 point(weighed(group.rows[0], x, y, z), weighed(group.rows[1], x, y, z),
                          weighed(group.rows[2], x, y, z));
    if (box.gap >= group.firstGap &&
        glm::all(glm::lessThan(box.low, point) && glm::lessThan(point, box.high)))
      return plan.gaps[box.gap].slot;
  }
  return plan.gaps[gap].slot;
}

// Calls visit(records, number) on all the splats of the cloud at that place, some at a time and on any
// thread. `number` is that of the first of them among the frame's splats.
template <class Visit>
void forEachSplats(const PointPlan& plan, const CloudStore& clouds, std::size_t place, Visit visit) {
  const PackedSplats& set = clouds.setOf(clouds.all()[clouds.order()[place]]);
  const PointGroup& group = plan.cloudGroups()[place];
  const std::span<const std::uint32_t> pages = plan.splatPages[place];
  const auto own = static_cast<std::uint32_t>(set.records.size());
  detail::forEachRange("read splats", group.count, kPointsPerJobPart,
                       [&](std::size_t first, std::size_t end) {
                         if (pages.empty()) {
                           visit(std::span(set.records).subspan(first, end - first),
                                 static_cast<std::uint32_t>(group.first + first));
                           return;
                         }
                         std::array<SplatRecord, kSplatsPerPage> gathered;
                         for (; first < end; first += kSplatsPerPage) {
                           for (std::uint32_t at = pages[first / kSplatsPerPage] * kSplatsPerPage;
                                SplatRecord & record : gathered) {
                             const std::uint32_t name = set.levels.splatAt(at++, own);
                             record = name < own ? set.records[name] : set.levels.merged.records[name - own];
                           }
                           visit(gathered, static_cast<std::uint32_t>(group.first + first));
                         }
                       });
}

}  // namespace

bool PointSorter::sort(const PointPlan& plan, const ParticlePool& particles, const CloudStore& clouds) {
  const bool isSplatRun = plan.isOneRun() && plan.header.mergedSplats > 0;
  const bool wasSplatRun = std::exchange(listIsSplatRun_, isSplatRun);
  if (!plan.isOneRun()) {
    if (plan.sortsSplats) sortSplats(plan, clouds, {});
    sortParticles(plan, particles, {});
    findSlots(plan, particles, clouds);
    merge(plan);
    return true;
  }
  if (isSplatRun && wasSplatRun && !plan.sortsSplats) return false;
  list_.resize(isSplatRun ? plan.header.mergedSplats : plan.sortedAlive);
  starts_.assign({0, static_cast<std::uint32_t>(list_.size())});
  if (plan.sortsSplats) {
    sortSplats(plan, clouds, isSplatRun ? list_ : std::span<std::uint32_t>());
  } else if (isSplatRun) {
    list_.assign(splatRun_.begin(), splatRun_.end());
  }
  if (!isSplatRun) sortParticles(plan, particles, list_);
  return true;
}

void PointSorter::sortSplats(const PointPlan& plan, const CloudStore& clouds, std::span<std::uint32_t> refs) {
  const std::uint32_t dead = plan.header.splatKeys.dead;
  splatRun_.resize(plan.header.mergedSplats);
  for (std::size_t place = 0; const PointGroup& group : plan.cloudGroups()) {
    forEachSplats(plan, clouds, place++, [&](std::span<const SplatRecord> records, std::uint32_t number) {
      keySplats(records, group, dead, number, &splatRun_[number]);
    });
  }
  keys_.sort(splatRun_, dead, refs);
}

void PointSorter::sortParticles(const PointPlan& plan, const ParticlePool& particles,
                                std::span<std::uint32_t> refs) {
  particleRun_.resize(plan.header.sortedParticles);
  const std::uint32_t dead = plan.header.particleKeys.dead;
  for (std::size_t i = 0; i < plan.jobs.size() && plan.jobs[i].first < particleRun_.size(); ++i) {
    const ParticleJob& job = plan.jobs[i];
    const ParticleKeying keying{plan.groups[i].keyWeights, plan.groups[i].keyOffset, dead, job.state->now(),
                                job.state->lifetimes()};
    const auto key = [&](const ParticleBlock& block, std::uint32_t from, std::uint32_t end,
                         std::uint32_t index) {
      keyParticles(block, from, end, keying, job.first + index, &particleRun_[job.first + index]);
    };
    detail::forEachRange(
        "key particles", job.state->logged(), kPointsPerJobPart,
        [&](std::size_t first, std::size_t end) { particles.of(job).forEachBlock(first, end, key); });
  }
  keys_.sort(particleRun_, dead, refs);
  particleRun_.resize(plan.sortedAlive);
}

void PointSorter::findSlots(const PointPlan& plan, const ParticlePool& particles, const CloudStore& clouds) {
  particleSlots_.resize(plan.header.sortedParticles);
  splatSlots_.resize(plan.header.mergedSplats);
  for (std::size_t i = 0; i < plan.groups.size(); ++i) {
    const PointGroup& group = plan.groups[i];
    const bool isCloud = i >= plan.jobs.size();
    if (!isCloud && group.gapCount == 0) continue;
    std::uint32_t* slots = (isCloud ? splatSlots_ : particleSlots_).data() + group.first;
    if (group.gapCount <= 1) {
      std::fill_n(slots, group.count,
                  group.gapCount == 0 ? plan.header.slots : plan.gaps[group.firstGap].slot);
    } else if (isCloud) {
      forEachSplats(plan, clouds, i - plan.jobs.size(),
                    [&](std::span<const SplatRecord> records, std::uint32_t number) {
                      for (const SplatRecord& splat : records)
                        splatSlots_[number++] =
                            slotAt(plan, group, splat.position.x, splat.position.y, splat.position.z);
                    });
    } else {
      particles.of(plan.jobs[i])
          .forEachBlock(
              [&](const ParticleBlock& block, std::uint32_t from, std::uint32_t end, std::uint32_t) {
                for (; from < end; ++from)
                  *slots++ = slotAt(plan, group, block.x[from], block.y[from], block.z[from]);
              });
    }
  }
}

// The splats of clouds that are out of view go to a slot past the last, which is then cut off.
void PointSorter::merge(const PointPlan& plan) {
  const PointHeader& header = plan.header;
  starts_.assign(header.slots + 2, 0);
  for (const glm::uvec2 art : plan.artEntries) ++starts_[art.y];
  for (const std::uint64_t entry : particleRun_) ++starts_[particleSlots_[entry & kNumberMask]];
  for (const std::uint32_t slot : splatSlots_) ++starts_[slot];
  std::exclusive_scan(starts_.begin(), starts_.end(), starts_.begin(), 0U);
  ends_ = starts_;
  list_.resize(starts_.back());

  const auto place = [&](std::uint64_t entry, const std::vector<std::uint32_t>& slots) {
    list_[ends_[slots[entry & kNumberMask]]++] = static_cast<std::uint32_t>(entry);
  };
  for (const glm::uvec2 art : plan.artEntries) list_[ends_[art.y]++] = art.x;
  auto particle = particleRun_.begin();
  for (const std::uint64_t splat : std::span(splatRun_).first(header.mergedSplats)) {
    const float nearness = header.splatKeys.nearnessOf(keyOfEntry(splat));
    while (particle != particleRun_.end() &&
           header.particleKeys.nearnessOf(keyOfEntry(*particle)) <= nearness)
      place(*particle++, particleSlots_);
    place(splat, splatSlots_);
  }
  while (particle != particleRun_.end()) place(*particle++, particleSlots_);
  list_.resize(starts_[header.slots]);
}

}  // namespace relief::render
