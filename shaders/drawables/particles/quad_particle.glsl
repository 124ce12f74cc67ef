// Places one corner of a particle. Its pixels find their texels as those of a sprite do.
#include "assets/atlas.glsl"
#include "drawables/particles/particle.glsl"
#include "drawables/quads/quad_lattice.glsl"
#include "drawables/points/quad_point.glsl"

// Returns where the whole image's right and top point, and how long they are.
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

// Makes the vertex a square of pixels round the parallelogram with these sides. It returns whether that is in the
// picture. Some drivers drop a point whose middle is outside, so the middle is moved in.
bool widenToDot(mat2x3 sides) {
  vec2 pixels = (abs(toPixels(vec4(sides[0], 0.0)).xy) + abs(toPixels(vec4(sides[1], 0.0)).xy)) / gl_Position.w;
  float side = max(max(pixels.x, pixels.y) + 0.125, 1.0);
#ifdef MAY_ROUND_DOTS
  side = ceil(side);  // A GPU may round the size, and more pixels cost it nothing.
#endif
  vec2 limit = (1.0 - 0.125 / frame.size) * gl_Position.w;
  vec2 past = abs(gl_Position.xy) - limit;
  gl_Position.xy = clamp(gl_Position.xy, -limit, limit);
#if defined(DOTS) && !defined(GL_ES)
  gl_PointSize = side;
#endif
  return all(lessThan(past * frame.size, vec2(side * gl_Position.w)));
}

// Returns whether there is anything to draw.
bool placeParticle(uint number) {
  int groupIndex = groupOf(kParticleKind, number);
  PointGroup group = loadGroup(groupIndex);
  Particle particle = loadParticle(group, number);
  bool filtered = (group.flags & kFilteredPoints) != 0u;
  Piece piece = loadPiece(particle.frame.piece, gl_VertexID & 3, true, filtered);
  vec2 image = vec2(ivec2(particle.frame.imageSize));
  mat2x3 axes = axesOf(particle, image * (particle.size / max(image.x, image.y)));
  vec2 start = (vec2(ivec2(particle.frame.origin)) / image - 0.5) * vec2(1.0, -1.0);
  vec2 place = start + (WITH_DOTS ? 0.5 * piece.size : piece.corner) / image * vec2(1.0, -1.0);
  bool level = particle.facing == kFacesGround;
  vec3 normal = level ? vec3(0.0, 0.0, 1.0) : -frame.axis;
#ifdef RELIEF_MOVES
  mat3 shear = effectShear(frame.originHigh, particle.position - axes * vec2(0.5), axes, normal, particle.position,
                           vec2(0.0, 1.0), mat2(1.0, 0.0, 0.0, -1.0));
  particle.position += shear * vec3(1.0, 0.5, 0.5);
  axes += mat2x3(shear[1], shear[2]);
#endif
  vec3 point = particle.position + axes * place;
  placePoint(group, pickCodeOf(kParticlesDrawable, uint(groupIndex)), point, normal, particle.color);
  if (WITH_DOTS && !widenToDot(mat2x3(axes[0] * (piece.size.x / image.x), axes[1] * (piece.size.y / image.y))))
    particle.alive = false;
  lightPoint(group, point, normal, !level, point, 0.0);
  setLattice(axes[0] / image.x, -axes[1] / image.y, particle.position + axes * start);
  vOrigin.zw = vec2(1.0);
  vAtlas = vec4(piece.position + 0.5, piece.page, 2.0);
  vClamp = readLimits(piece, filtered);
  float sharpness = particle.softness > 0.0 ? 1.0 / particle.softness : 0.0;
  vPoint = vec4(int(group.layerSlot), sharpness, dot(point, frame.depthAxis), kParticleKind);
#ifdef FULL
  setFilter(filtered, false, piece.mipmaps);
#endif

  mat2x3 ways = mat2x3(normalize(axes[0]), normalize(axes[1]));
#ifdef SHADES
  bool bulges = !level && (group.flags & kLightingBits) == 0u && piece.hasMaps.x == 0.0;
  vToOwn = bulges ? ways * (2.0 * place) : vec3(0.0);
#endif
#ifdef MAPS
  vMapRight = vec4(ways[0], piece.hasMaps.x);
  vMapUp = vec4(ways[1], piece.hasMaps.y);
#endif
  // A run is drawn once for each effect in it, and arguments.y then says which.
  if (pointHeader().partsByEffect != 0u && group.effect != arguments.y) return false;
  return particle.alive && particle.size > 0.0 && particle.color.a > 0.0 && piece.size.x > 0.0;
}
