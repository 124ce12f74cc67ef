// What one frame does to the shadow maps, as plain data. A frame in which nothing moved has no steps.
#pragma once

#include <functional>
#include <glm/mat4x4.hpp>
#include <vector>

#include "plan/body_list.hpp"
#include "plan/light/art_caster.hpp"
#include "plan/light/cascade_fit.hpp"

namespace relief::render {

enum class ShadowMaps : std::uint8_t {
  Still,   // a layer for each cascade, with the kept casters
  Live,    // a copy of those with the submitted casters added, used while there are any
  Lights,  // six layers for each light
};

struct ShadowStep {
  enum class Kind : std::uint8_t { Clear, CopyStill, Draw };
  Kind kind;
  ShadowMaps maps;
  int layer;
  PixelRect texels;  // from the bottom left

  glm::mat4 clipFromRecords{1.0f};
  std::size_t firstQuad = 0, quadCount = 0;
  std::size_t firstBatch = 0, batchCount = 0;
  std::size_t firstCloud = 0, cloudCount = 0;
};

struct CloudCaster {
  glm::mat4 clipFromSplats;
  std::uint32_t firstRecord, count;
};

// Takes the wanted side of shadow maps and their number, and returns the side that they can have.
using FittingSide = std::function<int(int, int)>;

struct ShadowPlan {
  SunFit fit;
  bool usesLive = false;
  int lightResolution = 0, lightLayers = 0;

  std::vector<ShadowStep> steps;
  std::vector<CasterQuad> quads;
  std::vector<BodyRecord> bodyRecords;
  std::vector<BodyBatch> batches;
  std::vector<CloudCaster> clouds;
};

}  // namespace relief::render
