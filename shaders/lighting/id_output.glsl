// For a pick, or for the outline of a highlight, a pixel outputs what it belongs to in place of its colour.
#include "common/arguments.glsl"
#include "lighting/receiver.glsl"
#include "order/pixel_depth.glsl"

bool outputsIds() { return WITH_PICK || WITH_MARK; }

// `alpha` is that of a thing's colour. A faint thing lets a pick through, but has all of its highlight.
float solidityOf(float alpha) { return WITH_MARK ? float(alpha != 0.0) : alpha; }

// `code` is from pickCodeOf(). plan/pick_codes.cpp reads a pick's result, and passes/outline.frag a highlight's.
vec4 idOf(vec2 code, Receiver receiver) {
#ifdef MARK
  if (WITH_MARK) {
    // With MSAA the scene's depth is that of one sample, which may lie anywhere in the pixel.
    bool seen = pixelDepth <= sceneDepthIn(0u) + depthPerPixel * 0.6 + 2e-6;
    return vec4(vec2(arguments.x & 255u, arguments.x >> 8) / 255.0, seen, 1.0);
  }
#endif
  vec3 normal = round(receiver.outwards * 127.0) + 127.0;
  return vec4(code.x, code.y + float(kPickDrawn | (receiver.isCard ? kPickCard : 0u)),
              dot(receiver.position, light.viewAxis.xyz), dot(normal, vec3(1.0, 256.0, 65536.0)));
}
