// Gives a vertex of a brush, a mesh or a mesh particle its place, its depth and its varyings.
#include "common/color.glsl"
#include "drawables/meshes/mesh_vertex.glsl"
#include "drawables/meshes/sunlit_options.glsl"
#include "lighting/lighting_flags.glsl"
#include "order/depth.glsl"

#define VARYING out
#include "drawables/meshes/mesh_varyings.glsl"

// `mayStray` is for things that the depth range was not fitted to.
void placeMeshVertex(MeshVertex vertex, bool mayStray) {
  moveByEffect(vertex, frame.originHigh);
  vec4 biases = 0.5 * vec4(vertex.record.biases);
  vec3 plane = vertex.normal;
  float bias = dot(abs(plane), biases.xyz);
  // A depth bias moves a plane along its normal, which at a curved mesh's outline would be far in depth. So a normal
  // that lies along no axis is bent towards the viewer.
  if (!WITH_BRUSH && max(max(abs(plane.x), abs(plane.y)), abs(plane.z)) < 0.99999) {
    vec3 ray = underPerspective() ? vertex.position / max(length(vertex.position), 1e-9) : frame.axis;
    float facing = dot(plane, ray);
    plane = normalize(plane + ray * (facing > 0.0 ? 1.0 : -1.0) * max(0.25 - abs(facing), 0.0));
    bias = biases.w;
  }
  vec3 pixel = toPixels(vec4(vertex.position, 1.0));
  float offset = dot(plane, vertex.position);
  if (underPerspective() && abs(offset) < 1e-3) {
    // The eye is in the plane, which then gives no depth.
    offset = max(length(vertex.position), 1e-3);
    plane = vertex.position / offset;
  }
  float layerSlot = float(int(vertex.record.layerSlot));
  float z = clipDepth(vertex.position, pixel.z, plane, offset, 0.0, 1.0, bias, layerSlot);
  if (mayStray && (pixel.z > frame.depths.x || !underPerspective())) z = withinLayer(z, pixel.z, layerSlot);
  placeVertex(vertex.position, pixel, z);

  vec4 tint = vertex.record.color;
  vec3 inLinear = linearFromSrgb(tint.rgb) * linearFromSrgb(vertex.color.rgb);
  vPosition = vertex.position;
  vUv = vertex.uv;
  vNormal = vertex.normal;
  vColor = vec4(frame.linear != 0.0 ? inLinear : tint.rgb * vertex.color.rgb, vertex.color.a);
  vLighting = vec4(lightingOf(vertex.record.flags), tint.a);
}
