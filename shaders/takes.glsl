// How a surface takes light, from the bits of scene/light_flags.hpp.
const uint kPainted = 1u;
const uint kUnlit = 2u;
const uint kDimmed = 3u;
const uint kLightingBits = 3u;
const uint kReceivesShadows = 4u;
const uint kCutsAway = 64u;

// x: is lit at all; y: 1 if its shading is painted in, 2 if it is also only dimmed; z: 1 if it takes shadows,
// and 2 more if a cutaway fades it
vec3 takesOf(uint flags) {
  uint lighting = flags & kLightingBits;
  return vec3(lighting != kUnlit, lighting == kDimmed ? 2.0 : float(lighting == kPainted),
              float((flags & kReceivesShadows) != 0u) + (CUTAWAYS > 0 && (flags & kCutsAway) != 0u ? 2.0 : 0.0));
}

bool takesShadows(float z) { return CUTAWAYS > 0 ? z == 1.0 || z == 3.0 : z != 0.0; }

// What a pick is told of a thing: an ItemKind of plan/depth_key.hpp and an index. See tell.glsl.
vec2 codeOf(uint kind, uint index) { return vec2(index & 0xffffu, (index >> 16) | kind << 12); }
