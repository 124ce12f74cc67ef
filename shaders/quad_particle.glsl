// One corner of a particle. Its pixels find their texels as those of a sprite do.
#include "atlas.glsl"
#include "particle.glsl"
#include "quad_lattice.glsl"
#include "quad_mote.glsl"

// Where the whole image's right and top point, and how long they are.
mat2x3 axesOf(Particle particle, vec2 size) {
  vec2 top = vec2(-sin(particle.angle), cos(particle.angle));
  if (particle.facing == kFacesVelocity) {
    vec3 moved = toPixels(vec4(particle.velocity, 0.0));
    vec3 pixel = toPixels(vec4(particle.position, 1.0));
    vec2 seen = inverse(pixelsFromScreen()) * (moved.xy - pixel.xy * (moved.z / pixel.z));
    float speed = length(seen);
    top = speed > 1e-6 ? seen / speed : vec2(0.0, 1.0);
    size.y += particle.stretch * min(speed, 1.25 * length(particle.velocity));
  }
  mat2x3 plane = particle.facing == kFacesGround ? mat2x3(1.0) : screenAxes();
  return mat2x3(plane * vec2(top.y, -top.x) * size.x, plane * top * size.y);
}

// Returns whether there is anything to draw.
bool placeParticle(uint number) {
  Group group = loadGroup(groupOf(kParticleKind, number));
  Particle particle = loadParticle(group, number);
  bool filtered = (group.flags & kFilteredMotes) != 0u;
  Piece piece = loadPiece(particle.frame.x, gl_VertexID & 3, true, filtered);
  vec2 image = unsignedPair(particle.frame.z);
  mat2x3 axes = axesOf(particle, image * (particle.size / max(image.x, image.y)));
  vec2 start = (unsignedPair(particle.frame.y) / image - 0.5) * vec2(1.0, -1.0);
  vec2 place = start + piece.corner / image * vec2(1.0, -1.0);
  vec3 point = particle.position + axes * place;

  bool level = particle.facing == kFacesGround;
  vec3 normal = level ? vec3(0.0, 0.0, 1.0) : -frame.axis.xyz;
  placeMote(group, point, normal, particle.color);
  lightMote(group, point, normal, !level, point, 0.0);
  setLattice(axes[0] / image.x, -axes[1] / image.y, particle.position + axes * start);
  vOrigin.zw = vec2(1.0);
  vAtlas = vec4(piece.position + 0.5, piece.page, 2.0);
  vClamp = readLimits(piece, filtered);
  vMote = vec4(0.0, 0.0, dot(point, frame.axis.xyz), float(kParticleKind));
#ifdef FULL
  vDivisor.w = float(filtered);
#endif

  mat2x3 ways = mat2x3(normalize(axes[0]), normalize(axes[1]));
#if defined(PARTICLES) && defined(SHADES)
  bool bulges = !level && (group.flags & kLightingBits) == 0u && piece.hasMaps.x == 0.0;
  vToOwn = bulges ? ways * (2.0 * place) : vec3(0.0);
#endif
#ifdef MAPS
  vMapRight = vec4(ways[0], piece.hasMaps.x);
  vMapUp = vec4(ways[1], piece.hasMaps.y);
#endif
#ifdef SOFT
  // See softShare in quad.frag.
  vec2 ends = underPerspective() ? 1.0 / frame.depth.xy : frame.depth.xy;
  float slope = (ends.y - ends.x) * frame.layerSlots;
  float layerEnd = (frame.layerSlots - group.layerSlot) / frame.layerSlots;
  float sharpness = particle.softness > 0.0 ? 1.0 / particle.softness : 0.0;
  vSoft = vec4(layerEnd, ends.y, slope, underPerspective() ? -sharpness : sharpness);
#endif
  return particle.alive && particle.size > 0.0 && particle.color.a > 0.0 && piece.size.x > 0.0;
}
