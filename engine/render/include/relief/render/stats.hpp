// What a frame drew, and what that took.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace relief::render {

struct PassStats {
  std::string_view name;
  int drawCalls = 0;
  std::size_t triangles = 0;
  double milliseconds = 0;
  double gpuMilliseconds = 0;  // see Renderer::setTimesGpu
};

// In units. Depths run along the view axis: from the world's origin, or under perspective from the eye.
struct CascadeStats {
  double nearDepth = 0, farDepth = 0;
  double texelSize = 0;  // its longer side
};

// The bytes that an asset store takes in main memory.
struct AssetMemory {
  std::size_t images = 0, textures = 0, meshes = 0;
  std::size_t models = 0;  // This counts materials too.
  std::size_t fonts = 0, splats = 0;

  [[nodiscard]] std::size_t total() const { return images + textures + meshes + models + fonts + splats; }
};

struct FrameStats {
  int drawCalls = 0;
  int sprites = 0;  // in view
  int tiles = 0;    // in view
  std::size_t uploadedBytes = 0;
  int meshes = 0;  // brushes and instances in view
  int lights = 0;  // in view
  int shadowedLights = 0;
  std::size_t shadowTexels = 0;  // drawn anew; 0 while the shadow maps hold
  std::vector<CascadeStats> cascades;
  // Find one by its name, since some are listed only in a frame that has them.
  std::vector<PassStats> passes;
  std::size_t particles = 0;     // alive, of the emitters in view
  std::size_t splats = 0;        // of the clouds in view, at their levels of detail
  std::size_t sortedSplats = 0;  // sorted anew; 0 while their order holds
  // What the GPU holds of particles and splats, and of their order.
  std::size_t particleBytes = 0, splatBytes = 0, sortBytes = 0;
  // Each stalls the frame, unless a GPU builds it in the background for a large batch. See Renderer::prepare.
  int shadersBuilt = 0;
  // The GPU holds so much of the scene's asset store, with mipmaps. Renderers on one device share it.
  std::size_t atlasBytes = 0, textureBytes = 0, meshBytes = 0;
  std::size_t waitingImages = 0;  // The scene does not use these yet, so later frames will send them.
  AssetMemory assetMemory;
  std::size_t lightShadowBytes = 0;  // This is the atlas of the lights' shadow maps.
  int mirrors = 0;                   // The scene was drawn so many more times, for water.
  std::size_t probes = 0;            // Bounced light is kept in so many.
  std::size_t probeRays = 0;         // So many were traced for it; 0 while the scenery and the light hold.
  std::size_t reusedPixels = 0;      // So many were copied from the last frame, and not drawn.
  // So many sprites and tiles were left to the GPU to cull. `sprites` and `tiles` lack them.
  std::size_t computeCulled = 0;
  float resolution = 1;  // The scene was drawn at this share of the view's width and height.
};

}  // namespace relief::render
