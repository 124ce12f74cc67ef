// Gives birth to a particle or carries it over from the last frame, and takes it through the steps that it lacks.
// plan/motes/particle_pool.cpp does the same sums in the same order, and has the reasons.
//
// arguments: how many there are; from and down to how many steps ago it goes; and whether this is the first dispatch.
#include "compute.glsl"
#include "particle.glsl"

layout(std430, binding = 0) readonly buffer Earlier { uvec4 earlier[]; };
layout(std430, binding = 1) buffer Current { uvec4 current[]; };
layout(std430, binding = 2) readonly buffer Jobs { uvec4 jobs[]; };

const int kMotionRows = 22;
const int kEddyWaves = 6;
const uint kBoxShape = 1u;
const uint kSphereShape = 2u;
const uint kConeShape = 3u;
const float kHalfStep = 0.5 / 60.0;

int at = 0;  // of its ParticleMotion
precise vec3 position = vec3(0.0);
precise vec3 velocity = vec3(0.0);
uint born = 0u;
uint bits = 0u;

vec4 floats(int row) { return uintBitsToFloat(jobs[row]); }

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

// The row of the BirthRecord that has the particle of this number.
int birthOf(uint number) {
  int first = int(jobs[at + 9].x);
  int low = 0;
  for (int end = int(jobs[at + 9].y); end - low > 1;) {
    int middle = (low + end) >> 1;
    bool later = int(number - jobs[first + 4 * middle].x) >= 0;
    low = later ? middle : low;
    end = later ? end : middle;
  }
  return first + 4 * low;
}

void giveBirth(uint number) {
  int birth = birthOf(number);
  vec4 wind = floats(at + 2), axis = floats(at + 3), side = floats(at + 4), otherSide = floats(at + 5);
  uvec4 kind = jobs[at + 7];
  vec3 box = kind.x == kBoxShape ? floats(at + 6).xyz : vec3(0.0);
  float ball = kind.x == kSphereShape ? otherSide.w : 0.0;
  float disc = kind.x == kConeShape ? otherSide.w : 0.0;

  bits = scrambled(scrambled(number) ^ jobs[at + 6].w);
  float lean = randomShare(bits, kDrawLean);
  float bearing = randomShare(bits, kDrawBearing);
  vec3 inCube =
      vec3(randomShare(bits, kDrawPlaceX), randomShare(bits, kDrawPlaceX + 1u), randomShare(bits, kDrawPlaceX + 2u));
  vec3 onSphere = leaning(2.0 * randomShare(bits, kDrawPlaceU), randomShare(bits, kDrawPlaceU + 1u));
  precise float cap = lean * side.w;
  vec3 own = leaning(cap, bearing);
  precise vec3 way = kind.y != 0u ? onSphere : (side.xyz * own.x + otherSide.xyz * own.y) + axis.xyz * own.z;
  precise vec3 place = (box * (inCube - 0.5) + onSphere * (ball * max(inCube.x, max(inCube.y, inCube.z)))) +
                       (side.xyz * sineOf(bearing + 0.25) + otherSide.xyz * sineOf(bearing)) * (disc * sqrt(lean));
  precise vec3 launch = way * (wind.w + axis.w * randomShare(bits, kDrawSpeed));

  int ofRate = int(number - jobs[birth].x - jobs[birth].y);
  precise float time = (floats(birth).z + float(ofRate) * floats(birth).w) + 0.5;
  int moment = int(min(ofRate < 0 ? 0.0 : time, 256.0));
  vec3 from = floats(birth + 1).xyz;
  position = (from + (floats(birth + 2).xyz - from) * (float(moment) * (1.0 / 256.0))) +
             turned(place, floats(birth + 3));
  velocity = turned(launch, floats(birth + 3)) + wind.xyz;
  born = jobs[birth + 1].w + uint(moment);
}

void takeSteps(uint from, uint downTo) {
  vec4 pull = floats(at), contact = floats(at + 1);
  uvec4 kind = jobs[at + 7];
  uvec4 waves[2 * kEddyWaves];
  for (int i = 0; i < 2 * kEddyWaves; ++i) waves[i] = jobs[at + 10 + i];

  for (uint ago = from; ago > downTo; --ago) {
    uint now = kind.w - ago + 1u;
    float share = float(min(int((now << kMomentShift) - born), 256)) * (1.0 / 256.0);
    precise vec3 push = pull.xyz - velocity * pull.w;
    for (int i = 0; i < kEddyWaves && kind.z != 0u; ++i) {
      precise vec3 parts = position * uintBitsToFloat(waves[2 * i].xyz);
      float phase = float((now * waves[2 * i].w + waves[2 * i + 1].w) & 0xffffu) * (1.0 / 65536.0);
      precise float turns = ((parts.x + parts.y) + parts.z) + phase;
      precise float part = (turns - floor(turns)) - 0.5;
      push += uintBitsToFloat(waves[2 * i + 1].xyz) * (part * (8.0 - 16.0 * abs(part)));
    }
    precise vec3 after = velocity + push * (contact.x * share);
    position += (velocity + after) * (kHalfStep * share);
    bool lands = position.z < contact.y;
    position.z = lands ? contact.y : position.z;
    velocity = lands ? vec3(after.xy * contact.w, abs(velocity.z) * contact.z) : after;
  }
}

void main() {
  uint number = threadNumber();
  if (number >= arguments.x) return;
  int group = groupOf(kParticleKind, number);
  at = group * kMotionRows;
  uint index = number - loadGroup(group).first;
  uvec4 job = jobs[at + 8];

  if (arguments.w != 0u && index >= job.x) {
    giveBirth(job.w + index);
  } else {
    uint old = 2u * (job.y + index);
    uvec4 place = arguments.w != 0u ? earlier[old] : current[2u * number];
    uvec4 motion = arguments.w != 0u ? earlier[old + 1u] : current[2u * number + 1u];
    position = uintBitsToFloat(place.xyz);
    velocity = uintBitsToFloat(motion.xyz);
    born = place.w;
    bits = motion.w;
  }
  uint lacking = index < job.x ? job.z : ((jobs[at + 7].w << kMomentShift) - born + 255u) >> kMomentShift;
  takeSteps(min(lacking, arguments.y), arguments.z);
  current[2u * number] = uvec4(floatBitsToUint(position), born);
  current[2u * number + 1u] = uvec4(floatBitsToUint(velocity), bits);
}
