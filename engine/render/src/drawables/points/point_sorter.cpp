#include "drawables/points/point_sorter.hpp"

#include <bit>
#include <numeric>
#include <relief/core/detail/vector_clones.hpp>

#include "drawables/points/point_gaps.hpp"

namespace relief::render {
namespace {

constexpr std::uint32_t kNumberMask = (1U << kPointKindShift) - 1;

std::uint32_t keyOf(std::uint64_t entry) { return static_cast<std::uint32_t>(entry >> 32U); }

[[gnu::always_inline]] inline float weighed(glm::vec4 weights, float x, float y, float z) {
  return (((weights.x * x) + (weights.y * y)) + (weights.z * z)) + weights.w;
}

// shaders/drawables/points/point_keys.comp makes the same keys.
[[gnu::always_inline]] inline std::uint32_t keyFor(float weight, std::int32_t offset, std::uint32_t dead) {
  constexpr float kMost = 1 << 30;
  const auto steps = static_cast<std::int32_t>(std::min(kMost, std::max(-kMost, weight)));
  return std::clamp(steps + offset, 0, static_cast<std::int32_t>(dead) - 1);
}

RELIEF_VECTOR_CLONES void keySplats(std::span<const SplatRecord> records, const PointGroup& settings,
                                    std::uint32_t dead, std::uint64_t* entries) {
  const PointGroup group = settings;
  for (std::size_t i = 0; i < records.size(); ++i) {
    const glm::vec3& place = records[i].position;
    const std::uint64_t key =
        keyFor(weighed(group.keyWeights, place.x, place.y, place.z), group.keyOffset, dead);
    entries[i] = (key << 32U) | (pointRef(PointKind::Splat, group.first) + i);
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

// Stable, by keys of at most `highest`.
void sortByKeys(std::vector<std::uint64_t>& entries, std::vector<std::uint64_t>& scratch,
                std::uint32_t highest) {
  constexpr int kWidestDigit = 12;  // Its counts stay in the first cache.
  constexpr std::size_t kEntriesAhead = 8;
  const int bits = static_cast<int>(std::bit_width(highest));
  const int widest = std::clamp(static_cast<int>(std::bit_width(entries.size())), 4, kWidestDigit);
  const int passes = (bits + widest - 1) / widest;
  const int digitBits = (bits + passes - 1) / passes;
  const std::uint64_t mask = (std::uint64_t{1} << digitBits) - 1;
  std::array<std::uint32_t, std::size_t{1} << kWidestDigit> places;
  std::array<std::uint32_t, std::size_t{1} << kWidestDigit> counts;
  scratch.resize(std::max(scratch.size(), entries.size()));
  std::span<std::uint64_t> from = entries;
  std::span<std::uint64_t> to = std::span(scratch).first(entries.size());
  std::fill_n(counts.begin(), mask + 1, 0);
  for (const std::uint64_t entry : from) ++counts[keyOf(entry) & mask];
  for (int shift = 32; shift < 32 + bits; shift += digitBits) {
    std::exclusive_scan(counts.begin(), counts.begin() + static_cast<std::ptrdiff_t>(mask) + 1,
                        places.begin(), 0U);
    const auto place = [&places, shift, mask, target = to.data()](std::uint64_t entry) {
      std::uint64_t* const slot = target + places[(entry >> shift) & mask]++;
      *slot = entry;
      RELIEF_PREFETCH(slot + kEntriesAhead, 1);  // There are too many streams for the processor to follow.
    };
    if (const int next = shift + digitBits; next < 32 + bits) {
      std::fill_n(counts.begin(), mask + 1, 0);
      for (const std::uint64_t entry : from) {
        place(entry);
        ++counts[(entry >> next) & mask];
      }
    } else {
      for (const std::uint64_t entry : from) place(entry);
    }
    std::swap(from, to);
  }
  if (from.data() != entries.data()) std::ranges::copy(from, entries.begin());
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

std::span<const SplatRecord> recordsOf(const CloudStore& clouds, std::size_t place) {
  return clouds.setOf(clouds.all()[clouds.order()[place]]).records;
}

}  // namespace

bool PointSorter::sort(const PointPlan& plan, const ParticlePool& particles, const CloudStore& clouds) {
  if (plan.sortsSplats) sortSplats(plan, clouds);
  sortParticles(plan, particles);
  const bool isSplatRun = plan.isOneRun() && plan.header.mergedSplats > 0;
  if (std::exchange(listIsSplatRun_, isSplatRun) && isSplatRun && !plan.sortsSplats) return false;
  if (plan.isOneRun()) {
    const std::vector<std::uint64_t>& run = isSplatRun ? splatRun_ : particleRun_;
    list_.assign(run.begin(), run.end());
    starts_.assign({0, static_cast<std::uint32_t>(list_.size())});
  } else {
    findSlots(plan, particles, clouds);
    merge(plan);
  }
  return true;
}

void PointSorter::sortSplats(const PointPlan& plan, const CloudStore& clouds) {
  splatRun_.resize(plan.header.mergedSplats);
  for (std::size_t i = 0; const PointGroup& group : plan.cloudGroups())
    keySplats(recordsOf(clouds, i++), group, plan.header.splatKeys.dead, splatRun_.data() + group.first);
  sortByKeys(splatRun_, scratch_, plan.header.splatKeys.dead);
}

void PointSorter::sortParticles(const PointPlan& plan, const ParticlePool& particles) {
  particleRun_.resize(plan.header.sortedParticles);
  const std::uint32_t dead = plan.header.particleKeys.dead;
  for (std::size_t i = 0; i < plan.jobs.size() && plan.jobs[i].first < particleRun_.size(); ++i) {
    const ParticleJob& job = plan.jobs[i];
    const ParticleKeying keying{plan.groups[i].keyWeights, plan.groups[i].keyOffset, dead, job.state->now(),
                                job.state->lifetimes()};
    particles.of(job).forEachBlock(
        [&](const ParticleBlock& block, std::uint32_t from, std::uint32_t end, std::uint32_t index) {
          keyParticles(block, from, end, keying, job.first + index, &particleRun_[job.first + index]);
        });
  }
  sortByKeys(particleRun_, scratch_, dead);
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
      for (const SplatRecord& splat : recordsOf(clouds, i - plan.jobs.size()))
        *slots++ = slotAt(plan, group, splat.position.x, splat.position.y, splat.position.z);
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
    const float nearness = header.splatKeys.nearnessOf(keyOf(splat));
    while (particle != particleRun_.end() && header.particleKeys.nearnessOf(keyOf(*particle)) <= nearness)
      place(*particle++, particleSlots_);
    place(splat, splatSlots_);
  }
  while (particle != particleRun_.end()) place(*particle++, particleSlots_);
  list_.resize(starts_[header.slots]);
}

}  // namespace relief::render
