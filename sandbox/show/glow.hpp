// The light of lamps and pickups, and the sparks and dust of what happens.
#pragma once

#include <relief/render/scene.hpp>

#include "instant.hpp"

namespace relief::sandbox {

class Glow {
 public:
  explicit Glow(render::Scene& scene);

  // For what is new in this frame.
  void burst(render::Scene& scene, const Instant& now) const;
  static void submit(render::Scene& scene, const Instant& now, bool lightsFog);

 private:
  render::EmitterId sparks_, rubble_;
};

}  // namespace relief::sandbox
