#include "plan/planner.hpp"

#include "plan/body_batches.hpp"
#include "plan/marks.hpp"
#include "plan/motes/mote_table.hpp"
#include "plan/quad_lists.hpp"
#include "plan/ranks.hpp"
#include "plan/stretches.hpp"
#include "plan/sure_order.hpp"
#include "plan/under_glass.hpp"

namespace relief::render {
namespace {

// Cropping needs the order of keys to be that of pixels, and each pixel's place to fit 16 bits with room
// over. Art must cover just what its texels say, and nothing later may need its depth.
bool canCrop(const SceneData& scene, const Lens& lens) {
  constexpr float kLargestPicture = 8192;
  if (scene.settings.samples > 1 || lens.snapsSprites || !scene.effects.empty() || !scene.cutaways.empty() ||
      !scene.highlights.empty() || scene.environment.post.focus)
    return false;
  return !lens.perspective && !lens.nearClip && !lens.farClip && lens.frame.axis.z <= 0 &&
         std::max(lens.size.x, lens.size.y) <= kLargestPicture;
}

}  // namespace

const FramePlan& Planner::plan(const SceneData& scene, const Lens& lens, HiddenPixels hidden) {
  const bool cropping = hidden == HiddenPixels::Cropping && canCrop(scene, lens);
  plan_.lens = lens;
  plan_.needsFullProgram = needsFullProgram(scene, lens);
  plan_.wordsPerQuad = cropping ? kWordsPerCroppedQuad : 1;
  plan_.solid.clear();
  plan_.translucent.clear();
  plan_.bodyRecords.clear();
  plan_.recordedBodies.clear();
  plan_.solidBodies.clear();
  plan_.blendedBodies.clear();

  gathered_.reset(lens);
  gathered_.cropping = cropping;
  gathered_.keepsReaches =
      scene.emitters.all().used() + scene.clouds.all().used() + scene.highlights.size() > 0;
  if (cropping) gathered_.masks.beginFrame(scene.atlas, scene.identity);
  gatherBodies(scene, gathered_, plan_);
  prepareSprites(scene, gathered_, plan_);
  gatherTiles(scene, gathered_, plan_);
  gatherSprites(scene, gathered_, plan_);
  motes_.gather(scene, gathered_, plan_);
  if (!gathered_.order.empty() || !gathered_.bodies.empty() || plan_.motes.any()) order(scene);
  listSolidStretches(scene, gathered_, plan_);
  listStretches(scene, plan_);
  writeMoteTable(plan_);
  listMarks(scene, gathered_, plan_);
  return plan_;
}

void Planner::order(const SceneData& scene) {
  radixSort(gathered_.order, gathered_.scratch);
  assignRanks(scene, gathered_, plan_);
  sinkUnderGlass(gathered_);
  if (plan_.motes.any()) gaps_.find(gathered_, plan_.motes);
  if (gathered_.cropping) {
    markSureItems(gathered_, plan_.motes);
    listCroppedQuads(gathered_, coverage_, plan_);
  } else {
    listQuads(gathered_, plan_);
  }
  listBodies(scene, gathered_, plan_);
}

}  // namespace relief::render
