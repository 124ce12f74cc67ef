// The uniforms that all shaders share, and the GLSL for each layout and constant that is no drawable's own.
#pragma once

#include <array>
#include <glm/vec4.hpp>
#include <relief/render/light.hpp>
#include <relief/render/marks.hpp>

#include "shading/shader_text.hpp"

namespace relief::render {

// What is the same for every vertex of a frame.
struct FrameBlock {
  glm::vec4 rowX, rowY, rowW;  // These give homogeneous pixels from a point relative to the view origin.
  glm::vec3 axis;
  float pixelsPerUnit;   // Under perspective this holds at depth 1.
  glm::vec3 originHigh;  // The view origin is the sum of this and `originLow`.
  float perspective;     // This and the other switches are 0 or 1.
  glm::vec3 originLow;
  float ySort;
  glm::vec3 depthAxis;   // See CardPlane.
  float stepPixels;      // See DepthRange.
  glm::vec2 depths;      // The depth buffer spans these.
  glm::vec2 clipDepths;  // What is outside these, along the view axis, is clipped away.
  glm::vec2 size;
  float layerSlots, linear;
  float biasSlack, snapsSprites;
  float mirrorHeight;                       // A mirror's view clips what is below this, from the view origin.
  float time;                               // These are the scene's seconds, modulo kTimePeriod.
  std::array<glm::vec4, 3> pointFromPixel;  // See ViewConstants.
  glm::vec2 wind;
  float gusts, pusherCount;
  glm::vec2 cornerInWhole, wholeSize;          // See Piece.
  std::array<glm::vec4, kMaxPushers> pushers;  // Their feet are in the world.
  glm::vec3 unused{0};
  float resolution;  // See Piece.
};

// A float of so many seconds still tells two thousandths apart.
inline constexpr double kTimePeriod = 4096;

// A cutaway's box is so much larger, so that a face which lies on it is inside however its pixels round.
inline constexpr float kCutawayMargin = 2e-3f;

inline constexpr int kMostSamples = 16;  // A driver may give more than it is asked for.

// A frame's light and fog, relative to the view origin and in linear light.
struct LightBlock {
  glm::vec4 viewAxis, ambient, sunColor;
  glm::vec4 sunX, sunY;  // These are the axes of the sun's maps.
  glm::vec4 sunZ;        // This is the way that its light travels.
  glm::vec4
      sunDepth;  // This has a map's depth to a unit, its depth at the origin, and 1 / its side in texels.
  glm::vec4 fogColor;  // Its w is the logarithm of the density at the origin's height.
  glm::vec4 fogShape;  // This has the falloff, the depth where fog starts, the longest march, and the shade.
  glm::vec4 shaftColor;
  glm::vec4 airLow, airHigh;  // Rays are marched in this box.
  glm::vec4 shaftGrid;        // A pixel's place in the shaft volume is pixel * xy + zw.
  glm::vec4 bins;  // This has 1 / a light bin's side in pixels, the bins in a row, and the side of the
                   // lights' pages.
  // This has the nearest and the farthest depth in view, the depth of the background, and a mirror's height.
  glm::vec4 seenDepths;
  // The bins, their entries, the decals and the fog of war start at these rows of the light table.
  glm::vec4 tableRows;
  glm::vec4 warGrid;   // This has the origin's place in quads, the quads to a unit, and 1 for the plane XZ.
  glm::vec4 warQuads;  // This has how many quads there are each way, and half the width of an edge.
  glm::vec4 warUnseen, warRemembered;  // The second's w is its saturation.
  glm::vec4 background;                // It is linear, and is not premultiplied.
  glm::vec4 worldPixel;                // A pixel plus this is one of a lattice that keeps to the world.
  glm::vec4 skyZenith, skyHorizon, skyGround;
  std::array<glm::vec4, 3> skyFit;   // See SkyLight.
  glm::vec4 probeGrid, probeChunks;  // See ProbeGrid.
  // For each cascade, the first has the low and high corner of what it holds, along sunX and sunY. The second
  // has its texels to a unit, and its texel at the origin. The third has the view depth at which it has faded
  // out, 1 / the length of that fade, and its texel's size.
  std::array<glm::vec4, kMaxCascades> windows, mappings, ends;
  std::array<glm::vec4, kMostSamples> samples;  // These count from a pixel's centre.
  // Each has two rows: feet and strength, then height and radius. For a box they are its corners, and the
  // last w is 1.
  std::array<glm::vec4, std::size_t{2} * kMaxCutaways> cutaways;
};

// The numbers of a Material. Each mapping is the two rows of a matrix, which are applied to (u, v, 1).
struct MaterialRecord {
  std::array<glm::vec4, 2> colorMapping, normalMapping, emissiveMapping, pbrMapping;
  glm::vec3 emission;
  float cutoff;
  float normalStrength;
  float mipBias;
  float roughness, metalness;
};

// What the passes of depth of field and of tone mapping are told.
struct PostRecord {
  // A point lies dot(focusPlane, (its pixel, 1)) + its depth * focusSlope - focusOffset past the plane of
  // focus. Under perspective the first term is multiplied by the depth instead.
  glm::vec3 focusPlane;
  float focusOffset;
  glm::vec2 depths;  // Under perspective these are inverse.
  float layerSlots, focusSlope;
  float focusRange, inverseFade, blurPixels, bloomIntensity;
  glm::vec3 tint;  // It includes the exposure.
  float vignette;
  glm::vec3 lift;
  float contrast;
  glm::vec2 halvedPerPixel;  // This takes a pixel to its place in a picture of half the size.
  float saturation, unused;
  glm::vec2 wholePerPixel, cornerFromMiddle;  // These take it to its place in the whole picture.
};

void declareSharedLayouts(ShaderTexts& texts);

}  // namespace relief::render
