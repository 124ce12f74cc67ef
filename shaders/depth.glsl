// A point's place in the depth buffer: its layer's share, its depth along the view axis, and its rank among the
// faces in its plane. The constants have twins, with their reasons, in plan/frame_plan.hpp.
#include "frame.glsl"

const float kRankPixels = 1.0 / 64.0;
const float kRankUnits = 3.0 / 65536.0;
const float kRankDepth = 1.0 / 1048576.0;

// How far one rank moves a plane along the axis of an orthographic view.
float rankDistance(vec3 normal) {
  float facing = abs(dot(normal, frame.axis.xyz));
  float slopeStep = kRankPixels * sqrt(max(1.0 - facing * facing, 0.0)) / frame.axis.w;
  return (slopeStep + kRankUnits + frame.rankSlack) / max(facing, 0.02);
}

// Returns clip z. `point` is where the vertex is drawn, with clip w `w`; it takes the depth that the plane
// dot(normal, p) = offset has on the same view ray, brought `forward` from an anchor at `anchorDistance`.
float clipDepth(vec3 point, float w, vec3 normal, float offset, float forward, float anchorDistance, float rank,
                float layerSlot) {
  float nearDepth = frame.depth.x;
  float farDepth = frame.depth.y;

  float inLayer;  // 0 to 1, times w
  if (underPerspective()) {
    // 1 / depth is linear across the picture, and so is each term added to it: ranked faces stay plane.
    float facing = abs(dot(normal, frame.axis.xyz));
    float units = kRankUnits + frame.rankSlack;
    float slopeStep = kRankPixels * sqrt(max(1.0 - facing * facing, 0.0)) / frame.axis.w;
    float shrink = max(1.0 - forward / anchorDistance, 1e-3);
    float eyeToPlane = max(abs(offset) * shrink, 1e-4);
    float wOverDepth = dot(normal, point) * sign(offset) / eyeToPlane;
    wOverDepth += rank * (wOverDepth * units + w * slopeStep) / eyeToPlane;
    inLayer = (w / nearDepth - wOverDepth) / (1.0 / nearDepth - 1.0 / farDepth);
  } else {
    float depth = dot(point, frame.axis.xyz) - forward - rank * rankDistance(normal);
    inLayer = (depth - nearDepth) / (farDepth - nearDepth);
  }
  float window = ((frame.layerSlots - 1.0 - layerSlot) * w + inLayer) / frame.layerSlots - rank * kRankDepth * w;
  return 2.0 * window - w;
}

// Holds clip z inside its layer's share, for things that the depth range was not fitted to.
float withinLayer(float z, float w, float layerSlot) {
  vec2 ends = 2.0 * (frame.layerSlots - layerSlot - vec2(0.999, 0.001)) / frame.layerSlots - 1.0;
  return w > 0.0 ? clamp(z, ends.x * w, ends.y * w) : ends.x * w;
}

// `pixel` is toPixels of `point`.
void placeVertex(vec3 point, vec3 pixel, float z) {
  gl_Position = vec4(2.0 * pixel.xy / frame.size - pixel.z, z, pixel.z);
#ifdef FULL
  gl_ClipDistance[0] = dot(point, frame.axis.xyz) - frame.depth.z;
  gl_ClipDistance[1] = frame.depth.w - dot(point, frame.axis.xyz);
#endif
}
