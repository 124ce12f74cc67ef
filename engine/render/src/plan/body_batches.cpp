#include "plan/body_batches.hpp"

namespace relief::render {

void addRecords(const SceneData& scene, const Gathered& gathered, const SeenBody& seen, BodyBatch batch,
                FramePlan& plan, std::vector<BodyBatch>& batches, std::size_t firstOpen) {
  const Body& body = *seen.body;
  const Material& material = scene.library.material(body.finish.material);
  const auto add = [&](const BodyPlacement& placement) {
    BodyRecord record = recordOf(body, material, placement);
    record.layerSlot = static_cast<std::uint16_t>(slotOf(gathered, body.finish.layer));
    record.ranks = {seen.ranks[0], seen.ranks[1], seen.ranks[2], seen.orderRank};
    append(record, batch, plan.bodyRecords, batches, firstOpen);
    plan.recordedBodies.push_back(&body);
  };
  if (material.doubleSided && !body.mesh) {
    // From between two faces, both are seen from behind.
    const auto& [origin, box, sides, inside] = seen.placement;
    const SeenSides between = gathered.lens.perspective ? 1 - glm::abs(sides) : SeenSides(0);
    add({origin, box, sides + between, true});
    if (between != SeenSides(0)) add({origin, box, -between, true});
  }
  add(seen.placement);
}

void listBodies(const SceneData& scene, Gathered& gathered, FramePlan& plan) {
  if (gathered.bodies.empty()) return;
  // By their far ends, so that a floor comes after what stands on it.
  std::vector<SortEntry>& order = gathered.cells;
  order.clear();
  for (std::size_t i = 0; i < gathered.bodies.size(); ++i) {
    if (!gathered.bodies[i].body->blends)
      order.push_back({risingBits(gathered.bodies[i].farthest) >> 10U, i});
  }
  const bool anyBlended = order.size() < gathered.bodies.size();
  radixSort(order, gathered.scratch);
  for (SortEntry& entry : order) entry.key = batchKeyOf(batchOf(*gathered.bodies[entry.value].body));
  radixSort(order, gathered.scratch);
  for (const SortEntry& entry : order) {
    const SeenBody& seen = gathered.bodies[entry.value];
    addRecords(scene, gathered, seen, batchOf(*seen.body), plan, plan.solidBodies);
  }
  if (!anyBlended) return;

  std::vector<QuadRef>& words = plan.translucent;
  const auto stride = static_cast<std::size_t>(plan.wordsPerQuad);
  std::size_t kept = 0;
  for (std::size_t at = 0; at < words.size(); at += stride) {
    if (kindOf(words[at]) != ItemKind::Body) {
      for (std::size_t i = 0; i < stride; ++i) words[kept++] = words[at + i];
      continue;
    }
    const SeenBody& seen = gathered.bodies[words[at] & kRefIndexMask];
    BodyBatch batch = batchOf(*seen.body);
    batch.quadsBefore = static_cast<std::uint32_t>(kept / stride);
    addRecords(scene, gathered, seen, batch, plan, plan.blendedBodies);
  }
  words.resize(kept);
}

}  // namespace relief::render
