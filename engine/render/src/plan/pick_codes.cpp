#include "plan/pick_codes.hpp"

namespace relief::render {
namespace {

Face faceOf(glm::vec3 normal) {
  const glm::vec3 sizes = glm::abs(normal);
  if (sizes.z >= std::max(sizes.x, sizes.y)) return normal.z > 0 ? Face::Top : Face::Bottom;
  if (sizes.x >= sizes.y) return normal.x > 0 ? Face::PlusX : Face::MinusX;
  return normal.y > 0 ? Face::PlusY : Face::MinusY;
}

Thing thingOfGroup(std::uint32_t group, const SceneData& scene, const MotePlan& motes) {
  if (group >= motes.header.emitters)
    return scene.clouds.all().idOf<CloudId>(scene.clouds.order()[group - motes.header.emitters]);
  const Slots<EmitterState>& emitters = scene.emitters.all();
  return emitters.idOf<EmitterId>(static_cast<std::uint32_t>(motes.jobs[group].state - &emitters[0]));
}

}  // namespace

std::optional<Pick> pickOf(glm::vec4 code, glm::ivec2 pixel, const SceneData& scene, const FramePlan& plan) {
  constexpr std::uint32_t kDrawn = 1U << 14U;
  constexpr std::uint32_t kCard = 1U << 15U;
  const auto high = static_cast<std::uint32_t>(code.y);
  if ((high & kDrawn) == 0) return std::nullopt;
  const std::uint32_t index = ((high << 16U) | static_cast<std::uint32_t>(code.x)) & kRefIndexMask;
  Pick pick;
  switch (static_cast<ItemKind>((high >> 12U) & 3U)) {
    case ItemKind::Body: pick.thing = scene.bodies.thingOf(*plan.recordedBodies.at(index)); break;
    case ItemKind::Tile: pick = {TileLayerId{scene.tiles.layerOf(index)}, scene.tiles.placeOf(index)}; break;
    case ItemKind::Sprite: pick.thing = scene.sprites.thingOf(index); break;
    case ItemKind::Motes: pick.thing = thingOfGroup(index, scene, plan.motes); break;
  }
  const Lens& lens = plan.lens;
  const glm::dvec3 onRay = lens.pointFromPixel() * glm::dvec3(glm::dvec2(pixel) + 0.5, 1);
  pick.point = lens.origin +
               (lens.perspective ? onRay * double{code.z} : onRay + glm::dvec3(lens.frame.axis * code.z));
  const glm::vec3 normal = ((glm::ivec3(static_cast<int>(code.w)) >> glm::ivec3(0, 8, 16)) & 255) - 127;
  pick.normal = normal / std::max(glm::length(normal), 1.0f);
  pick.face = (high & kCard) != 0 ? Face::Card : faceOf(normal);
  return pick;
}

}  // namespace relief::render
