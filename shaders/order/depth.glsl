// A point's place in the depth buffer follows from its layer's slot, its depth, and its depth bias among the faces in
// its plane. See order/depth_range.hpp.
#include "common/frame.glsl"
#define VARYING out
#include "order/clip_planes.glsl"
#include "generated/lighting.glsl"
#if (defined(SUN_ROWS_AS_VARYINGS) && defined(SUN)) || defined(TWO_SLABS)
#include "lighting/sun_rows.glsl"
#endif

// Returns how far a step of bias must move a plane along its normal, to outweigh the snapping of its vertices.
float snapError(vec3 normal) {
  return frame.stepPixels * length(frame.depthAxis * dot(normal, frame.axis) - normal) / frame.pixelsPerUnit;
}

// Returns how far a step of bias moves a plane along the axis of an orthographic view.
float biasDistance(vec3 normal) {
  return (snapError(normal) + kBiasUnits + frame.biasSlack) / max(abs(dot(normal, frame.axis)), 0.02);
}

// Returns clip z. `point` is where the vertex is drawn, with clip w `w`. It takes the depth that the plane
// dot(normal, p) = offset has on the same view ray, brought `forward` from an anchor at `anchorDistance`. `bias`
// counts steps.
float clipDepth(vec3 point, float w, vec3 normal, float offset, float forward, float anchorDistance, float bias,
                float layerSlot) {
  float nearDepth = frame.depths.x;
  float farDepth = frame.depths.y;

  float inLayer;  // This runs from 0 to w.
  if (underPerspective()) {
    // 1 / depth is linear across the picture, and so is each term added to it, so biased faces stay plane.
    float units = kBiasUnits + frame.biasSlack;
    float shrink = max(1.0 - forward / anchorDistance, 1e-3);
    float eyeToPlane = max(abs(offset) * shrink, 1e-4);
    float wOverDepth = dot(normal, point) * sign(offset) / eyeToPlane;
    wOverDepth += bias * (wOverDepth * units + w * snapError(normal)) / eyeToPlane;
    inLayer = (w / nearDepth - wOverDepth) / (1.0 / nearDepth - 1.0 / farDepth);
  } else {
    float depth = dot(point, frame.depthAxis) - forward - bias * biasDistance(normal);
    inLayer = (depth - nearDepth) / (farDepth - nearDepth);
  }
  float window = ((frame.layerSlots - 1.0 - layerSlot) * w + inLayer) / frame.layerSlots - bias * kBiasDepth * w;
  return 2.0 * window - w;
}

// Holds clip z inside its layer's slot, for things that the depth range was not fitted to.
float withinLayer(float z, float w, float layerSlot) {
  vec2 ends = 2.0 * (frame.layerSlots - layerSlot - vec2(0.999, 0.001)) / frame.layerSlots - 1.0;
  return w > 0.0 ? clamp(z, ends.x * w, ends.y * w) : ends.x * w;
}

// `pixel` is toPixels(point).
void placeVertex(vec3 point, vec3 pixel, float z) {
#ifdef SUBPIXELS
  if (pixel.z > 0.0) pixel.xy = round(pixel.xy / pixel.z * SUBPIXELS) / SUBPIXELS * pixel.z;
#endif
  gl_Position = vec4(2.0 * pixel.xy / frame.size - pixel.z, z, pixel.z);
#ifdef SUN_ROWS_OF_BLOCK
  sunRows = SUN_ROWS_OF_BLOCK;
#endif
#ifdef CASCADE_ROWS_OF_BLOCK
  cascadeRows = CASCADE_ROWS_OF_BLOCK;
#endif
#ifdef FULL
  PAST_NEAR = dot(point, frame.axis) - frame.clipDepths.x;
  BEFORE_FAR = WITH_MIRROR ? point.z - frame.mirrorHeight : frame.clipDepths.y - dot(point, frame.axis);
#endif
}

// A card is mirrored about its feet, even where the view lays it on the ground. `height` is that of the vertex if it
// stood upright.
void clipAsStanding(float height) {
#ifdef FULL
  if (WITH_MIRROR) BEFORE_FAR = height - frame.mirrorHeight;
#endif
}
