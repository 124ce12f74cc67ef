// Sends a scene's light along the links of its probe blocks, in three steps: onto the surfels, from surfel to
// surfel, and into the probes.
#pragma once

#include "bounce/probe_block.hpp"
#include "lighting/sky_light.hpp"

namespace relief::render {

class Relighter {
 public:
  explicit Relighter(Scenery& scenery) : scenery_(scenery) {}

  // Takes the scene's light as it is now, but for the lamps that do not reach `region`. It returns whether
  // that, or the scenery, has changed.
  bool look(const SceneData& scene, const Bounds& region);

  // Lights the surfels that links lead to. With `onlyNew` it skips those that have had any light before.
  void shine(Patch& patch, bool onlyNew);
  // Passes the light on once. It returns the largest change, as a share of the light that it changed.
  float spread(ProbeBlock& block) const;
  // Adds two rows for each of the block's probes: its light from +x, -x, +y and -y, then from +z and -z, and
  // its state.
  void gather(const ProbeBlock& block, const ProbeRays& rays, std::vector<glm::uvec4>& rows);

 private:
  struct Lamp {
    glm::dvec3 position;
    glm::vec3 color;
    glm::vec4 cone;
    float radius;
    bool shadows;
    friend bool operator==(const Lamp&, const Lamp&) = default;
  };

  [[nodiscard]] float sunShareOf(const Patch& patch, const Surfel& surfel);
  [[nodiscard]] float openShareOf(const Patch& patch, const Surfel& surfel);
  [[nodiscard]] glm::vec3 lampLightOn(const Patch& patch, const Surfel& surfel, const Lamp& lamp);

  Scenery& scenery_;
  SkyLight sky_;
  glm::vec3 toSun_{0}, sunColor_{0};
  bool sunCasts_ = false;
  float strength_ = 1;
  std::vector<Lamp> lamps_, nextLamps_, nearLamps_;
  std::vector<glm::vec3> skyOfRays_;
  std::uint32_t sceneryRevision_ = 0, sunRevision_ = 1, revision_ = 1;
};

}  // namespace relief::render
