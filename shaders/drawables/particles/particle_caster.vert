// Places a corner of a particle in a shadow map, square to the light. arguments.y is its emitter's group.
#include "assets/atlas.glsl"
#include "common/arguments.glsl"
#include "common/quad_run.glsl"
#include "drawables/particles/particle.glsl"
#include "drawables/quads/art_caster_placing.glsl"

void main() {
  PointGroup group = loadGroup(int(arguments.y));
  uint index = quadOfRun(0u);
  Particle particle = loadParticle(group, group.first + min(index, arguments.z - 1u));
  Piece piece = loadPiece(particle.frame.piece, 0, true, false);

  // The light's axis is the one direction that the map's x and y do not change along.
  mat3 rows = transpose(mat3(clipFromRecords));
  vec4 clip = clipFromRecords * vec4(particle.position, 1.0);
  vec3 depthRow = vec3(clipFromRecords[0].w, clipFromRecords[1].w, clipFromRecords[2].w);
  vec3 axis = normalize(cross(rows[0] * clip.w - depthRow * clip.x, rows[1] * clip.w - depthRow * clip.y));
  vec3 right = normalize(cross(axis, abs(axis.z) < 0.99 ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0)));
  mat2x3 plane = particle.facing == kFacesGround ? mat2x3(1.0) : mat2x3(right, cross(right, axis));
  vec2 top = vec2(-sin(particle.angle), cos(particle.angle));
  vec2 image = vec2(ivec2(particle.frame.imageSize));
  mat2x3 steps = plane * mat2(top.y, -top.x, -top) * (particle.size / max(image.x, image.y));

#ifdef RELIEF_MOVES
  mat2x3 sides = mat2x3(steps[0] * image.x, -steps[1] * image.y);
  mat3 shear = effectShear(recordOrigin, particle.position - sides * vec2(0.5), sides, axis, particle.position,
                           vec2(0.0, 1.0), mat2(1.0, 0.0, 0.0, -1.0));
  particle.position += shear * vec3(1.0, 0.5, 0.5);
  steps += mat2x3(shear[1] / image.x, -shear[2] / image.y);
#endif
  vec2 side = 0.5 + 0.5 * cornerOfQuad();
  vec3 corner = particle.position + steps * (vec2(ivec2(particle.frame.origin)) - 0.5 * image);
  placeArtCaster(corner + steps * (piece.size * side), piece.position + piece.size * side, readLimits(piece, false),
                 piece.page, particle.color);
  vPageCut.y = -2.0;
  if (!particle.alive || index >= arguments.z) gl_Position = kNowhere;
}
