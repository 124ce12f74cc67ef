// Moves each entry to its place. A thread finds how many before it in a round have its digit from a mask of them.
#include "drawables/points/radix.glsl"

const uint kMaskWords = kThreadsPerGroup / 32u;

shared uint places[kThreadsPerGroup];              // The group's next entry with each digit goes here.
shared uint masks[kMaskWords * kThreadsPerGroup];  // Each digit has a bit for each thread that holds it this round.

void findPlaces(uint thread) {
  uint total = 0u;
  uint earlier = 0u;
  for (uint group = 0u; group < arguments.w; ++group) {
    uint count = counts[group * kThreadsPerGroup + thread];
    total += count;
    earlier += group < groupNumber() ? count : 0u;
  }
  uint sum = total;
  for (uint reach = 1u; reach < kThreadsPerGroup; reach *= 2u) {
    places[thread] = sum;
    waitForGroup();
    if (thread >= reach) sum += places[thread - reach];
    waitForGroup();
  }
  places[thread] = sum - total + earlier;
}

void main() {
  uint thread = gl_LocalInvocationIndex;
  uint ownWord = thread / 32u;
  uint ownBit = 1u << (thread % 32u);
  findPlaces(thread);
  for (uint word = 0u; word < kMaskWords; ++word) masks[word * kThreadsPerGroup + thread] = 0u;
  waitForGroup();

  for (uint turn = 0u; turn < arguments.z; ++turn) {
    bool exists = entryOf(turn) < arguments.x;
    uvec2 entry = unsorted[min(entryOf(turn), arguments.x - 1u)];
    uint digit = digitOf(entry);
    if (exists) atomicOr(masks[ownWord * kThreadsPerGroup + digit], ownBit);
    waitForGroup();

    uint place = places[digit];
    uint later = 0u;
    for (uint word = 0u; word < kMaskWords; ++word) {
      uint mask = masks[word * kThreadsPerGroup + digit];
      uint before = word < ownWord ? 0xffffffffu : word == ownWord ? ownBit - 1u : 0u;
      place += uint(bitCount(mask & before));
      later += uint(bitCount(mask & ~before));
    }
    if (exists) sorted[place] = entry;
    waitForGroup();

    masks[ownWord * kThreadsPerGroup + digit] = 0u;
    if (exists && later == 1u) places[digit] = place + 1u;
    waitForGroup();
  }
}
