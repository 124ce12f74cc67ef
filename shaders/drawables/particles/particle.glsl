// One particle, and how it looks now. See drawables/particles/particle_pool.hpp and particle_appearance.hpp.
#include "drawables/points/points.glsl"
#include "generated/particles.glsl"

SHARED_TABLE(table11, uvec4, particleRows)
READ_ParticleRecord(loadParticleRecord, particleRows)
READ_ParticleAppearance(loadParticleAppearance, pointRows)
READ_CurveStep(loadCurveStep, pointRows)
READ_FrameRecord(loadFrameRecord, pointRows)

ParticleRecord particleRecordOf(uint number) { return loadParticleRecord(int(number) * kParticleRecordRows); }

// These two give the numbers that drawables/particles/particle_random.hpp does.
uint scrambled(uint bits) {
  bits = (bits ^ (bits >> 16)) * 0x7feb352du;
  bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
  return bits ^ (bits >> 16);
}

float randomShare(uint bits, uint draw) {
  return float(int(scrambled(bits + draw * 0x9e3779b9u) >> 8)) * (1.0 / 16777216.0);
}

// The result counts moments.
uint lifeOf(ParticleAppearance appearance, uint bits) {
  return appearance.leastLife + uint(int(randomShare(bits, kDrawLife) * appearance.lifeSpan));
}

struct Particle {
  bool alive;
  uint bits;
  vec3 position;  // It is relative to the view origin.
  vec3 velocity;
  uint facing;
  float size, stretch, softness, angle;
  vec4 color;  // It is sRGB, and is not premultiplied.
  FrameRecord frame;
};

// `lived` is the share of its life that is past.
int frameNumberOf(ParticleAppearance appearance, uint bits, float seconds, float lived) {
  float frames = float(int(appearance.frames));
  float rate = appearance.frameRate;
  bool isRandom = appearance.randomFrame != 0u;
  float start = isRandom ? floor(randomShare(bits, kDrawFrame) * frames) : 0.0;
  float played = rate > 0.0 ? seconds * rate : isRandom ? 0.0 : lived * frames;
  return int(clamp(floor(mod(start + played + 1e-4, frames + (rate > 0.0 ? 0.0 : 1.0))), 0.0, frames - 1.0));
}

// Makes a splash of a particle that has died by collision. `since` is the seconds from then.
void splash(inout Particle particle, ParticleAppearance appearance, float since, int frameRow) {
  float share = since / max(appearance.splashSeconds, 1e-9);
  particle.alive = particle.alive && share < 1.0;
  particle.facing = kFacesViewer;
  particle.angle = particle.softness = 0.0;
  particle.color.a *= 1.0 - share * share;
  if (appearance.hasSplashImage != 0u) {
    particle.frame = loadFrameRecord(frameRow);
    particle.size = appearance.splashSize * (0.4 + 0.6 * sqrt(share));
    vec2 image = vec2(ivec2(particle.frame.imageSize));
    particle.position += screenAxes()[1] * (0.5 * particle.size * image.y / max(image.x, image.y));
  } else {
    float bearing = 6.2831853 * randomShare(particle.bits, kDrawAngle);
    particle.size = 0.25 * appearance.splashSize;
    particle.position += vec3(vec2(cos(bearing), sin(bearing)) * share, 0.15 + 3.0 * share * (1.0 - share)) * appearance.splashSize;
  }
}

Particle loadParticle(PointGroup group, uint number) {
  ParticleRecord record = particleRecordOf(number);
  ParticleAppearance appearance = loadParticleAppearance(int(group.detailsAt));

  // It is drawn as it was a part of a step ago.
  int lead = int(pointHeader().leadMoments);
  int age = int(appearance.now - record.born);
  int life = int(lifeOf(appearance, record.bits));
  float seconds = float(age - lead) / kMomentsPerSecond;
  float lived = clamp(float(age - lead) / float(max(life, 1)), 0.0, 1.0);

  Particle particle;
  particle.alive = age >= lead && age < life;
  particle.bits = record.bits;
  particle.velocity = vec4(record.velocity, 0.0) * rowsOf(group);
  // See markBounce() in drawables/particles/particle_collision.cpp. The bit is read as an integer, since a GPU may flush
  // the float to zero.
  bool hasBounced = (particleRows(int(number) * kParticleRecordRows + 1).y & appearance.bounces) != 0u;
  vec3 back = record.velocity * (hasBounced ? 0.0 : float(lead) / kMomentsPerSecond);
  back.z = min(back.z, max(record.position.z - appearance.ground, 0.0));
  particle.position = vec4(record.position - back, 1.0) * rowsOf(group);
  particle.facing = appearance.facing;
  particle.stretch = appearance.stretch;
  particle.softness = appearance.softness;
  particle.angle = appearance.leastAngle + appearance.angleSpan * randomShare(record.bits, kDrawAngle) +
                   (appearance.leastSpin + appearance.spinSpan * randomShare(record.bits, kDrawSpin)) * seconds;

  int curveRow = int(group.detailsAt) + kParticleAppearanceRows;
  float steps = float(int(appearance.curveSteps));
  float whole = min(floor(lived * steps), steps - 1.0);
  CurveStep curve = loadCurveStep(curveRow + int(whole) * kCurveStepRows);
  float between = lived * steps - whole;
  particle.color = group.color * mix(curve.firstColor, curve.lastColor, between);
  particle.size = (appearance.leastSize + appearance.sizeSpan * randomShare(record.bits, kDrawSize)) *
                  mix(curve.firstSize, curve.lastSize, between);
  int frameRow = curveRow + int(appearance.curveSteps) * kCurveStepRows;
  particle.frame = loadFrameRecord(frameRow + frameNumberOf(appearance, record.bits, seconds, lived) * kFrameRecordRows);
  if (record.velocity.z == kStoppedMark) {
    splash(particle, appearance, max(seconds - record.velocity.x / kStoppedScale, 0.0),
           frameRow + int(appearance.frames) * kFrameRecordRows);
  }
  return particle;
}
