#include "drawables/particles/particle_layouts.hpp"

#include "drawables/particles/emitter_state.hpp"
#include "drawables/particles/particle_appearance.hpp"
#include "drawables/particles/particle_collision.hpp"
#include "drawables/particles/particle_motion.hpp"
#include "drawables/particles/particle_pool.hpp"
#include "drawables/particles/particle_random.hpp"

namespace relief::render {

void addParticleLayouts(Glsl& glsl) {
  for (const auto& [name, draw] : {std::pair{"kDrawLife", Draw::Life},
                                   {"kDrawSpeed", Draw::Speed},
                                   {"kDrawLean", Draw::Lean},
                                   {"kDrawBearing", Draw::Bearing},
                                   {"kDrawPlaceX", Draw::PlaceX},
                                   {"kDrawPlaceU", Draw::PlaceU},
                                   {"kDrawSize", Draw::Size},
                                   {"kDrawAngle", Draw::Angle},
                                   {"kDrawSpin", Draw::Spin},
                                   {"kDrawFrame", Draw::Frame},
                                   {"kDrawAxis", Draw::Axis}})
    glsl.constant(name, draw);
  glsl.constant("kFacesViewer", Facing::Viewer);
  glsl.constant("kFacesVelocity", Facing::Velocity);
  glsl.constant("kFacesGround", Facing::Ground);
  glsl.constant("kBoxShape", EmitterShape::Box);
  glsl.constant("kSphereShape", EmitterShape::Sphere);
  glsl.constant("kConeShape", EmitterShape::Cone);
  glsl.constant("kWavesRow", int{offsetof(ParticleMotion, waves) / sizeof(glm::uvec4)});
  RELIEF_CONSTANT(glsl, kMomentShift);
  RELIEF_CONSTANT(glsl, kMomentsPerSecond);
  RELIEF_CONSTANT(glsl, kEddyWaves);
  RELIEF_CONSTANT(glsl, kStoppedMark);
  RELIEF_CONSTANT(glsl, kStoppedScale);
  RELIEF_RECORD(glsl, ParticleRecord, RELIEF_FIELD(position), RELIEF_FIELD(born), RELIEF_FIELD(velocity),
                RELIEF_FIELD(bits));
  RELIEF_RECORD(glsl, ParticleAppearance, RELIEF_FIELD(now), RELIEF_FIELD(leastLife), RELIEF_FIELD(lifeSpan),
                RELIEF_FIELD(facing), RELIEF_FIELD(leastSize), RELIEF_FIELD(sizeSpan), RELIEF_FIELD(stretch),
                RELIEF_FIELD(softness), RELIEF_FIELD(leastAngle), RELIEF_FIELD(angleSpan),
                RELIEF_FIELD(leastSpin), RELIEF_FIELD(spinSpan), RELIEF_FIELD(curveSteps),
                RELIEF_FIELD(frames), RELIEF_FIELD(frameRate), RELIEF_FIELD(randomFrame),
                RELIEF_FIELD(splashSeconds), RELIEF_FIELD(splashSize), RELIEF_FIELD(hasSplashImage),
                RELIEF_FIELD(bounces), RELIEF_FIELD(ground));
  RELIEF_RECORD(glsl, CurveStep, RELIEF_FIELD(firstColor), RELIEF_FIELD(firstSize), RELIEF_FIELD(lastColor),
                RELIEF_FIELD(lastSize));
  RELIEF_RECORD(glsl, FrameRecord, RELIEF_FIELD(piece), RELIEF_FIELD(origin), RELIEF_FIELD(imageSize));
  RELIEF_RECORD(glsl, EddyWave, RELIEF_FIELD(wavesPerUnit), RELIEF_FIELD(pace), RELIEF_FIELD(push),
                RELIEF_FIELD(start));
  RELIEF_RECORD(glsl, BirthRecord, RELIEF_FIELD(firstNumber), RELIEF_FIELD(burst), RELIEF_FIELD(firstMoment),
                RELIEF_FIELD(momentsApart), RELIEF_FIELD(from), RELIEF_FIELD(startMoment), RELIEF_FIELD(to),
                RELIEF_FIELD(rotation));
  RELIEF_RECORD(glsl, ParticleMotion, RELIEF_FIELD(pull), RELIEF_FIELD(drag), RELIEF_FIELD(gain),
                RELIEF_FIELD(ground), RELIEF_FIELD(bounce), RELIEF_FIELD(grip), RELIEF_FIELD(wind),
                RELIEF_FIELD(leastSpeed), RELIEF_FIELD(axis), RELIEF_FIELD(speedSpan), RELIEF_FIELD(side),
                RELIEF_FIELD(cap), RELIEF_FIELD(otherSide), RELIEF_FIELD(radius), RELIEF_FIELD(box),
                RELIEF_FIELD(seed), RELIEF_FIELD(shape), RELIEF_FIELD(launchesOutwards), RELIEF_FIELD(eddies),
                RELIEF_FIELD(step), RELIEF_FIELD(kept), RELIEF_FIELD(oldFirst), RELIEF_FIELD(behind),
                RELIEF_FIELD(firstNumber), RELIEF_FIELD(birthsAt), RELIEF_FIELD(birthCount),
                RELIEF_FIELD(collides));
}

}  // namespace relief::render
