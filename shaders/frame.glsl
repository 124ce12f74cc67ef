// What is the same for every quad of a frame. Its twin is FrameBlock in passes/scene_buffers.hpp.
layout(std140) uniform Frame {
  vec4 rowX;       // homogeneous pixels from a point relative to the lens
  vec4 rowY;
  vec4 rowW;
  vec4 axis;       // w: pixels to a unit (under perspective, at depth 1)
  vec4 originHigh; // the lens's origin is the sum of these two; w: 1 under perspective
  vec4 originLow;  // w: 1 with ySort
  vec4 depth;      // near, far, and the depths where clipping starts and ends
  vec2 size;
  float layerSlots;
  float linear;    // 1 if blending is in linear light
  int chunkShift;
  int tileLayersAt;  // where the tile layers follow the art views in their table
  int wordsPerQuad;  // more than 1 if each reference is followed by a crop
  float rankSlack;
  float snapsSprites;
} frame;

#ifdef FULL
bool underPerspective() { return frame.originHigh.w != 0.0; }
#else
bool underPerspective() { return false; }
#endif

vec3 toPixels(vec4 point) { return vec3(dot(frame.rowX, point), dot(frame.rowY, point), dot(frame.rowW, point)); }

// Pixels are sampled this far from their centres, so that a texel's edge exactly on one, which is common, falls
// to the same side whatever the rounding.
const vec2 kSampleNudge = vec2(1.0, -1.0) / 256.0;
