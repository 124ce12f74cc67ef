// Reads the triangle of a vertex, and its record. See drawables/art_meshes/art_records.hpp.
#include "assets/atlas.glsl"
#include "generated/art.glsl"

TABLE(table0, uvec4, triangleRows)
TABLE(table1, uvec4, artRecordRows)
READ_ArtTriangle(loadArtTriangle, triangleRows)
READ_ArtRecord(loadArtRecord, artRecordRows)

struct Triangle {
  mat3 places;
  mat3x2 texels;
  vec4 color;  // This is the vertex's own.
  uint record, depth;
};

#ifdef MESHED
TABLE(table2, uvec4, clusters)
TABLE(table4, uvec4, depthTriangles)

// See DepthTriangle in drawables/art_meshes/depth_mesh.hpp.
Triangle loadDepthTriangle(int number) {
  uvec4 cluster = clusters(number / kTrianglesPerCluster);
  uvec4 words = depthTriangles(int(cluster.x) + number % kTrianglesPerCluster);
  vec3 x = vec3(ivec3(words.xyz & 0xfffu)) - 0.5;
  vec3 y = vec3(ivec3((words.xyz >> 12) & 0xfffu)) - 0.5;
  vec3 values = vec3(ivec3((words.xyz >> 24) << 8 | ((words.www >> uvec3(0, 8, 16)) & 255u))) * (4.0 / 65535.0) - 1.5;
  return Triangle(transpose(mat3(x, y, values)), transpose(mat2x3(x, y)), vec4(1.0), cluster.y, cluster.z);
}
#endif

int cornerNumber() { return gl_VertexID % 3; }

Triangle loadTriangle() {
#ifdef MESHED
  if (WITH_MESHED) return loadDepthTriangle(gl_VertexID / 3);
#endif
  ArtTriangle own = loadArtTriangle(gl_VertexID / 3 * kArtTriangleRows);
  return Triangle(mat3(own.placeA, own.placeB, own.placeC), mat3x2(own.texelA, own.texelB, own.texelC),
                  cornerNumber() == 0 ? own.colorA : cornerNumber() == 1 ? own.colorB : own.colorC, own.record, own.depth);
}

vec3 placeOf(Triangle triangle) {
  return cornerNumber() == 0 ? triangle.places[0] : cornerNumber() == 1 ? triangle.places[1] : triangle.places[2];
}

mat3x4 rowsOf(ArtRecord record) { return mat3x4(record.rows[0], record.rows[1], record.rows[2]); }
