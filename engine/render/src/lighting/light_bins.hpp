// Finds the lights in view and files each under the squares of the picture that it can reach, so that a pixel
// pays only for those.
#pragma once

#include <vector>

#include "scene/scene_data.hpp"

namespace relief::render {

struct LightRecord {
  glm::vec3 position;  // It is relative to the view origin.
  float inverseRadius;
  glm::vec3 color;   // It is linear light, times the intensity.
  float firstLayer;  // Its fraction is half of the share of its shadow that has faded.
  glm::vec4 cone;  // Its dot product with (a direction from the light, 1) runs from 0 at the rim to 1 inside.
};

struct LightBin {
  std::uint32_t firstEntry = 0;
  std::uint16_t entries = 0;   // This counts the lights with no shadow.
  std::uint16_t shadowed = 0;  // It has a bit for each of the others, which are the first records.
};

class LightBins {
 public:
  // Chooses the lights. The first `shadowed()` of them are to have shadows.
  void choose(const SceneData& scene, const ViewConstants& view);
  [[nodiscard]] std::span<const Light* const> shadowed() const { return std::span(lights_).first(shadowed_); }

  // `layers` has the first layer of each shadowed light's maps.
  void fill(const ViewConstants& view, std::span<const int> layers);

  std::vector<LightRecord> records;
  std::vector<LightBin> bins;  // They go row by row, from the bottom.
  std::vector<std::uint32_t> entries;
  int binShift = 0, columns = 0;
  // These tell of the whole scene, so that a pan needs no other shader.
  bool any = false, anyShadowed = false, anySpots = false;

 private:
  template <class Visit>
  void forEachBin(const ViewConstants& view, const Light& light, Visit visit) const;

  std::vector<const Light*> lights_;
  std::size_t shadowed_ = 0;
  float lastShadowLost_ = 0;
  glm::mat3 pointFromPixel_{1.0f};
  bool warned_ = false;
};

}  // namespace relief::render
