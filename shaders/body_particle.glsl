// A particle as an instance of a mesh. `firstRecord` is its emitter's group.
#include "particle.glsl"

// `axis` has unit length.
mat3 turnAbout(vec3 axis, float angle) {
  vec3 spin = axis * sin(angle);
  return outerProduct(axis, axis) * (1.0 - cos(angle)) +
         mat3(cos(angle), spin.z, -spin.y, -spin.z, cos(angle), spin.x, spin.y, -spin.x, cos(angle));
}

// Returns the rows of its matrix. `look` is as the last row of a BodyRecord.
mat3x4 loadInstance(out uvec4 look) {
  Group group = loadGroup(firstRecord);
  Particle particle = loadParticle(group, group.first + uint(gl_InstanceID));
  look = uvec4(packUnorm4x8(particle.color), group.flags | uint(group.layerSlot) << 16, 0u, 0u);

  float height = 2.0 * randomShare(particle.bits, kDrawAxis) - 1.0;
  float bearing = 6.2831853 * randomShare(particle.bits, kDrawAxis + 1u);
  vec3 tumbleAxis = vec3(vec2(cos(bearing), sin(bearing)) * sqrt(1.0 - height * height), height);
  mat3 turn = turnAbout(particle.facing == 0u ? tumbleAxis : vec3(0.0, 0.0, 1.0), particle.angle) * particle.size;

  mat3 stance = particle.facing == kFacesGround ? mat3(1.0) : transpose(mat3(group.rows));
  float speed = length(particle.velocity);
  if (particle.facing == kFacesVelocity && speed > 1e-6) {
    vec3 way = particle.velocity / speed;
    vec3 side = abs(way.z) < 0.9999 ? normalize(cross(vec3(0.0, 0.0, 1.0), way)) : vec3(1.0, 0.0, 0.0);
    stance = mat3(side, cross(way, side), way * (1.0 + particle.stretch * speed / max(particle.size, 1e-9)));
  }
  turn = particle.alive ? stance * turn : mat3(0.0);
  return transpose(mat4x3(turn[0], turn[1], turn[2], particle.position));
}
