// A vertex of a brush or mesh in the view.
#include "body.glsl"
#include "color.glsl"
#include "depth.glsl"
#include "takes.glsl"

#define VARYING out
#include "body_varyings.glsl"

void main() {
  BodyVertex vertex = loadVertex();
  vec4 ranks = vec4(signedPair(vertex.look.z), signedPair(vertex.look.w));
  vec3 plane = vertex.normal;
  float rank = dot(abs(plane), ranks.xyz);
#ifndef BRUSH
  // A rank moves a plane along its normal, which at a curved mesh's outline would be far in depth. So a normal that
  // lies along no axis is bent towards the viewer.
  if (max(max(abs(plane.x), abs(plane.y)), abs(plane.z)) < 0.99999) {
    vec3 ray = underPerspective() ? vertex.position / max(length(vertex.position), 1e-9) : frame.axis.xyz;
    float facing = dot(plane, ray);
    plane = normalize(plane + ray * (facing > 0.0 ? 1.0 : -1.0) * max(0.25 - abs(facing), 0.0));
    rank = ranks.w;
  }
#endif
  vec3 pixel = toPixels(vec4(vertex.position, 1.0));
  float offset = dot(plane, vertex.position);
  if (underPerspective() && abs(offset) < 1e-3) {
    // The eye is in the plane, which then gives no depth.
    offset = max(length(vertex.position), 1e-3);
    plane = vertex.position / offset;
  }
  float layerSlot = float(vertex.look.y >> 16);
  float z = clipDepth(vertex.position, pixel.z, plane, offset, 0.0, 1.0, rank, layerSlot);
  vec4 tint = unpackUnorm4x8(vertex.look.x);
#ifdef MOTES
  z = pixel.z > frame.depth.x || !underPerspective() ? withinLayer(z, pixel.z, layerSlot) : z;
  if ((vertex.look.y & kAdditiveMotes) != 0u) tint.a = -tint.a;
#endif
  placeVertex(vertex.position, pixel, z);

  vec3 inLinear = linearFromSrgb(tint.rgb) * linearFromSrgb(vertex.color.rgb);
  vPosition = vertex.position;
  vUv = vertex.uv;
  vNormal = vertex.normal;
  vColor = vec4(frame.linear != 0.0 ? inLinear : tint.rgb * vertex.color.rgb, vertex.color.a);
  vTakes = vec4(takesOf(vertex.look.y), tint.a);
#if defined(SHOW_PICK) && defined(BRUSH)
  vTakes.xy = codeOf(0u, uint(gl_VertexID >> 2) / 3u);
#elif defined(SHOW_PICK) && defined(MOTES)
  vTakes.xy = codeOf(3u, uint(firstRecord));
#elif defined(SHOW_PICK)
  vTakes.xy = codeOf(0u, uint(firstRecord + gl_InstanceID));
#endif
}
