// The two steps of ambient occlusion, which share a program. values[0].w is 1 for the second.
#include "generated/lighting.glsl"
#include "order/scene_position.glsl"
#include "passes/screen.glsl"

struct Seen {
  bool isDrawn;
  vec3 position, normal;
};

Seen seenAt(ivec2 pixel) {
  vec4 id = pixelOf(source, pixel);
  vec3 point = pointOfPixel(vec2(pixel) + 0.5);
  return Seen((uint(id.y) & kPickDrawn) != 0u, frame.perspective != 0.0 ? point * id.z : point + frame.axis * id.z,
              normalize(vec3((ivec3(id.w) >> ivec3(0, 8, 16)) & 255) - 127.0));
}

const int kRays = 10;

uniform sampler2DArray flanks;

// Returns how far behind what a flank map sees the point lies, and how far that is from `from`. See
// lighting/flank_maps.hpp. values[1] has the maps' strength, their depth in units and their texel.
vec2 gapsInFlank(int map, vec3 point, vec3 from) {
  mat3x4 rows = mat3x4(values[2 + 3 * map], values[3 + 3 * map], values[4 + 3 * map]);
  vec3 place = vec4(point, 1.0) * rows;
  ivec2 texel = clamp(ivec2(place.xy), ivec2(0), textureSize(flanks, 0).xy - 1);
  float behind = (place.z - texelFetch(flanks, ivec3(texel, map), 0).r) * values[1].y;
  return vec2(behind, distance(point - rows[2].xyz * (values[1].y * behind), from));
}

// A point is inside something if no flank map sees it, and one sees a surface near by.
float blockingInFlanks(vec3 point, vec3 from, float radius) {
  vec2 least = min(min(gapsInFlank(0, point, from), gapsInFlank(1, point, from)), gapsInFlank(2, point, from));
  return least.x > values[1].z ? values[1].x * (1.0 - smoothstep(1.7 * radius, 2.1 * radius, least.y)) : 0.0;
}

float blockingAt(Seen own, vec3 point, float radius) {
  vec3 pixel = toPixels(vec4(point, 1.0));
  Seen other = seenAt(ivec2(floor(pixel.xy / max(pixel.z, 1e-6))));
  vec3 toOther = other.position - own.position;
  bool isHidden = other.isDrawn && dot(point - other.position, frame.axis) > 0.0 &&
                  dot(toOther, own.normal) > 0.02 * radius + 0.03 * length(toOther);
  if (!isHidden) return 0.0;
  float blocking = 1.0 - smoothstep(radius, 2.0 * radius, length(toOther));
  return WITH_FLANKS && blocking < 1.0 ? max(blocking, blockingInFlanks(point, own.position, radius)) : blocking;
}

// Finds the share of a pixel's hemisphere that is open, from 10 rays in it. Each pixel of a square of 4 by 4 has other
// rays. values[0] has the radius, and the shift that keeps those squares to the world.
void findOcclusion() {
  float radius = values[0].x;
  Seen own = seenAt(ivec2(gl_FragCoord.xy));
  ivec2 cell = ivec2(gl_FragCoord.xy + values[0].yz) & 3;
  float turn = float(cell.x + 4 * cell.y);
  vec3 across = normalize(cross(own.normal, abs(own.normal.z) < 0.9 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)));
  mat3 axes = mat3(across, cross(own.normal, across), own.normal);
  float blocked = 0.0;
  for (int i = 0; i < kRays && own.isDrawn; ++i) {
    // The rays are weighted by their cosine. Each is tried at a near point, which finds small things, and a far one.
    float number = float(16 * i) + turn;
    float lean = (number + 0.5) / float(16 * kRays);
    float bearing = 2.3999632 * number;
    vec3 ray = axes * vec3(sqrt(lean) * vec2(cos(bearing), sin(bearing)), sqrt(1.0 - lean)) *
               (radius * mix(0.35, 1.0, fract(0.7548777 * number)));
    blocked += max(blockingAt(own, own.position + 0.3 * ray, radius), blockingAt(own, own.position + ray, radius));
  }
  color = vec4(1.0 - blocked / float(kRays));
}

uniform sampler2DArray blurred;

// Averages the occlusion of 4 by 4 pixels that lie on one surface. values[0] has the radius, the width of the margin
// and the strength.
void blurOcclusion() {
  ivec2 pixel = ivec2(gl_FragCoord.xy + values[0].y);
  Seen own = seenAt(pixel);
  float pixelUnits = (frame.perspective != 0.0 ? dot(own.position, frame.axis) : 1.0) / frame.pixelsPerUnit;
  vec2 sum = vec2(0.0);
  for (int i = 0; i < 16; ++i) {
    ivec2 place = pixel + ivec2(i & 3, i >> 2) - 2;
    Seen other = seenAt(place);
    float apart = abs(dot(other.position - own.position, own.normal));
    bool isAlike = other.isDrawn && dot(other.normal, own.normal) > 0.8 && apart < 1.5 * pixelUnits + 0.02 * values[0].x;
    sum += isAlike ? vec2(pixelOf(blurred, place).r, 1.0) : vec2(0.0);
  }
  color = vec4(vec3(pow(sum.y > 0.0 ? max(sum.x / sum.y, 1e-4) : 1.0, values[0].z)), 1.0);
}

void main() {
  // A software driver runs both sides of a branch, but skips a loop that is not entered.
  for (float turn = values[0].w; turn < 1.0; ++turn) findOcclusion();
  for (float turn = values[0].w; turn > 0.0; --turn) blurOcclusion();
}
