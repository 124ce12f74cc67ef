// Gives birth to a particle or carries it over from the last frame, and takes it through the steps that it lacks.
// drawables/particles/particle_pool.cpp does the same sums in the same order, and has the reasons.
//
// The arguments are the number of particles, from and down to how many steps ago this goes, and whether it is the
// first dispatch.
#include "common/compute.glsl"
#include "drawables/particles/particle.glsl"

layout(std430, binding = 0) readonly buffer Earlier { uvec4 earlier[]; };
layout(std430, binding = 1) buffer Current { uvec4 current[]; };
layout(std430, binding = 2) readonly buffer Jobs { uvec4 jobs[]; };

uvec4 jobRow(int row) { return jobs[row]; }
uvec4 earlierRow(int row) { return earlier[row]; }
uvec4 currentRow(int row) { return current[row]; }
READ_ParticleMotion(loadMotion, jobRow)
READ_BirthRecord(loadBirth, jobRow)
READ_EddyWave(loadWave, jobRow)
READ_ParticleRecord(loadEarlier, earlierRow)
READ_ParticleRecord(loadCurrent, currentRow)

const float kHalfStep = 0.5 / 60.0;

precise vec3 position = vec3(0.0);
precise vec3 velocity = vec3(0.0);
uint born = 0u;
uint bits = 0u;

float sineOf(float turns) {
  precise float part = turns - floor(turns + 0.5);
  precise float x = max(min(part, 0.5 - part), -0.5 - part);
  precise float square = x * x;
  precise float sine =
      x * (6.2831853 + square * (-41.341702 + square * (81.605249 + square * (-76.705860 + square * 42.058694))));
  return sine;
}

vec3 leaning(float cap, float bearing) {
  precise float sine = sqrt(max(cap * (2.0 - cap), 0.0));
  precise vec3 way = vec3(sine * sineOf(bearing + 0.25), sine * sineOf(bearing), 1.0 - cap);
  return way;
}

vec3 turned(vec3 v, vec4 q) {
  precise vec3 twice = (q.yzx * v.zxy - q.zxy * v.yzx) * 2.0;
  precise vec3 result = (v + twice * q.w) + (q.yzx * twice.zxy - q.zxy * twice.yzx);
  return result;
}

// Returns the record that has the particle of this number.
BirthRecord birthOf(ParticleMotion motion, uint number) {
  int first = int(motion.birthsAt);
  int low = 0;
  for (int end = int(motion.birthCount); end - low > 1;) {
    int middle = (low + end) >> 1;
    bool later = int(number - loadBirth(first + middle * kBirthRecordRows).firstNumber) >= 0;
    low = later ? middle : low;
    end = later ? end : middle;
  }
  return loadBirth(first + low * kBirthRecordRows);
}

void giveBirth(ParticleMotion motion, uint number) {
  BirthRecord birth = birthOf(motion, number);
  vec3 box = motion.shape == kBoxShape ? motion.box : vec3(0.0);
  float ball = motion.shape == kSphereShape ? motion.radius : 0.0;
  float disc = motion.shape == kConeShape ? motion.radius : 0.0;

  bits = scrambled(scrambled(number) ^ motion.seed);
  float lean = randomShare(bits, kDrawLean);
  float bearing = randomShare(bits, kDrawBearing);
  vec3 inCube =
      vec3(randomShare(bits, kDrawPlaceX), randomShare(bits, kDrawPlaceX + 1u), randomShare(bits, kDrawPlaceX + 2u));
  vec3 onSphere = leaning(2.0 * randomShare(bits, kDrawPlaceU), randomShare(bits, kDrawPlaceU + 1u));
  precise float cap = lean * motion.cap;
  vec3 own = leaning(cap, bearing);
  precise vec3 way =
      motion.launchesOutwards != 0u ? onSphere : (motion.side * own.x + motion.otherSide * own.y) + motion.axis * own.z;
  precise vec3 place = (box * (inCube - 0.5) + onSphere * (ball * max(inCube.x, max(inCube.y, inCube.z)))) +
                       (motion.side * sineOf(bearing + 0.25) + motion.otherSide * sineOf(bearing)) * (disc * sqrt(lean));
  precise vec3 launch = way * (motion.leastSpeed + motion.speedSpan * randomShare(bits, kDrawSpeed));

  int ofRate = int(number - birth.firstNumber - birth.burst);
  precise float time = (birth.firstMoment + float(ofRate) * birth.momentsApart) + 0.5;
  int moment = int(min(ofRate < 0 ? 0.0 : time, 256.0));
  position = (birth.from + (birth.to - birth.from) * (float(moment) * (1.0 / 256.0))) + turned(place, birth.rotation);
  velocity = turned(launch, birth.rotation) + motion.wind;
  born = birth.startMoment + uint(moment);
}

// `row` is the motion's first.
void takeSteps(ParticleMotion motion, int row, uint from, uint downTo) {
  EddyWave waves[kEddyWaves];
  for (int i = 0; i < kEddyWaves; ++i) waves[i] = loadWave(row + kWavesRow + i * kEddyWaveRows);

  for (uint ago = from; ago > downTo; --ago) {
    uint now = motion.step - ago + 1u;
    float share = float(min(int((now << kMomentShift) - born), 256)) * (1.0 / 256.0);
    precise vec3 push = motion.pull - velocity * motion.drag;
    for (int i = 0; i < kEddyWaves && motion.eddies != 0u; ++i) {
      precise vec3 parts = position * waves[i].wavesPerUnit;
      float phase = float((now * waves[i].pace + waves[i].start) & 0xffffu) * (1.0 / 65536.0);
      precise float turns = ((parts.x + parts.y) + parts.z) + phase;
      precise float part = (turns - floor(turns)) - 0.5;
      push += waves[i].push * (part * (8.0 - 16.0 * abs(part)));
    }
    precise vec3 after = velocity + push * (motion.gain * share);
    position += (velocity + after) * (kHalfStep * share);
    bool lands = position.z < motion.ground;
    position.z = lands ? motion.ground : position.z;
    velocity = lands ? vec3(after.xy * motion.grip, abs(velocity.z) * motion.bounce) : after;
  }
}

void main() {
  uint number = threadNumber();
  if (number >= arguments.x) return;
  int group = groupOf(kParticleKind, number);
  ParticleMotion motion = loadMotion(group * kParticleMotionRows);
  if (motion.collides != 0u) return;
  uint index = number - loadGroup(group).first;
  int row = int(number) * kParticleRecordRows;

  if (arguments.w != 0u && index >= motion.kept) {
    giveBirth(motion, motion.firstNumber + index);
  } else {
    ParticleRecord old =
        arguments.w != 0u ? loadEarlier(int(motion.oldFirst + index) * kParticleRecordRows) : loadCurrent(row);
    position = old.position;
    velocity = old.velocity;
    born = old.born;
    bits = old.bits;
  }
  uint lacking = index < motion.kept ? motion.behind : ((motion.step << kMomentShift) - born + 255u) >> kMomentShift;
  takeSteps(motion, group * kParticleMotionRows, min(lacking, arguments.y), arguments.z);
  current[row] = uvec4(floatBitsToUint(position), born);
  current[row + 1] = uvec4(floatBitsToUint(velocity), bits);
}
