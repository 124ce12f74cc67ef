// Tells a quad's pixels how to find their texels.
#include "common/frame.glsl"

// Inverts the map from the lattice to homogeneous pixels.
void setLattice(vec3 stepX, vec3 stepY, vec3 origin) {
  vec3 x = toPixels(vec4(stepX, 0.0));
  vec3 y = toPixels(vec4(stepY, 0.0));
  vec3 o = toPixels(vec4(origin, 1.0));
  o.xy -= kSampleNudge * o.z;
  x.xy -= kSampleNudge * x.z;
  y.xy -= kSampleNudge * y.z;
  vec3 divisor = cross(x, y);
  float scale = 1.0 / dot(divisor, o);
  vec3 first = cross(y, o) * scale;
  vec3 second = cross(o, x) * scale;
  vLattice = vec4(first.x, second.x, first.y, second.y);
  vOrigin.xy = vec2(first.z, second.z);
#ifdef FULL
  vDivisor.xyz = divisor * scale;
#endif
}

#ifdef FULL
// Call this after vOrigin.zw has its signs. `mipmaps` is a Piece's.
void setFilter(bool filtered, bool crispEdges, vec3 mipmaps) {
  vDivisor.w = filtered ? (mipmaps.z + 2.0) * (crispEdges ? -1.0 : 1.0) : 0.0;
  if (filtered) vOrigin.zw *= mipmaps.xy + 1.0;
}
#endif
