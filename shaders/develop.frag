// From the scene's light to the finished picture. The values are set in passes/post_pass.cpp.
#include "focus.glsl"

uniform sampler2DArray blurred;
uniform sampler2DArray glow;
uniform sampler2D colorTexture;  // the look-up table

vec3 toneMapped(vec3 light) {
#if TONE_MAPPING == 1
  // The brightest channel rolls off, and the more it has lost the whiter the colour is.
  const float kKnee = 0.7;
  float peak = max(max(light.r, light.g), max(light.b, kKnee));
  float rolled = 1.0 - (1.0 - kKnee) * (1.0 - kKnee) / (peak + 1.0 - 2.0 * kKnee);
  return mix(vec3(rolled), light * (rolled / peak), 1.0 / (1.0 + 0.15 * (peak - rolled)));
#elif TONE_MAPPING == 2
  // An S that leaves middle grey where it is.
  vec3 raised = pow(light, vec3(1.4));
  return raised / (raised + 0.413);
#else
  return min(light, 1.0);
#endif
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
  vec4 drawn = texelFetch(source, ivec3(gl_FragCoord.xy, 0), 0);
#ifdef GAMMA
  float weight = clamp(max(max(drawn.a, drawn.r), max(drawn.g, drawn.b)), 1e-6, 1.0);  // it was encoded before this
  vec3 light = lightOf(drawn.rgb / weight) * weight;
#else
  vec3 light = drawn.rgb;
#endif
  vec2 halved = gl_FragCoord.xy * values[5].zw;
#ifdef FOCUS
  vec4 blur = sampleOf(blurred, halved);
  light = mix(light, blur.rgb, max(shareOfBlur(blurAt(ivec2(gl_FragCoord.xy))), blur.a));
#endif
#ifdef BLOOM
  light += sampleOf(glow, halved).rgb * values[3].w;
#endif
  vec2 fromMiddle = gl_FragCoord.xy * values[6].xy + values[6].zw;
  light *= values[3].rgb * (1.0 - values[4].w * smoothstep(0.1, 0.5, dot(fromMiddle, fromMiddle)));

  float alpha = min(max(max(drawn.a, 1e-6), max(light.r, max(light.g, light.b))), 1.0);
  vec3 encoded = srgbFromLinear(toneMapped(max(light, 0.0) / alpha));
  encoded = mix(vec3(dot(encoded, vec3(0.2126, 0.7152, 0.0722))), encoded, values[5].y);
  encoded = mix(values[4].rgb, vec3(1.0), clamp((encoded - 0.5) * values[5].x + 0.5, 0.0, 1.0));
#ifdef TABLE_OF_COLORS
  encoded = lookedUp(encoded);
#endif
  color = vec4(encoded, 1.0) * alpha;
}
