// Turns the scene's light into the finished picture. See PostRecord in passes/shared_layouts.hpp.
#include "passes/focus.glsl"

uniform sampler2DArray blurred;
uniform sampler2DArray glow;
uniform sampler2D colorTexture;  // This is the look-up table.

vec3 toneMapped(vec3 light) {
  if (uint(TONE_MAPPING) == kSoftTones) {
    // The brightest channel rolls off, and the more it has lost the whiter the colour is.
    const float kKnee = 0.7;
    float peak = max(max(light.r, light.g), max(light.b, kKnee));
    float rolled = 1.0 - (1.0 - kKnee) * (1.0 - kKnee) / (peak + 1.0 - 2.0 * kKnee);
    return mix(vec3(rolled), light * (rolled / peak), 1.0 / (1.0 + 0.15 * (peak - rolled)));
  }
  if (uint(TONE_MAPPING) == kFilmicTones) {
    // This S curve leaves middle grey where it is.
    vec3 raised = pow(light, vec3(1.4));
    return raised / (raised + 0.413);
  }
  return min(light, 1.0);
}

vec3 lookedUp(vec3 encoded) {
  float side = float(textureSize(colorTexture, 0).y);
  vec3 place = encoded * (side - 1.0);
  float square = min(floor(place.b), side - 2.0);
  vec2 uv = (place.rg + vec2(square * side, 0.0) + 0.5) / vec2(side * side, side);
  return mix(textureLod(colorTexture, uv, 0.0), textureLod(colorTexture, uv + vec2(1.0 / side, 0.0), 0.0),
             place.b - square).rgb;
}

void main() {
  PostRecord post = loadPost(0);
  vec4 drawn = drawnAt(ivec2(gl_FragCoord.xy));
  vec3 light = drawn.rgb;
  if (WITH_GAMMA) {
    // The colour was encoded before it was premultiplied by this.
    float weight = clamp(max(max(drawn.a, drawn.r), max(drawn.g, drawn.b)), 1e-6, 1.0);
    light = lightOf(drawn.rgb / weight) * weight;
  }
  vec2 halved = gl_FragCoord.xy * post.halvedPerPixel;
  if (WITH_FOCUS) {
    vec4 blur = sampleOf(blurred, halved);
    light = mix(light, blur.rgb, max(shareOfBlur(blurAt(ivec2(gl_FragCoord.xy))), blur.a));
  }
  if (WITH_BLOOM) light += sampleOf(glow, halved).rgb * post.bloomIntensity;
  vec2 fromMiddle = gl_FragCoord.xy * post.wholePerPixel + post.cornerFromMiddle;
  light *= post.tint * (1.0 - post.vignette * smoothstep(0.1, 0.5, dot(fromMiddle, fromMiddle)));

  float alpha = min(max(max(drawn.a, 1e-6), max(light.r, max(light.g, light.b))), 1.0);
  vec3 encoded = srgbFromLinear(toneMapped(max(light, 0.0) / alpha));
  encoded = mix(vec3(dot(encoded, vec3(0.2126, 0.7152, 0.0722))), encoded, post.saturation);
  encoded = mix(post.lift, vec3(1.0), clamp((encoded - 0.5) * post.contrast + 0.5, 0.0, 1.0));
  if (WITH_LUT) encoded = lookedUp(encoded);
  color = vec4(encoded, 1.0) * alpha;
}
