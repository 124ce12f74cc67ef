// In place of its colour, a pixel tells what it is of: for a pick, or for the outline of a highlight.
#include "receiver.glsl"

#ifdef SHOW_PICK
// Read in plan/pick_codes.cpp. `code` is from codeOf.
vec4 told(vec2 code, Receiver receiver) {
  vec3 normal = round(receiver.outwards * 127.0) + 127.0;
  return vec4(code.x, code.y + 16384.0 + (receiver.isCard ? 32768.0 : 0.0), dot(receiver.position, light.viewAxis.xyz),
              dot(normal, vec3(1.0, 256.0, 65536.0)));
}
#else
uniform uvec4 arguments;  // x: the mark's number
uniform sampler2DArray sceneDepth;

// With several samples the scene's depth is that of one, which may lie anywhere in the pixel.
float slackOfDepth = fwidth(gl_FragCoord.z) * 0.6 + 2e-6;

vec4 told(vec2 code, Receiver receiver) {
  bool seen = gl_FragCoord.z <= texelFetch(sceneDepth, ivec3(gl_FragCoord.xy, 0), 0).r + slackOfDepth;
  return vec4(vec2(arguments.x & 255u, arguments.x >> 8) / 255.0, seen, 1.0);
}
#endif
