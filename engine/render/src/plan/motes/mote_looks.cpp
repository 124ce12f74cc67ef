#include "plan/motes/mote_looks.hpp"

#include <bit>
#include <glm/matrix.hpp>

namespace relief::render {
namespace {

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
  const auto sampleAt = [&](std::uint32_t step) {
    const float time = static_cast<float>(step) / static_cast<float>(steps);
    const glm::uvec4 color = valueAt(emitter.colorOverLife, time, kWhite) + 0.5f;
    return glm::uvec2(color.r | (color.g << 8U) | (color.b << 16U) | (color.a << 24U),
                      std::bit_cast<std::uint32_t>(valueAt(emitter.sizeOverLife, time, 1.0f)));
  };
  glm::uvec2 before = sampleAt(0);
  for (std::uint32_t step = 1; step <= steps; ++step) {
    const glm::uvec2 after = sampleAt(step);
    details.emplace_back(std::exchange(before, after), after);
  }
}

void appendFrame(ImageId image, const Atlas& atlas, std::vector<glm::uvec4>& details) {
  const auto pair = [](glm::uvec2 texels) { return texels.x | (texels.y << 16U); };
  const AtlasPiece& piece = atlas.image(image);
  details.emplace_back(static_cast<std::uint32_t>(image), pair(piece.origin), pair(piece.imageSize), 0);
}

// Of an emitter or a cloud.
template <class Thing>
std::uint8_t describeLight(const Thing& thing, MoteGroup& group) {
  const bool unlit = thing.lighting == Lighting::Unlit;
  group.color = thing.color;
  group.flags = (unlit && thing.receivesShadows ? kDimmed : static_cast<std::uint8_t>(thing.lighting)) |
                (thing.receivesShadows ? kReceivesShadows : 0);
  return !unlit || thing.receivesShadows ? MoteNeeds::kLit : 0;
}

}  // namespace

std::uint8_t describeLook(const EmitterState& state, const SceneData& scene, MoteGroup& group,
                          std::vector<glm::uvec4>& details) {
  const Emitter& emitter = state.settings();
  const bool curves = !emitter.colorOverLife.empty() || !emitter.sizeOverLife.empty();
  const ParticleLook look{.now = state.now(),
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
                          .randomFrame = emitter.randomFrame ? 1U : 0U};
  group.detailsAt = static_cast<std::uint32_t>(details.size());
  appendRows(details, std::span(&look, 1));
  appendCurves(emitter, look.curveSteps, details);
  for (const ImageId frame : emitter.frames) appendFrame(frame, scene.atlas, details);
  if (emitter.frames.empty()) appendFrame(ImageId::White, scene.atlas, details);

  const std::uint8_t lit = describeLight(emitter, group);
  if (emitter.blend == Blend::Add) group.flags |= MoteGroup::kAdditive;
  if (emitter.sampling == Sampling::Filtered) group.flags |= MoteGroup::kFiltered;
  return MoteNeeds::kParticles | lit | (look.softness > 0 ? MoteNeeds::kSoft : 0);
}

std::uint8_t describeLook(const Cloud& cloud, const SceneData& scene, MoteGroup& group,
                          std::vector<glm::uvec4>& details) {
  constexpr double kThickness = 0.02;  // of the bulk
  const StoredSplats& set = scene.clouds.setOf(cloud);
  CloudLook look{set.firstRecord, set.firstShRow, static_cast<std::uint32_t>(set.shDegree),
                 set.antialiased ? 1U : 0U};
  // The inverse but for its size, which a cloud that is squashed flat has too.
  const glm::dmat3 turn(cloud.worldFromRecords);
  const double size = std::max({glm::length(turn[0]), glm::length(turn[1]), glm::length(turn[2]), 1e-30});
  const double scale = (glm::determinant(turn) < 0 ? -1 : 1) / (size * size);
  for (int i = 0; i < 3; ++i)
    look.rows.at(i) = {glm::cross(turn[(i + 1) % 3], turn[(i + 2) % 3]) * scale,
                       kThickness * cloud.bulk.longestSide()};
  group.detailsAt = static_cast<std::uint32_t>(details.size());
  appendRows(details, std::span<const CloudLook>(&look, 1));
  return MoteNeeds::kSplats | describeLight(cloud.settings, group) |
         (set.shDegree > 0 ? MoteNeeds::kHarmonics : 0);
}

bool isSeenThrough(const Emitter& emitter, const MeshLibrary& library) {
  return emitter.blend == Blend::Add || emitter.color.a < 255 ||
         library.material(emitter.mesh->material).alpha == AlphaMode::Blend ||
         std::ranges::any_of(
             emitter.colorOverLife, [](const CurveKey<Color>& key) { return key.value.a < 255; });
}

}  // namespace relief::render
