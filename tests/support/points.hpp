// Particles and splats for tests.
#pragma once

#include <relief/render/scene.hpp>

namespace relief::test {

// One square that stays where it is, from the start.
render::Emitter stillParticle(glm::vec3 position, Color color, float size = 1);

// One round splat, whose opacity is the colour's alpha.
render::CloudId addBall(render::Scene& scene, glm::vec3 position, Color color, float sigma = 1,
                        render::SplatCloud cloud = {});

// Of all sizes, turns and colours, within 1 of the origin.
render::SplatSet randomSplats(int count, int shDegree, float largest = 0.1f);

// With every force on, and spread over about 3 units round the origin.
render::Emitter busyFountain();

inline void runSteps(render::Scene& scene, int steps) { scene.advanceParticles(steps / 60.0); }

}  // namespace relief::test
