// Reads the picture of ids that ambient occlusion is found from. See passes/occlusion_pass.hpp.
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
