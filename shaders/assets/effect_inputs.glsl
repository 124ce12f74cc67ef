// Defines what an effect may call, and calls its function for vertices. Every stage that can have an effect includes
// this.
#include "common/frame.glsl"

#ifdef RELIEF_MOVES
// Gusts travel with the wind, and a quicker flutter runs across it. Each wave repeats with the frame's clock.
vec3 windAt(vec3 position) {
  vec2 way = frame.wind / max(length(frame.wind), 1e-6);
  vec2 place = vec2(dot(position.xy, way), dot(position.xy, vec2(-way.y, way.x)));
  vec3 waves = sin(6.2831853 * (frame.time * vec3(0.1875, 0.4375, 0.8125) -
                                place * mat3x2(0.06, 0.02, 0.17, -0.09, 0.41, 0.53)));
  float gust = 1.0 + frame.gusts * dot(waves, vec3(0.8, 0.5, 0.3));
  return vec3(frame.wind * gust + vec2(-frame.wind.y, frame.wind.x) * (0.3 * frame.gusts * waves.z), 0.0);
}

vec3 pushAt(vec3 position) {
  vec2 push = vec2(0.0);
  for (int i = 0; i < int(frame.pusherCount); ++i) {
    vec3 away = (position - frame.pushers[i].xyz) / frame.pushers[i].w;
    push += away.xy / max(length(away.xy), 0.15) * (1.0 - smoothstep(0.4, 1.4, length(away * vec3(1.0, 1.0, 0.5))));
  }
  return vec3(push / max(length(push), 1.0), 0.0);
}
#endif

#if defined(RELIEF_MOVES) && defined(RELIEF_VERTEX_STAGE)
// Returns how far the effect moves a point. `point` and `origin` count from `from`.
vec3 effectShift(vec3 from, vec3 point, inout vec3 normal, vec3 origin, vec2 uv) {
  Vertex vertex = Vertex(from + point, normal, from + origin, uv, frame.time);
  reliefMove(vertex);
  normal = vertex.normal * inversesqrt(max(dot(vertex.normal, vertex.normal), 1e-36));
  return vertex.position - (from + point);
}

// A quad finds its texels on one even lattice, so it must stay a parallelogram. This returns the shift of the first
// corner, and what is added along each side, that fit those of all four corners best.
mat3 effectShear(vec3 from, vec3 corner, mat2x3 sides, vec3 normal, vec3 origin, vec2 uv, mat2 uvSides) {
  vec3 shifts[4];
  for (int i = 0; i < 4; ++i) {
    vec2 side = vec2(i & 1, i >> 1);
    vec3 own = normal;
    shifts[i] = effectShift(from, corner + sides * side, own, origin, uv + uvSides * side);
  }
  vec3 twist = 0.25 * (shifts[0] - shifts[1] - shifts[2] + shifts[3]);
  return mat3(shifts[0] - twist, shifts[1] - shifts[0] + 2.0 * twist, shifts[2] - shifts[0] + 2.0 * twist);
}
#endif

#if defined(RELIEF_COLORS) && !defined(RELIEF_VERTEX_STAGE)
Pixel pixelFor(vec4 color, vec3 normal, vec3 emission, vec3 position, vec2 uv, vec2 texel) {
  return Pixel(color, normal, emission, position, uv, texel, frame.time, -1.0, 0.0);
}
#endif
