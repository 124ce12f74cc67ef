#include "plan/stretches.hpp"

namespace relief::render {
namespace {

EffectId effectOf(const SceneData& scene, QuadRef ref) {
  const std::uint32_t index = ref & kRefIndexMask;
  return kindOf(ref) == ItemKind::Sprite ? scene.sprites.effectOf(index)
                                         : scene.tiles.layers()[scene.tiles.layerOf(index)].settings.effect;
}

class StretchLister {
 public:
  StretchLister(const SceneData& scene, FramePlan& plan)
      : scene_(scene),
        plan_(plan),
        motes_(plan.motes),
        mixes_(motes_.entries() < kManyMotes || std::ranges::count_if(motes_.gaps, [](const MoteGap& gap) {
                                                  return gap.needs != 0;
                                                }) > kFewGaps) {}

  void list() {
    const auto stride = static_cast<std::size_t>(plan_.wordsPerQuad);
    const auto quads = static_cast<std::uint32_t>(plan_.translucent.size() / stride);
    std::uint32_t quad = 0;
    const auto passMarksUpTo = [&](std::uint32_t end) {
      for (; (motes_.any() || !scene_.effects.empty()) && quad < end; ++quad) {
        if (const QuadRef ref = plan_.translucent[quad * stride]; kindOf(ref) == ItemKind::Motes) {
          passMark(quad, ref & kRefIndexMask);
        } else if (!scene_.effects.empty()) {
          passEffect(quad, effectOf(scene_, ref));
        }
      }
    };
    for (std::uint32_t i = 0; i < plan_.blendedBodies.size(); ++i) {
      passMarksUpTo(plan_.blendedBodies[i].quadsBefore);
      split(plan_.blendedBodies[i].quadsBefore);
      plan_.stretches.push_back({Stretch::Kind::Bodies, i});
    }
    passMarksUpTo(quads);
    split(quads);
  }

 private:
  // Ends the open run, and draws the art up to `end` on its own.
  void split(std::uint32_t end) {
    runIsOpen_ = false;
    if (nextArt_ < end) plan_.stretches.push_back({Stretch::Kind::Art, nextArt_, end});
    nextArt_ = end;
  }

  void passEffect(std::uint32_t quad, EffectId effect) {
    if (effect == EffectId::None) return;
    split(quad);
    if (plan_.stretches.empty() || plan_.stretches.back().effect != effect)
      plan_.stretches.push_back({Stretch::Kind::Art, quad, quad, effect});
    nextArt_ = plan_.stretches.back().end = quad + 1;
  }

  void passMark(std::uint32_t quad, std::uint32_t mark) {
    if ((mark & kSwarmMark) != 0) {
      split(quad);
      plan_.stretches.push_back({Stretch::Kind::Swarm, mark & ~kSwarmMark});
    } else {
      addGap(quad, motes_.gaps[mark]);
    }
    nextArt_ = quad + 1;
  }

  void addGap(std::uint32_t quad, MoteGap& gap) {
    gap.slot = motes_.header.slots++;
    if (!runIsOpen_) {
      split(quad);
      plan_.stretches.push_back({Stretch::Kind::Motes, static_cast<std::uint32_t>(motes_.runs.size())});
      motes_.runs.push_back({gap.slot, gap.slot, mixes_ ? MoteNeeds::kArt : std::uint8_t{0}});
      runIsOpen_ = mixes_;
    }
    for (; nextArt_ < quad; ++nextArt_)
      motes_.artEntries.emplace_back(moteRef(MoteKind::Art, nextArt_), gap.slot);
    ++motes_.runs.back().endSlot;
    motes_.runs.back().needs |= gap.needs;
  }

  const SceneData& scene_;
  FramePlan& plan_;
  MotePlan& motes_;
  bool mixes_;
  bool runIsOpen_ = false;
  std::uint32_t nextArt_ = 0;
};

}  // namespace

void listSolidStretches(const SceneData& scene, Gathered& gathered, FramePlan& plan) {
  plan.solidStretches.assign(
      1, {Stretch::Kind::Art, 0, static_cast<std::uint32_t>(plan.solid.size() / plan.wordsPerQuad)});
  if (scene.effects.empty()) return;
  gathered.cells.clear();
  for (const QuadRef ref : plan.solid)
    gathered.cells.push_back({static_cast<std::uint64_t>(effectOf(scene, ref)), ref});
  radixSort(gathered.cells, gathered.scratch);
  plan.solidStretches.back().end = 0;
  for (std::uint32_t quad = 0; const SortEntry& entry : gathered.cells) {
    if (const auto effect = static_cast<EffectId>(entry.key); plan.solidStretches.back().effect != effect)
      plan.solidStretches.push_back({Stretch::Kind::Art, quad, quad, effect});
    plan.solid[quad] = indexOf(entry);
    plan.solidStretches.back().end = ++quad;
  }
}

void listStretches(const SceneData& scene, FramePlan& plan) {
  plan.stretches.clear();
  plan.motes.artEntries.clear();
  StretchLister(scene, plan).list();
}

}  // namespace relief::render
