#include "drawables/particles/particle_appearance.hpp"

#include "drawables/points/point_drawable.hpp"
#include "shading/rows.hpp"

namespace relief::render {
namespace {

// A curve is sampled at this many equal steps.
constexpr std::uint32_t kCurveSteps = 64;

glm::vec4 numbersOf(Color color) { return {color.r, color.g, color.b, color.a}; }
float numbersOf(float value) { return value; }

template <class Value>
auto valueAt(const std::vector<CurveKey<Value>>& keys, float time, Value otherwise) {
  const auto next = std::ranges::upper_bound(keys, time, {}, &CurveKey<Value>::time);
  if (next == keys.begin()) return numbersOf(keys.empty() ? otherwise : next->value);
  const CurveKey<Value>& last = *std::prev(next);
  if (next == keys.end()) return numbersOf(last.value);
  return glm::mix(numbersOf(last.value), numbersOf(next->value),
                  (time - last.time) / (next->time - last.time));
}

void appendCurves(const Emitter& emitter, std::uint32_t steps, std::vector<glm::uvec4>& details) {
  CurveStep row{};
  for (std::uint32_t step = 0; step <= steps; ++step) {
    const auto [color, size] = curvesAt(emitter, static_cast<float>(step) / static_cast<float>(steps));
    row = {row.lastColor, row.lastSize, color, size};
    if (step > 0) appendRows(details, row);
  }
}

void appendFrame(ImageId image, Sampling sampling, const Atlas& atlas, std::vector<glm::uvec4>& details) {
  const auto pair = [](glm::vec<2, std::uint16_t> texels) { return std::array{texels.x, texels.y}; };
  const AtlasPiece& piece = atlas.image(image);
  if (sampling == Sampling::Filtered) atlas.filter(piece.first);
  appendRows(details, FrameRecord{piece.first, pair(piece.origin), pair(piece.imageSize)});
}

}  // namespace

std::pair<Color, float> curvesAt(const Emitter& emitter, float lived) {
  const glm::vec<4, std::uint8_t> color = valueAt(emitter.colorOverLife, lived, kWhite) + 0.5f;
  return {{color.r, color.g, color.b, color.a}, valueAt(emitter.sizeOverLife, lived, 1.0f)};
}

std::uint8_t describeAppearance(const EmitterState& state, const Atlas& atlas, PointGroup& group,
                                std::vector<glm::uvec4>& details) {
  const Emitter& emitter = state.settings();
  const bool curves = !emitter.colorOverLife.empty() || !emitter.sizeOverLife.empty();
  const ParticleAppearance appearance{
      .now = state.now(),
      .leastLife = state.lifetimes().least,
      .lifeSpan = state.lifetimes().span,
      .facing = static_cast<std::uint32_t>(emitter.facing),
      .leastSize = emitter.size.low,
      .sizeSpan = emitter.size.high - emitter.size.low,
      .stretch = emitter.stretch,
      .softness = emitter.facing == Facing::Ground ? 0 : emitter.softness,
      .leastAngle = emitter.angle.low,
      .angleSpan = emitter.angle.high - emitter.angle.low,
      .leastSpin = emitter.spin.low,
      .spinSpan = emitter.spin.high - emitter.spin.low,
      .curveSteps = curves ? kCurveSteps : 1,
      .frames = std::max(static_cast<std::uint32_t>(emitter.frames.size()), 1U),
      .frameRate = emitter.frameRate,
      .randomFrame = emitter.randomFrame ? 1U : 0U,
      .splashSeconds = emitter.splash ? emitter.splash->seconds : 0,
      .splashSize = emitter.splash ? emitter.splash->size : 0,
      .hasSplashImage = emitter.splash && emitter.splash->image ? 1U : 0U,
      .bounces = emitter.collide == Collide::Bounce ? 1U : 0U,
      .ground = state.ground()};
  group.detailsAt = static_cast<std::uint32_t>(details.size());
  appendRows(details, appearance);
  appendCurves(emitter, appearance.curveSteps, details);
  for (const ImageId frame : emitter.frames) appendFrame(frame, emitter.sampling, atlas, details);
  if (emitter.frames.empty()) appendFrame(ImageId::White, emitter.sampling, atlas, details);
  if (appearance.hasSplashImage != 0) appendFrame(*emitter.splash->image, emitter.sampling, atlas, details);

  const std::uint8_t lit = describeLight(emitter, group);
  if (emitter.blend == Blend::Add) group.flags |= PointGroup::kAdditive;
  if (emitter.sampling == Sampling::Filtered) group.flags |= PointGroup::kFiltered;
  return PointNeeds::kParticles | lit | (appearance.softness > 0 ? PointNeeds::kSoft : 0);
}

}  // namespace relief::render
