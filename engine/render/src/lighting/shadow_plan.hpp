// What one frame does to the shadow maps, as plain data. A frame in which nothing moved has no steps.
#pragma once

#include <functional>
#include <glm/mat4x4.hpp>
#include <vector>

#include "lighting/cascade_fit.hpp"
#include "lighting/caster_query.hpp"
#include "lighting/caster_survey.hpp"
#include "order/draw_batch.hpp"
#include "scene/effect_traits.hpp"

namespace relief::render {

enum class ShadowMaps : std::uint8_t {
  Still,   // These have a layer for each cascade, with the kept casters.
  Live,    // These are a copy of those with the submitted casters added, and are used while there are any.
  Lights,  // These are the pages of lighting/light_atlas.hpp. A step's texels are a whole map.
  Next,    // These are the still maps of a direction that the sun is coming to. See sun_follower.hpp.
};

struct ShadowStep {
  enum class Kind : std::uint8_t { Clear, CopyStill, Draw };

  Kind kind;
  ShadowMaps maps;
  int layer;
  PixelRect texels;  // It counts from the bottom left.
  glm::mat4 clipFromRecords{1.0f};
  std::size_t firstBatch = 0, endBatch = 0;
  glm::vec3 origin{0.0f};  // The records count from here.
};

// What the driver allows and prefers.
struct ShadowLimits {
  // It takes the wanted side of shadow maps and their number, and returns the side that they can have.
  std::function<int(int, int)> fittingSide;
  bool mergesCopies = false;  // See gpu::Caps.
  bool holdsSun = false;      // The maps may lag a sun that moves.
};

struct ShadowPlan {
  SunFit fit;
  bool usesLive = false, usesNext = false, servesMirrors = false;
  bool takesNext = false;  // Before the steps, the next maps become the still ones.
  int lightResolution = 0, lightLayers = 0;
  std::vector<ShadowStep> steps;  // Those of one layer follow each other.
  std::vector<DrawBatch> batches;
};

// Asks the drawables for the casters of a step.
class CasterCollector {
 public:
  CasterCollector(const DrawableList& drawables, const EffectTraitTable& effects)
      : drawables_(drawables), effects_(effects) {}

  // Adds the step to the plan with its batches, unless it would draw nothing.
  void addDraw(const CasterSurvey& survey, CasterQuery query, ShadowStep step, ShadowPlan& plan);
  // A query takes each caster as so many units larger than it is.
  [[nodiscard]] double margin() const { return effects_.longestReach(); }
  // Adds a box round each caster that the query wants. It returns false if a drawable would not tell.
  [[nodiscard]] bool addBounds(const CasterSurvey& survey, CasterQuery query, std::vector<Bounds>& bounds);

 private:
  void collect(const CasterSurvey& survey, CasterQuery& query);

  const DrawableList& drawables_;
  const EffectTraitTable& effects_;
  std::vector<DrawBatch> batches_;
};

}  // namespace relief::render
