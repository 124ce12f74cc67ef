// How a surface takes light, from the bits of scene/light_flags.hpp.
const uint kPainted = 1u;
const uint kUnlit = 2u;
const uint kDimmed = 3u;
const uint kLightingBits = 3u;
const uint kReceivesShadows = 4u;

// x: is lit at all; y: 1 if its shading is painted in, 2 if it is also only dimmed; z: takes shadows
vec3 takesOf(uint flags) {
  uint lighting = flags & kLightingBits;
  return vec3(lighting != kUnlit, lighting == kDimmed ? 2.0 : float(lighting == kPainted),
              (flags & kReceivesShadows) != 0u);
}
