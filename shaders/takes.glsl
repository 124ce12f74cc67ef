// How a surface takes light, from the bits of scene/light_flags.hpp. Each field is 0 or 1.
const uint kPainted = 1u;
const uint kUnlit = 2u;
const uint kLightingBits = 3u;
const uint kReceivesShadows = 4u;

// x: is lit at all; y: has its shading painted in; z: takes shadows
vec3 takesOf(uint flags) {
  uint lighting = flags & kLightingBits;
  return vec3(lighting != kUnlit, lighting == kPainted, (flags & kReceivesShadows) != 0u);
}
