// Copies a picture between one of linear light and one of plain bytes, so that those hold it in sRGB. GAMMA says that the
// plain one is the source, and HDR that the source holds floats.
#include "passes/screen.glsl"

// This is srgbFromLinear() to within 0.03 of a byte's step, and a software driver takes far less time over it than over
// a power. The curve is a ratio of two quadratics in the square root, fitted for the least greatest error.
vec3 encoded(vec3 linear) {
  vec3 root = sqrt(abs(linear));
  vec3 curve = (4.532538 * linear + 1.439684 * root - 0.043808) / (0.381651 * linear + 4.54746 * root + 1.0);
  return mix(curve, linear * 12.92, lessThanEqual(linear, vec3(0.0031308)));
}

void main() {
  // SwiftShader samples a texture that has no filter faster than it fetches from one.
  vec4 texel = WITH_HDR ? sampleOf(source, vPlace) : texelFetch(source, ivec3(gl_FragCoord.xy, 0), 0);
  color = vec4(WITH_GAMMA ? linearFromSrgb(texel.rgb) : encoded(texel.rgb), texel.a);
}
