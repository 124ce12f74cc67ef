// Finds the lights in view and files each under the squares of the picture that it can reach, so that a pixel
// pays only for those.
#pragma once

#include <vector>

#include "lighting/light_atlas.hpp"
#include "scene/scene_data.hpp"
#include "view/mirror.hpp"

namespace relief::render {

struct LightRecord {
  glm::vec3 position;  // It is relative to the view origin.
  float inverseRadius;
  glm::vec3 color;  // It is linear light, times the intensity.
  float scatter;
  glm::vec4 cone;  // Its dot product with (a direction from the light, 1) runs from 0 at the rim to 1 inside.
  float firstCell, mapCells;  // See LightPlace.
  float mapSide;              // This is 0 if it has no shadow.
  float lostShadow;           // This share of its shadow has faded.
};

// Its entries run from x: the lights with no shadow up to y, the others up to z, and then up to w those of
// both kinds that light the fog.
using LightBin = glm::uvec4;

// Returns LightRecord::cone.
[[nodiscard]] glm::vec4 coneOf(const std::optional<Spot>& spot);

class LightBins {
 public:
  // Chooses the lights that the view or its mirrors see. The first `shadowed()` of them are to have shadows.
  void choose(const SceneData& scene, const ViewConstants& view, std::span<const Mirror> mirrors = {});
  [[nodiscard]] std::span<const Light* const> shadowed() const { return std::span(lights_).first(shadowed_); }

  // `places` are those of the shadowed lights in an atlas with pages of that side.
  void fill(const ViewConstants& view, std::span<const LightPlace> places, int pageSide);

  std::vector<LightRecord> records;
  std::vector<LightBin> bins;          // They go row by row, from the bottom.
  std::vector<std::uint32_t> entries;  // They fill whole rows of a table.
  int binShift = 0, columns = 0;
  // These tell of the whole scene, so that a pan needs no other shader.
  bool any = false, anyShadowed = false, anySpots = false, anyScatter = false;

 private:
  struct Found {
    int bin, run;
    std::uint32_t light;
  };

  template <class Visit>
  void forEachBin(const ViewConstants& view, const Light& light, Visit visit) const;

  std::vector<const Light*> lights_;
  std::vector<Found> found_;
  std::size_t shadowed_ = 0;
  float lastShadowLost_ = 0;
  glm::mat3 pointFromPixel_{1.0f};
  bool warned_ = false;
};

}  // namespace relief::render
