// How an emitter's particles are drawn, as rows of the frame's table of points.
#pragma once

#include "assets/atlas.hpp"
#include "drawables/points/point_plan.hpp"

namespace relief::render {

// A CurveStep follows for each step of its curves, and then a FrameRecord for each frame and for a splash's
// image.
struct ParticleAppearance {
  std::uint32_t now, leastLife;
  float lifeSpan;
  std::uint32_t facing;
  float leastSize, sizeSpan, stretch, softness;
  float leastAngle, angleSpan, leastSpin, spinSpan;
  std::uint32_t curveSteps, frames;
  float frameRate;
  std::uint32_t randomFrame;
  float splashSeconds, splashSize;
  std::uint32_t hasSplashImage, bounces;
  float ground;
  glm::vec3 unused{0};
};

// The colour and the size at both ends of one step of a life.
struct CurveStep {
  Color firstColor;
  float firstSize;
  Color lastColor;
  float lastSize;
};

struct FrameRecord {
  std::uint32_t piece;
  std::array<std::uint16_t, 2> origin;  // The piece lies here in the image.
  std::array<std::uint16_t, 2> imageSize;
  std::uint32_t unused = 0;
};

// Returns the colour and the size that the emitter's curves give when that share of a life is past.
[[nodiscard]] std::pair<Color, float> curvesAt(const Emitter& emitter, float lived);

// Adds the rows to `details`, and gives the group its flags and colour. It returns the group's PointNeeds.
std::uint8_t describeAppearance(const EmitterState& state, const Atlas& atlas, PointGroup& group,
                                std::vector<glm::uvec4>& details);

}  // namespace relief::render
