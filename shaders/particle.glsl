// One particle, and how it looks now. It reads ParticleRecord of plan/motes/particle_pool.hpp and ParticleLook of
// plan/motes/mote_looks.hpp.
#include "motes.glsl"

uniform usamplerBuffer particles;

const uint kMomentShift = 8u;
const float kMomentsPerSecond = 15360.0;

// Those of scene/particle_random.hpp, and then the look's.
const uint kDrawLife = 0u;
const uint kDrawSpeed = 1u;
const uint kDrawLean = 2u;
const uint kDrawBearing = 3u;
const uint kDrawPlaceX = 4u;
const uint kDrawPlaceU = 7u;
const uint kDrawSize = 9u;
const uint kDrawAngle = 10u;
const uint kDrawSpin = 11u;
const uint kDrawFrame = 12u;
const uint kDrawAxis = 13u;

const uint kFacesVelocity = 1u;
const uint kFacesGround = 2u;

uint scrambled(uint bits) {
  bits = (bits ^ (bits >> 16)) * 0x7feb352du;
  bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
  return bits ^ (bits >> 16);
}

float randomShare(uint bits, uint draw) {
  return float(int(scrambled(bits + draw * 0x9e3779b9u) >> 8)) * (1.0 / 16777216.0);
}

// In moments. `look` is the first row of its emitter's.
uint lifeOf(uvec4 look, uint bits) {
  return look.y + uint(int(randomShare(bits, kDrawLife) * uintBitsToFloat(look.z)));
}

struct Particle {
  bool alive;
  uint bits;
  vec3 position;  // relative to the lens
  vec3 velocity;
  uint facing;
  float size, stretch, softness, angle;
  vec4 color;    // straight sRGB
  uvec4 frame;
};

Particle loadParticle(Group group, uint number) {
  uvec4 place = texelFetch(particles, 2 * int(number));
  uvec4 motion = texelFetch(particles, 2 * int(number) + 1);
  uvec4 look = moteRow(group.detailsAt);
  vec4 sizes = moteFloats(group.detailsAt + 1);
  vec4 angles = moteFloats(group.detailsAt + 2);
  uvec4 counts = moteRow(group.detailsAt + 3);

  // It is drawn as it was a part of a step ago.
  int lead = int(moteRow(1).w);
  int age = int(look.x - place.w);
  int life = int(lifeOf(look, motion.w));
  float seconds = float(age - lead) / kMomentsPerSecond;
  float lived = clamp(float(age - lead) / float(max(life, 1)), 0.0, 1.0);

  Particle particle;
  particle.alive = age >= lead && age < life;
  particle.bits = motion.w;
  particle.velocity = vec4(uintBitsToFloat(motion.xyz), 0.0) * group.rows;
  particle.position =
      vec4(uintBitsToFloat(place.xyz), 1.0) * group.rows - particle.velocity * (float(lead) / kMomentsPerSecond);
  particle.facing = look.w;
  particle.stretch = sizes.z;
  particle.softness = sizes.w;
  particle.angle = angles.x + angles.y * randomShare(motion.w, kDrawAngle) +
                   (angles.z + angles.w * randomShare(motion.w, kDrawSpin)) * seconds;

  float steps = float(int(counts.x));
  float whole = min(floor(lived * steps), steps - 1.0);
  uvec4 curves = moteRow(group.detailsAt + 4 + int(whole));
  float between = lived * steps - whole;
  particle.color = group.color * mix(unpackUnorm4x8(curves.x), unpackUnorm4x8(curves.z), between);
  particle.size = (sizes.x + sizes.y * randomShare(motion.w, kDrawSize)) *
                  mix(uintBitsToFloat(curves.y), uintBitsToFloat(curves.w), between);

  float frames = float(int(counts.y));
  float rate = uintBitsToFloat(counts.z);
  float start = counts.w != 0u ? floor(randomShare(motion.w, kDrawFrame) * frames) : 0.0;
  float played = rate > 0.0 ? seconds * rate : counts.w != 0u ? 0.0 : lived * frames;
  float index = clamp(floor(mod(start + played + 1e-4, frames + (rate > 0.0 ? 0.0 : 1.0))), 0.0, frames - 1.0);
  particle.frame = moteRow(group.detailsAt + 4 + int(counts.x) + int(index));
  return particle;
}
