// Finds where a pixel of depth art lies. See DepthTexels in assets/depth_texels.hpp.
#include "drawables/quads/quad_texel.glsl"

uniform sampler2DArray depthAtlas;

struct Relief {
  float units;  // It lies so far towards the art's viewer from the plane of the value 0.
  vec2 slope;   // It rises by so many units for a texel each way.
  float depth;  // This is for the depth buffer.
};

Relief findRelief() {
  vec2 lattice = latticeAt(gl_FragCoord.xy);
  vec4 bytes = round(255.0 * pageTexel(depthAtlas, nearestTo(lattice), vClamp, vAtlas.z));
  vec2 share = (bytes.ba - 128.0) / 128.0;
  vec2 slope = vRelief.x * vRelief.y * share / max(1.0 - abs(share), 0.05);
  float units = vRelief.x * (bytes.r * 256.0 + bytes.g) / 65535.0 + dot(slope, fract(lattice) - 0.5);

  // It gives way by the map's rounding, so that what lies on its surface shows. With MSAA its one depth meets
  // those of each sample.
  vec2 reach = 0.02 + (WITH_MSAA ? 0.5 * fwidth(lattice) : vec2(0.0));
  float setback = 0.55 * abs(vRelief.x) * vRelief.z + dot(abs(slope), reach);
  float nearer = (units - vRelief.x * vRelief.w - setback) / ((frame.depths.y - frame.depths.x) * frame.layerSlots);
  float depth = gl_FragCoord.z - (WITH_MESHED ? 0.0 : nearer);
#if !defined(MESHED) || (defined(GENERAL) && SAMPLES == 0)
  gl_FragDepth = depth;
#endif
  return Relief(units, slope, depth);
}
