// How each group's motes are drawn, as rows of the frame's table.
#pragma once

#include <cstring>

#include "plan/motes/mote_plan.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {

// A curve is sampled at this many equal steps.
inline constexpr std::uint32_t kCurveSteps = 64;

// Its twin is read in shaders/particle.glsl. A row follows for each step of its curves, with the colour and
// size at both ends, and then one for each frame, with its piece, where that lies in the image, and the
// image's size.
struct ParticleLook {
  std::uint32_t now, leastLife;
  float lifeSpan;
  std::uint32_t facing;
  float leastSize, sizeSpan, stretch, softness;
  float leastAngle, angleSpan, leastSpin, spinSpan;
  std::uint32_t curveSteps, frames;
  float frameRate;
  std::uint32_t randomFrame;
};

// Its twin is read in shaders/splat.glsl.
struct CloudLook {
  std::uint32_t firstRecord, firstShRow, shDegree, antialiased;
  // From a direction in the world to one among the records. In w: how far its surface is taken to be thick.
  std::array<glm::vec4, 3> rows;
};

template <class Record>
void appendRows(std::vector<glm::uvec4>& rows, std::span<const Record> records) {
  static_assert(sizeof(Record) % sizeof(glm::uvec4) == 0);
  if (records.empty()) return;
  const std::size_t end = rows.size();
  rows.resize(end + (records.size_bytes() / sizeof(glm::uvec4)));
  std::memcpy(static_cast<void*>(&rows[end]), records.data(), records.size_bytes());
}

// Each adds its rows to `details`, and gives the group its flags and colour. They return its MoteNeeds.
std::uint8_t describeLook(const EmitterState& state, const SceneData& scene, MoteGroup& group,
                          std::vector<glm::uvec4>& details);
std::uint8_t describeLook(const Cloud& cloud, const SceneData& scene, MoteGroup& group,
                          std::vector<glm::uvec4>& details);

// Of an emitter of meshes.
[[nodiscard]] bool isSeenThrough(const Emitter& emitter, const MeshLibrary& library);

}  // namespace relief::render
