// Reads a vertex of a particle that is an instance of a mesh. `firstRecord` is its emitter's group.
#include "drawables/meshes/mesh_vertex.glsl"
#include "drawables/particles/particle.glsl"

// `axis` has unit length.
mat3 turnAbout(vec3 axis, float angle) {
  vec3 spin = axis * sin(angle);
  return outerProduct(axis, axis) * (1.0 - cos(angle)) +
         mat3(cos(angle), spin.z, -spin.y, -spin.z, cos(angle), spin.x, spin.y, -spin.x, cos(angle));
}

mat3 turnOf(PointGroup group, Particle particle) {
  float height = 2.0 * randomShare(particle.bits, kDrawAxis) - 1.0;
  float bearing = 6.2831853 * randomShare(particle.bits, kDrawAxis + 1u);
  vec3 tumbleAxis = vec3(vec2(cos(bearing), sin(bearing)) * sqrt(1.0 - height * height), height);
  mat3 turn = turnAbout(particle.facing == kFacesViewer ? tumbleAxis : vec3(0.0, 0.0, 1.0), particle.angle);

  mat3 stance = particle.facing == kFacesGround ? mat3(1.0) : transpose(mat3(rowsOf(group)));
  float speed = length(particle.velocity);
  if (particle.facing == kFacesVelocity && speed > 1e-6) {
    vec3 way = particle.velocity / speed;
    vec3 side = abs(way.z) < 0.9999 ? normalize(cross(vec3(0.0, 0.0, 1.0), way)) : vec3(1.0, 0.0, 0.0);
    stance = mat3(side, cross(way, side), way * (1.0 + particle.stretch * speed / max(particle.size, 1e-9)));
  }
  return particle.alive ? stance * (turn * particle.size) : mat3(0.0);
}

MeshVertex vertexOfParticle() {
  PointGroup group = loadGroup(firstRecord);
  Particle particle = loadParticle(group, group.first + uint(gl_InstanceID));
  mat3 turn = turnOf(group, particle);
  mat3x4 rows = transpose(mat4x3(turn[0], turn[1], turn[2], particle.position));
  vec4 tint = particle.color * vec4(1.0, 1.0, 1.0, (group.flags & kAdditivePoints) != 0u ? -1.0 : 1.0);
  MeshRecord record = MeshRecord(vec4[](rows[0], rows[1], rows[2]), tint, group.flags, group.layerSlot, ivec4(0));
  return vertexOfInstance(record, rows);
}
