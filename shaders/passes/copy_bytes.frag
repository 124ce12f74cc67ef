// Copies a picture between an sRGB texture and a plain one, and undoes the conversion that the driver makes on the way.
// GAMMA says that the plain one is the source.
#include "passes/screen.glsl"

void main() {
  vec4 texel = texelFetch(source, ivec3(gl_FragCoord.xy, 0), 0);
  color = vec4(WITH_GAMMA ? linearFromSrgb(texel.rgb) : srgbFromLinear(texel.rgb), texel.a);
}
