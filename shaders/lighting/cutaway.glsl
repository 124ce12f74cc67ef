// Tells whether a cutaway takes a pixel. It fades by a pattern of holes, so what is left keeps its place in the order.
#include "lighting/receiver.glsl"

const float kCutMargin = 0.35;  // What is no nearer than this stands beside the subject.

// A surface is in the way if it is near the subject's ray, above its feet and nearer than it, and has it behind.
float shareInTheWay(vec3 point, vec3 normal, vec3 feet, float height, float radius) {
  vec3 ray = WITH_PERSPECTIVE ? normalize(point) : light.viewAxis.xyz;
  vec3 fromMiddle = point - feet - vec3(0.0, 0.0, 0.5 * height);
  float level = length(ray.xy);
  float tip = clamp(1.0 - 2.0 * level, 0.0, 1.0);
  vec3 toViewer = normalize(vec3(-ray.xy / max(level, 1e-6) * (1.0 - tip), tip));
  bool nearer = dot(fromMiddle, toViewer) > mix(kCutMargin, 0.5 * height, toViewer.z);
  bool before = dot(fromMiddle + vec3(0.0, 0.0, 0.25 * height), normal) * dot(normal, ray) < 0.0;
  float hole = 1.0 - smoothstep(0.7 * radius, radius + 1e-4, length(cross(fromMiddle, ray)));
  return nearer && before && point.z > feet.z + 0.02 ? hole : 0.0;
}

// The face of a solid goes with what is just behind it, so a box leaves the walls and the floor that it rests on.
bool isCutAway(Receiver receiver, bool isSolid) {
  vec3 body = receiver.position - receiver.plane * (isSolid ? 2.0 * kCutawayMargin : 0.0);
  float share = 0.0;
  for (int i = 0; i < CUTAWAYS; ++i) {
    vec4 first = light.cutaways[2 * i];
    vec4 second = light.cutaways[2 * i + 1];
    float inside = second.w != 0.0 ? float(body == clamp(body, first.xyz, second.xyz))
                                   : shareInTheWay(receiver.position, receiver.plane, first.xyz, second.x, second.y);
    share = max(share, inside * first.w);
  }
  ivec2 cell = ivec2(gl_FragCoord.xy);
  int crossed = cell.x ^ cell.y;
  int threshold = (crossed & 1) << 3 | (cell.y & 1) << 2 | (crossed & 2) | (cell.y & 2) >> 1;
  return share * 16.0 > float(threshold) + 0.5;
}
