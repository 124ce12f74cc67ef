// Merges the sorted particles and splats by depth, and gives each its slot for a key. They go after the art.
// plan/motes/mote_sorter.cpp comes to the same order.
#include "compute.glsl"
#include "particle.glsl"
#include "splat.glsl"

layout(std430, binding = 0) readonly buffer ParticleRun { uvec2 particleRun[]; };
layout(std430, binding = 1) readonly buffer SplatRun { uvec2 splatRun[]; };
layout(std430, binding = 2) writeonly buffer Merged { uvec2 merged[]; };

uvec2 entryOf(bool isSplat, uint index) { return isSplat ? splatRun[index] : particleRun[index]; }

// `keys` is its run's KeyRecord.
float nearnessOf(uint key, uvec4 keys) {
  precise float nearness = float(int(key - keys.x)) * uintBitsToFloat(keys.z) + uintBitsToFloat(keys.w);
  return key == keys.y ? 3e38 : nearness;
}

// How many of the other run come before it. At a tie the particle is first.
uint othersBefore(bool isSplat, float nearness, uint end) {
  uvec4 keys = moteRow(isSplat ? 4 : 5);
  uint low = 0u;
  while (low < end) {
    uint middle = (low + end) >> 1;
    float other = nearnessOf(entryOf(!isSplat, middle).y, keys);
    bool before = other < nearness || (isSplat && other == nearness);
    low = before ? middle + 1u : low;
    end = before ? end : middle;
  }
  return low;
}

// The twin of gapOf in plan/motes/mote_gaps.hpp, on rows of the table.
int gapOf(int first, int last, float height, float card) {
  for (int end = last; first < end;) {
    int middle = (first + end) >> 1;
    bool past = moteFloats(middle).x <= height;
    first = past ? middle + 1 : first;
    end = past ? end : middle;
  }
  float band = moteFloats(first).x;
  for (int end = last; first < end;) {
    int middle = (first + end) >> 1;
    bool past = moteFloats(middle).x == band && moteFloats(middle).y <= card;
    first = past ? middle + 1 : first;
    end = past ? end : middle;
  }
  return first;
}

void main() {
  uint particleCount = moteRow(0).w;
  uvec4 counts = moteRow(1);
  if (threadNumber() >= particleCount + counts.x) return;
  bool isSplat = threadNumber() >= particleCount;
  uint index = threadNumber() - (isSplat ? particleCount : 0u);
  uvec2 entry = entryOf(isSplat, index);
  uvec4 keys = moteRow(isSplat ? 5 : 4);

  uint number = entry.x & kMoteNumberMask;
  Group group = loadGroup(groupOf(entry.x >> kMoteKindShift, number));
  vec3 place = isSplat ? centerOfSplat(moteRow(group.detailsAt).x + number - group.first) :
                         uintBitsToFloat(texelFetch(particles, 2 * int(number)).xyz);
  ivec2 gaps = ivec2(moteRow(group.at + 5).yz);
  int first = int(moteRow(0).z) + gaps.x;
  int gap = gapOf(first, first + gaps.y - 1, weighed(moteFloats(group.at + 6), place),
                  weighed(moteFloats(group.at + 7), place));
  vec3 point = vec3(weighed(group.rows[0], place), weighed(group.rows[1], place), weighed(group.rows[2], place));
  ivec2 boxes = ivec2(moteRow(6).xy);
  for (int row = boxes.x; row < boxes.x + 2 * boxes.y; row += 2) {
    int own = int(moteRow(0).z + moteRow(row).w);
    bool within = all(lessThan(moteFloats(row).xyz, point)) && all(lessThan(point, moteFloats(row + 1).xyz));
    gap = within && own >= first ? min(gap, own) : gap;
  }
  // What is dead or out of view goes past the last slot.
  uint slot = gaps.y == 0 || entry.y == keys.y ? counts.z : moteRow(gap).z;
  uint before = othersBefore(isSplat, nearnessOf(entry.y, keys), isSplat ? particleCount : counts.x);
  merged[counts.y + index + before] = uvec2(entry.x, slot);
}
