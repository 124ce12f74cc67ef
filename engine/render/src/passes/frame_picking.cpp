// The frames that draw which thing each pixel shows, in place of its colour.
#include "passes/frame.hpp"
#include "plan/pick_codes.hpp"

namespace relief::render {

SurfacePass FrameDrawer::idsOf(const SceneData& scene, const FramePlan& plan) {
  return {plan,
          lightBuffers_.update(scene, plan, {}, nullptr, Variant{}.with(Feature::Pick), {}, drawContext_),
          drawContext_};
}

// `part` counts from the bottom left.
SurfacePass FrameDrawer::beginPicking(const SceneData& scene, const FramePlan& plan, PixelRect part) {
  const glm::ivec2 size = plan.view.size;
  if (picked_.format().size != size)
    picked_ = gpu::Target(context_, {.size = size, .precise = true, .holdsIds = true});
  picked_.begin(kTransparent, part);
  return idsOf(scene, plan);
}

Result<std::vector<std::optional<Pick>>> FrameDrawer::pick(const SceneData& scene, const View& view,
                                                           PixelRect part) {
  const FrameStats kept = stats;
  std::vector<std::optional<Pick>> picks;
  const Result<void> outcome = withFrame(scene, view, [&](const ViewConstants& constants) {
    surveyForObstacles(scene, constants);
    const FramePlan* plan = beginPasses(scene, constants, false);
    if (plan == nullptr) return;
    const PixelRect fromBottom{{part.origin.x, view.size.y - part.origin.y - part.size.y}, part.size};
    const SurfacePass surfaces = beginPicking(scene, *plan, fromBottom);
    surfaces.drawOpaque();
    surfaces.drawTranslucent(picked_, false);
    const std::vector<glm::vec4> codes = picked_.readFloats(fromBottom);
    for (int y = part.size.y - 1; y >= 0 && !drawContext_.hasFailed(); --y) {
      for (int x = 0; x < part.size.x; ++x)
        picks.push_back(pickOf(codes[(y * part.size.x) + x], fromBottom.origin + glm::ivec2(x, y),
                               drawables(), constants));
    }
  });
  stats = kept;
  return outcome.map([&] { return std::move(picks); });
}

}  // namespace relief::render
