// Reads bounced light from the eight probes round a point. bounce/probe_table.hpp has the layout.
#include "common/table.glsl"
#include "lighting/brdf.glsl"

SHARED_TABLE(probes, uvec4, probeRow)

// Three mantissas of 9 bits share an exponent.
vec3 sharedExponentColor(uint bits) {
  return vec3((ivec3(bits & 0x7ffffffu) >> ivec3(0, 9, 18)) & 511) * exp2(float(int(bits >> 27)) - 24.0);
}

// Returns how far the point lies in front of a plane that the probe sees. Both count from the probe, in cells.
float frontOf(uint plane, vec3 point) {
  ivec4 fields = ((ivec4(plane) >> ivec4(0, 7, 14, 21)) & ivec4(127, 127, 127, 2047)) - ivec4(64, 64, 64, 1024);
  return dot(vec4(fields), vec4(point / 63.0, 1.0 / kPlaneStepsPerCell));
}

// See bounce/pockets.hpp. `place` counts from the low corner of the pocket's cell, in cells.
vec3 limitedInPocket(vec3 color, int row, vec3 place) {
  uvec4 pocket = probeRow(row);
  vec3 inBox = clamp(place * float(kPocketSteps), vec3(pocket.xyz & 0xffffu), vec3(pocket.xyz >> 16)) / float(kPocketSteps);
  vec3 limited = min(color, sharedExponentColor(pocket.w));
  // The box would show in a nook that is only a little darker than the probes make it.
  float share = dot(limited, vec3(1.0)) / max(dot(color, vec3(1.0)), 1e-9);
  return distance(place, inBox) < 1e-4 ? mix(limited, color, smoothstep(0.05, 0.3, share)) : color;
}

// `open` is the light where the scenery changes nothing.
vec3 probeLight(Receiver receiver, vec3 normal, vec3 open) {
  vec3 place = (receiver.isCard ? receiver.standing : receiver.position) * light.probeGrid.w + light.probeGrid.xyz;
  vec3 outwards = receiver.isCard ? vec3(0.0, 0.0, 1.0) : receiver.outwards;
  vec3 toViewer = toViewerFrom(receiver.position);
  vec3 inCells = place + 0.5 + 0.004 * (outwards + toViewer);
  // The step towards the viewer takes a point at the foot of a thin wall to the side that it is seen from.
  place += 0.15 * outwards + 0.04 * toViewer;
  int pocketRow = 0;
  bool isRough = false;
  vec3 first = floor(place);
  ivec3 chunks = ivec3(light.probeChunks.xyz);
  vec4 sum = vec4(0.0);
  for (int i = 0; i < 8; ++i) {
    ivec3 corner = (ivec3(i) >> ivec3(0, 1, 2)) & 1;
    ivec3 probe = ivec3(first) + corner;
    vec3 offset = place - vec3(probe);
    ivec3 chunk = probe >> kChunkShift;
    ivec3 inside = probe & ((1 << kChunkShift) - 1);
    ivec4 block = ivec4(probeRow((clamp(chunk.z, 0, chunks.z - 1) * chunks.y + clamp(chunk.y, 0, chunks.y - 1)) * chunks.x +
                                 clamp(chunk.x, 0, chunks.x - 1)));
    if (chunk != clamp(chunk, ivec3(0), chunks - 1)) block = ivec4(0);
    bool isStored = inside.z >= block.y && inside.z < block.z;
    int index = isStored ? ((((inside.z - block.y) << kChunkShift) + inside.y) << kChunkShift) + inside.x : 0;
    uvec4 sides = probeRow(block.x + 2 * index);
    uvec4 ends = probeRow(block.x + 2 * index + 1);
    uvec4 planes = probeRow(block.w + 8 * index + 7 - i);
    uint state = isStored ? ends.z & ~kRoughPocket : inside.z < block.y ? kBuriedProbe : kOpenProbe;
    if (isStored && ends.w != 0u && probe == ivec3(floor(inCells))) {
      pocketRow = block.x + int(ends.w);
      isRough = (ends.z & kRoughPocket) != 0u;
    }

    vec3 shares = max(1.0 - abs(offset), 0.02);
    float front = min(min(frontOf(planes.x, offset), frontOf(planes.y, offset)),
                      min(frontOf(planes.z, offset), frontOf(planes.w, offset)));
    // A probe that is behind a wall counts only where all the others are further behind. Planes are rounded towards
    // their probes, and the fall is steepest just past that rounding, where a thin wall parts the two sides.
    float behind = min(front + 1.0 / kPlaneStepsPerCell, 0.0);
    vec3 own = mat3(sharedExponentColor(normal.x > 0.0 ? sides.x : sides.y),
                    sharedExponentColor(normal.y > 0.0 ? sides.z : sides.w),
                    sharedExponentColor(normal.z > 0.0 ? ends.x : ends.y)) * (normal * normal);
    // Within the rounding it cannot be told which side a point is on, and a dark line there shows less than a bright one.
    float darkness = 1e-4 / (own.r + own.g + own.b + 1e-4);
    float sight = clamp(front / 0.3, 0.0, 1.0) + 1e-3 * exp2(max(max(8000.0 * behind + log2(darkness), 100.0 * behind - 36.0), -80.0));
    float weight = shares.x * shares.y * shares.z;
    sum += state == kTracedProbe ? vec4(own, 1.0) * (weight * sight) : state == kOpenProbe ? vec4(open, 1.0) * weight : vec4(0.0);
  }
  vec3 color = sum.rgb / max(sum.a, 1e-36);
  return pocketRow == 0 || (isRough && sum.a > 1e-6) ? color : limitedInPocket(color, pocketRow, fract(inCells));
}
