#include "plan/pick_codes.hpp"

namespace relief::render {
namespace {

Face faceOf(glm::vec3 normal) {
  const glm::vec3 sizes = glm::abs(normal);
  if (sizes.z >= std::max(sizes.x, sizes.y)) return normal.z > 0 ? Face::Top : Face::Bottom;
  if (sizes.x >= sizes.y) return normal.x > 0 ? Face::PlusX : Face::MinusX;
  return normal.y > 0 ? Face::PlusY : Face::MinusY;
}

}  // namespace

std::optional<Pick> pickOf(glm::vec4 code, glm::ivec2 pixel, const DrawableList& drawables,
                           const ViewConstants& view) {
  const auto high = static_cast<std::uint32_t>(code.y);
  if ((high & kPickDrawn) == 0) return std::nullopt;
  Pick pick = drawables[high >> kPickDrawableShift].pick(((high % kPickDrawn) << 16U) |
                                                         static_cast<std::uint32_t>(code.x));
  const glm::dvec3 onRay = view.pointFromPixel() * glm::dvec3(glm::dvec2(pixel) + 0.5, 1);
  pick.point = view.origin +
               (view.perspective ? onRay * double{code.z} : onRay + glm::dvec3(view.frame.axis * code.z));
  const glm::vec3 normal = ((glm::ivec3(static_cast<int>(code.w)) >> glm::ivec3(0, 8, 16)) & 255) - 127;
  pick.normal = normal / std::max(glm::length(normal), 1.0f);
  pick.face = (high & kPickCard) != 0 ? Face::Card : faceOf(normal);
  return pick;
}

}  // namespace relief::render
