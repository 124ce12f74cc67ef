#include "hero_look.hpp"

#include <cmath>
#include <numbers>
#include <relief/render/image_file.hpp>

#include "camera_controls.hpp"

namespace relief::sandbox {
namespace {

constexpr glm::ivec2 kFrame{64, 80};
constexpr glm::vec2 kFeet{32, 68};
constexpr int kFacings = 8;  // rows: screen right, then anticlockwise
constexpr int kWalkFrames = 6;
constexpr int kColumns = 1 + kWalkFrames;
constexpr float kFramesPerUnit = 3.2f;
constexpr float kTexelsPerUnit = 32 * std::numbers::sqrt2_v<float>;  // it is drawn for 64x32 diamonds

}  // namespace

Result<HeroLook> HeroLook::load(render::Scene& scene, const std::filesystem::path& sheet) {
  const Result<Pixels> pixels = render::readImage(sheet);
  if (!pixels) return fail(pixels.error());
  if (pixels->size() != kFrame * glm::ivec2(kColumns, kFacings)) {
    return fail(ErrorCode::Malformed, sheet, "", "expected 7 columns and 8 rows of 64x80 frames");
  }
  HeroLook look;
  for (int i = 0; i < kColumns * kFacings; ++i) {
    const auto frame = scene.addImage(*pixels, {kFrame * glm::ivec2(i % kColumns, i / kColumns), kFrame});
    if (!frame) return fail(frame.error());
    look.frames_.push_back(*frame);
  }
  return look;
}

render::Sprite HeroLook::sprite(const Hero& hero, const render::View& view) const {
  const glm::vec2 seen = hero.heading * groundAxes(view);
  const float turns = std::atan2(seen.y, seen.x) / (2 * std::numbers::pi_v<float>);
  const auto facing = static_cast<int>(std::lround((turns + 1) * kFacings)) % kFacings;
  const int column = hero.stride > 0 ? 1 + (static_cast<int>(hero.stride * kFramesPerUnit) % kWalkFrames) : 0;
  return {.image = frames_.at((facing * kColumns) + column),

          .size = glm::vec2(kFrame) / kTexelsPerUnit,
          .pivot = {kFeet.x / kFrame.x, 1 - (kFeet.y / kFrame.y)},
          .lighting = render::Lighting::Painted,
          .forward = 0.2f};  // the art is wider than the box that collides
}

}  // namespace relief::sandbox
