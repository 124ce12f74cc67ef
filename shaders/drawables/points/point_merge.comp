// Merges the sorted particles and splats by depth, and gives each its slot for a key. They go after the art.
// drawables/points/point_sorter.cpp comes to the same order.
#include "common/compute.glsl"
#include "drawables/points/point_places.glsl"

layout(std430, binding = 0) readonly buffer ParticleRun { uvec2 particleRun[]; };
layout(std430, binding = 1) readonly buffer SplatRun { uvec2 splatRun[]; };
layout(std430, binding = 2) writeonly buffer Merged { uvec2 merged[]; };

READ_PointGap(loadGapAt, pointRows)
READ_PointBox(loadBoxAt, pointRows)

PointGap loadGap(int index) { return loadGapAt(int(pointHeader().gapsAt) + index * kPointGapRows); }
uvec2 entryOf(bool isSplat, uint index) { return isSplat ? splatRun[index] : particleRun[index]; }

float nearnessOf(uint key, KeyRecord keys) {
  precise float nearness = float(int(key) - keys.atOrigin) * keys.unitsPerKey + keys.offset;
  return key == keys.dead ? 3e38 : nearness;
}

// Returns how many of the other run come before it. At a tie the particle is first.
uint othersBefore(bool isSplat, float nearness, uint end) {
  KeyRecord keys = keysOf(!isSplat);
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

// This is the search of gapOf() in drawables/points/point_gaps.hpp.
int gapAmong(int first, int last, float height, float card) {
  for (int end = last; first < end;) {
    int middle = (first + end) >> 1;
    bool past = loadGap(middle).height <= height;
    first = past ? middle + 1 : first;
    end = past ? end : middle;
  }
  float band = loadGap(first).height;
  for (int end = last; first < end;) {
    int middle = (first + end) >> 1;
    bool past = loadGap(middle).height == band && loadGap(middle).card <= card;
    first = past ? middle + 1 : first;
    end = past ? end : middle;
  }
  return first;
}

int gapOf(PointGroup group, vec3 place) {
  int first = int(group.firstGap);
  int gap = gapAmong(first, first + int(group.gapCount) - 1, weighed(group.heightWeights, place),
                     weighed(group.cardWeights, place));
  vec3 point = vec3(weighed(group.rows[0], place), weighed(group.rows[1], place), weighed(group.rows[2], place));
  for (int i = 0; i < int(pointHeader().boxes); ++i) {
    PointBox box = loadBoxAt(int(pointHeader().boxesAt) + i * kPointBoxRows);
    bool within = all(lessThan(box.low, point)) && all(lessThan(point, box.high));
    gap = within && int(box.gap) >= first ? min(gap, int(box.gap)) : gap;
  }
  return gap;
}

void main() {
  PointHeader header = pointHeader();
  if (threadNumber() >= header.sortedParticles + header.mergedSplats) return;
  bool isSplat = threadNumber() >= header.sortedParticles;
  uint index = threadNumber() - (isSplat ? header.sortedParticles : 0u);
  uvec2 entry = entryOf(isSplat, index);
  KeyRecord keys = keysOf(isSplat);

  uint number = entry.x & kPointNumberMask;
  PointGroup group = loadGroup(groupOf(entry.x >> kPointKindShift, number));
  int gap = gapOf(group, placeOfPoint(isSplat, group, number));
  // What is dead or out of view goes past the last slot.
  uint slot = group.gapCount == 0u || entry.y == keys.dead ? header.slots : loadGap(gap).slot;
  uint before =
      othersBefore(isSplat, nearnessOf(entry.y, keys), isSplat ? header.sortedParticles : header.mergedSplats);
  merged[header.artQuads + index + before] = uvec2(entry.x, slot);
}
