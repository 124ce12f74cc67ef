#include "bounce/probe_field.hpp"

#include "scene/scene_data.hpp"
#include "view/volume.hpp"

namespace relief::render {
namespace {

// These count frames of 1/60 of a second. A longer frame does more.
constexpr double kFramesToRetrace = 16, kFramesToSweep = 12;
constexpr std::size_t kLeastRaysPerFrame = 6000;
constexpr std::size_t kRoundsPerSweep = 4;
constexpr int kMostRounds = 48;
constexpr float kSettledChange = 0.002f;

constexpr double kFinestSpacing = 0.5;
constexpr double kMostProbesAcross = 48;
constexpr double kCellsAhead = 5;
constexpr int kPerspectiveChunks =
    4;  // Under perspective the probes reach so many chunks from the view's centre.

}  // namespace

ProbeField::Cache::Cache(const SceneData& scene, double spacing, int rayCount)
    : scenery(scene, Scenery::Use::Bounce, spacing * kProbesPerSide, kProbeNudge * spacing), rays(rayCount) {}

// The spacing doubles as the view widens. One that is in use holds a little longer, so a zoom does not
// flicker.
double ProbeField::spacingFor(const ViewConstants& view, const Bounds& scene) const {
  const double depth = view.perspective ? glm::distance(view.center, view.origin) : 1;
  const double seen = std::max(view.size.x, view.size.y) * depth / view.pixelsPerUnit;
  const double least = std::min(seen, scene.empty() ? 0 : scene.longestSide()) / kMostProbesAcross;
  const std::optional<float> given = scene_.environment.bounce->spacing;
  // A spacing that was given gives way only where the grid could not hold the view.
  const double needed = given ? least / 2 : least;
  double spacing = given.value_or(kFinestSpacing);
  if (const double ratio = grid_.spacing / spacing;
      cache_ && !given && ratio == std::exp2(std::ilogb(ratio)) && ratio >= 1 &&
      grid_.spacing > needed / 1.3 && (ratio == 1 || grid_.spacing < needed * 2.6))
    return grid_.spacing;
  while (spacing < needed) spacing *= 2;
  return spacing;
}

void ProbeField::findChunks(const ViewConstants& view) {
  const Scenery& scenery = cache_->scenery;
  const double spacing = grid_.spacing;
  due_.clear();
  ahead_.clear();
  grid_.chunks = glm::ivec3(1);
  ViewConstants wider = view;
  wider.margin = static_cast<float>(kCellsAhead * spacing);
  Bounds scene = scenery.bounds().grown(1.5 * spacing);
  scene.high.z += 2.5;
  const Bounds seen = Volume(scene, Region::seenBy(wider)).bounds();
  region_ = seen.grown(rayReachIn(scenery));
  if (seen.empty()) return;

  const glm::ivec3 middle = scenery.chunkOf(glm::clamp(view.center, seen.low, seen.high));
  const glm::ivec3 reach = view.perspective ? glm::ivec3(kPerspectiveChunks) : (kMostGridChunks - 1) / 2;
  firstChunk_ = glm::max(scenery.chunkOf(seen.low), middle - reach);
  grid_.chunks = glm::min(scenery.chunkOf(seen.high), middle + reach) - firstChunk_ + 1;
  const Region inView = Region::seenBy(view);
  for (int i = 0; i < grid_.chunks.x * grid_.chunks.y * grid_.chunks.z; ++i) {
    const glm::ivec3 chunk = firstChunk_ + glm::ivec3(i % grid_.chunks.x, i / grid_.chunks.x % grid_.chunks.y,
                                                      i / grid_.chunks.x / grid_.chunks.y);
    const Bounds box =
        Bounds{scenery.cornerOf(chunk), scenery.cornerOf(chunk + 1)}.grown(0.7 * spacing).within(scene);
    const glm::ivec3 away = glm::abs(chunk - middle);
    const bool isAtRim = view.perspective && std::max({away.x, away.y, away.z}) == kPerspectiveChunks;
    if (inView.touches(box) && !isAtRim) {
      due_.push_back(chunk);
    } else if (inView.touches(box.grown(kCellsAhead * spacing))) {
      ahead_.push_back(chunk);
    }
  }
  const glm::ivec3 last = firstChunk_ + grid_.chunks;
  std::erase_if(cache_->blocks, [&](const auto& entry) {
    return entry.first != glm::clamp(entry.first, firstChunk_ - 1, last);
  });
}

void ProbeField::gather(ShownBlock& shown) {
  shown.colors.clear();
  cache_->relighter.gather(*shown.block, cache_->rays, shown.colors);
  shown.hasNewColors = true;
}

void ProbeField::show(std::span<const glm::ivec3> chunks) {
  Cache& cache = *cache_;
  for (const glm::ivec3 chunk : chunks) {
    for (const auto& patch : cache.blocks.at(chunk).block->seen.patches) {
      if (std::exchange(patch->shownAt, shows_) != shows_) cache.relighter.shine(*patch, true);
    }
  }
  ++shows_;
  float change = 1;
  for (int round = 0; round < kMostRounds && change > kSettledChange; ++round) {
    change = 0;
    for (const glm::ivec3 chunk : chunks)
      change = std::max(change, cache.relighter.spread(*cache.blocks.at(chunk).block));
  }
  for (const glm::ivec3 chunk : chunks) gather(cache.blocks.at(chunk));
  // The blocks that were there before must hear of the light that these pass on.
  cache.isSettled = cache.isSettled && chunks.size() == cache.blocks.size();
}

void ProbeField::traceDue() {
  Cache& cache = *cache_;
  fresh_.clear();
  for (const glm::ivec3 chunk : due_) {
    if (cache.blocks.contains(chunk)) continue;
    auto block = cache.tracing && cache.tracing->chunk == chunk
                     ? std::move(cache.tracing)
                     : std::make_unique<ProbeBlock>(cache.scenery, chunk);
    block->trace(cache.scenery, cache.rays, SIZE_MAX);
    const bool isStale = block->isStale();
    cache.blocks[chunk] = {.block = std::move(block), .isStale = isStale};
    fresh_.push_back(chunk);
  }
  if (!fresh_.empty()) show(fresh_);
}

// Stale blocks in view come first, and of those the ones that were edited themselves.
void ProbeField::traceAhead(double pace) {
  Cache& cache = *cache_;
  const bool wasEdited =
      std::exchange(cache.seenRevision, cache.scenery.revision()) != cache.scenery.revision();
  for (auto& [chunk, shown] : cache.blocks)
    shown.isStale = shown.isStale || (wasEdited && shown.block->isStale());
  std::size_t staleRays = 0;
  for (const glm::ivec3 chunk : due_)
    staleRays += cache.blocks.at(chunk).isStale ? cache.blocks.at(chunk).block->cost : 0;
  raysPerFrame_ = std::max({kLeastRaysPerFrame, staleRays > 0 ? raysPerFrame_ : 0,
                            static_cast<std::size_t>(static_cast<double>(staleRays) / kFramesToRetrace)});

  const auto next = [&]() -> std::optional<glm::ivec3> {
    for (const bool onlyEdited : {true, false}) {
      for (const glm::ivec3 chunk : due_) {
        const ShownBlock& shown = cache.blocks.at(chunk);
        if (shown.isStale && (!onlyEdited || shown.block->own().isStale)) return chunk;
      }
    }
    for (const glm::ivec3 chunk : ahead_) {
      const auto known = cache.blocks.find(chunk);
      if (known == cache.blocks.end() || known->second.isStale) return chunk;
    }
    return std::nullopt;
  };
  const std::size_t untilRay =
      cache.scenery.rays() + static_cast<std::size_t>(static_cast<double>(raysPerFrame_) * pace);
  while (cache.scenery.rays() < untilRay) {
    if (!cache.tracing) {
      const std::optional<glm::ivec3> chunk = next();
      if (!chunk) return;
      cache.tracing = std::make_unique<ProbeBlock>(cache.scenery, *chunk);
    }
    if (!cache.tracing->trace(cache.scenery, cache.rays, untilRay)) return;
    const glm::ivec3 chunk = cache.tracing->chunk;
    const bool isStale = cache.tracing->isStale();
    cache.blocks[chunk] = {.block = std::move(cache.tracing), .isStale = isStale};
    show({&chunk, 1});
  }
}

void ProbeField::sweep(double pace) {
  Cache& cache = *cache_;
  std::vector<std::shared_ptr<Patch>>& patches = cache.sweptPatches;
  if (cache.sweptChunks.empty()) {
    if (!cache.relighter.look(scene_, region_) && cache.isSettled) return;
    for (const auto& [chunk, shown] : cache.blocks) {
      cache.sweptChunks.push_back(chunk);
      for (const auto& patch : shown.block->seen.patches) {
        if (!patch->surfels.empty() && std::exchange(patch->shownAt, shows_) != shows_)
          patches.push_back(patch);
      }
    }
    ++shows_;
    cache.sweepStep = 0;
    cache.isSettled = true;
  }
  // Half of a sweep's frames go to the patches, which trace the rays to the lights.
  const std::size_t chunks = cache.sweptChunks.size();
  const std::size_t chunkSteps = chunks * (kRoundsPerSweep + 1);
  for (double left = 2 * pace / kFramesToSweep; left > 0 && cache.sweepStep < patches.size() + chunkSteps;
       ++cache.sweepStep) {
    if (cache.sweepStep < patches.size()) {
      cache.relighter.shine(*patches[cache.sweepStep], false);
      left -= 1 / static_cast<double>(patches.size());
      continue;
    }
    left -= 1 / static_cast<double>(chunkSteps);
    const std::size_t step = cache.sweepStep - patches.size();
    const auto shown = cache.blocks.find(cache.sweptChunks[step % chunks]);
    if (shown == cache.blocks.end()) continue;
    if (step / chunks == kRoundsPerSweep) {
      gather(shown->second);
    } else if (cache.relighter.spread(*shown->second.block) > kSettledChange &&
               step / chunks + 1 == kRoundsPerSweep) {
      cache.isSettled = false;
    }
  }
  if (cache.sweepStep < patches.size() + chunkSteps) return;
  patches.clear();
  cache.sweptChunks.clear();
}

void ProbeField::update(const ViewConstants& view, const CasterSurvey& survey, Uploader& uploader,
                        FrameStats& stats) {
  const double spacing = spacingFor(view, survey.kept());
  const int rayCount = scene_.environment.bounce->rays;
  const double pace = std::clamp(60 * (scene_.seconds - std::exchange(seconds_, scene_.seconds)), 1.0, 60.0);
  const bool startsAnew =
      !cache_ || spacing != grid_.spacing || std::cmp_not_equal(rayCount, cache_->rays.count());
  if (startsAnew) cache_.emplace(scene_, spacing, rayCount);
  Cache& cache = *cache_;
  const std::size_t raysBefore = cache.scenery.rays();
  grid_.spacing = spacing;
  cache.scenery.update(drawables_, survey);
  findChunks(view);
  // After a jump of the view, the light that a sweep last took may lack the lamps that are here.
  if (std::ranges::none_of(due_, [&](glm::ivec3 chunk) { return cache.blocks.contains(chunk); }))
    cache.isSettled = !cache.relighter.look(scene_, region_) || cache.blocks.empty();
  traceDue();
  if (!startsAnew) {
    traceAhead(pace);
    // A long frame may hold several sweeps.
    for (double left = pace; left > 0; left -= kFramesToSweep) sweep(std::min(left, kFramesToSweep));
  }
  table_.update(cache.blocks, firstChunk_, grid_.chunks, uploader);
  grid_.table = &table_.table;
  grid_.origin = cache.scenery.cornerOf(firstChunk_) + (spacing / 2);
  stats.probeRays += cache.scenery.rays() - raysBefore;
  stats.probes = 0;
  for (const auto& [chunk, shown] : cache.blocks) stats.probes += shown.block->tracedProbes;
}

}  // namespace relief::render
