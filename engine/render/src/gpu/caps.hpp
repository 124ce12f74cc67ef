// What a driver can do, and how it is best used. Nothing else in the engine looks at an OpenGL version or at
// a renderer's name.
#pragma once

#include <cstddef>
#include <optional>
#include <relief/render/gpu/device.hpp>
#include <string_view>

namespace relief::render::gpu {

// What a driver reports of itself.
struct DriverFacts {
  std::string_view renderer;
  int version = 41;  // This is ten times the major version plus the minor one.
  int subpixelBits = 8;
  int vertexStorageBlocks = 0, binaryFormats = 0;
  bool hasParallelCompile = false, hasClipControl = false;
  bool isEs = false, isWebGl = false;
};

struct Caps {
  // `profile` holds the words of RELIEF_PROFILE, which make one driver stand in for another:
  //   gpu, software  The driver is treated as that kind, whatever it is.
  //   strict         Nothing is used that OpenGL 4.1 does not promise.
  //   coarse         Vertices snap to 1/16 of a pixel, which is all that OpenGL promises.
  [[nodiscard]] static Result<Caps> of(const DriverFacts& driver, std::optional<GlPath> path,
                                       std::string_view profile);

  GlPath path = GlPath::Gl41;
  int glslVersion = 410;
  int subpixelBits = 8;

  bool computeShaders = false;
  bool storageBuffers = false;  // The tables of vertex shaders are storage buffers, not buffer textures.
  bool immutableTextures = false;
  bool programBinaries = false;
  bool parallelCompile = false;
  bool clipControl = false;
  bool srgbResolve = false;  // A blit averages sRGB samples in linear light.

  // OpenGL ES 3.0 lacks these. Each comment says what stands in.
  bool bufferTextures = true;  // A table is a 2D texture.
  bool clipDistances = true;   // The fragment shader discards.
  bool depthClamp = true;      // A caster's fragment shader writes its depth.
  bool sampleControl = true;   // Alpha-to-coverage stands in for sample masks, at the standard positions.
  bool textureGather = true;   // The sun's maps are read by hardware PCF.
  bool srgbSwitch = true;      // An sRGB target always encodes, so a pass copies it to plain bytes.
  bool blendsFloats = true;    // A precise picture is drawn in half floats.
  bool timestamps = true;      // The processor's clock times the GPU.
  bool proxyTextures = true;   // A texture is held against the driver's limits.
  bool dots = true;     // A point primitive may be held to one pixel, so a tiny particle is a quad too.
  int drawBuffers = 8;  // The shaft volume takes two passes.

  // Asking for errors waits for a browser's GPU process, so it is done only after memory was asked for.
  bool errorsStall = false;
  bool isSoftware = false;
  // A software rasteriser runs both sides of a branch, so each mixture of features gets a program of its own.
  bool specialisesShaders = false;
  // It generates its machine code at the first draw, and no record that it reads there can harm it.
  bool compilesAtFirstDraw = false;
  // It sets up triangles on the caller's thread, and its other threads start on their pixels only at a flush.
  bool flushesLongDraws = false;
  bool clipsOccluded = false;     // It pays for hidden pixels, so the plan cuts them away.
  bool blocksAsTables = false;    // It reads a buffer texture faster than a uniform block.
  bool blocksAsVaryings = false;  // It reads a varying faster than a uniform block, and has 31 of them.
  // It skips a texture read that none of 2x2 pixels needs, but no arithmetic, and it shades hidden pixels.
  bool skipsOnlyReads = false;
  bool encodesSlowly = false;  // It writes whole floats far faster than sRGB bytes.
  // A GPU may still be reading a buffer, so an edit goes through a copy that it queues.
  bool stagesWrites = false;
  // A tiling GPU stores and reloads a target at each blit, so one large copy beats many small ones.
  bool mergesCopies = false;
  bool snapsVertices = false;  // The vertex shaders imitate a rasteriser that has only `subpixelBits`.
};

}  // namespace relief::render::gpu
