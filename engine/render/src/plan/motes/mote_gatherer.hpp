// Finds the emitters and clouds in view, and what must be done to their motes before they are drawn.
#pragma once

#include "plan/gather.hpp"

namespace relief::render {

class MoteGatherer {
 public:
  // After the sprites are gathered. It takes it that each plan was carried out.
  void gather(const SceneData& scene, Gathered& gathered, FramePlan& plan);
  // The renderer no longer holds what was planned.
  void forget() { identity_ = 0; }

 private:
  void gatherEmitters(const SceneData& scene, Gathered& gathered, FramePlan& plan);
  void gatherClouds(const SceneData& scene, Gathered& gathered, MotePlan& motes);

  std::uint64_t identity_ = 0;
  ParticleLedger ledger_;
  std::vector<std::uint32_t> seenEmitters_;
  glm::vec3 axis_{0.0f};
  // What the splats were last sorted for.
  glm::vec3 sortedAxis_{0.0f};
  std::uint64_t sortedRevision_ = 0;
};

}  // namespace relief::render
