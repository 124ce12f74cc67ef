#include "gpu/caps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "gpu/bindings.hpp"

namespace relief::render::gpu {
namespace {

struct Profile {
  bool gpu = false, software = false, strict = false, coarse = false;
};

Result<Profile> profileOf(std::string_view words) {
  Profile profile;
  while (!words.empty()) {
    const std::string_view word = words.substr(0, words.find(','));
    words.remove_prefix(std::min(words.size(), word.size() + 1));
    if (word == "gpu") {
      profile.gpu = true;
    } else if (word == "software") {
      profile.software = true;
    } else if (word == "strict") {
      profile.strict = true;
    } else if (word == "coarse") {
      profile.coarse = true;
    } else {
      return fail(ErrorCode::InvalidArgument, "", "RELIEF_PROFILE",
                  fmt::format(R"("{}" is none of gpu, software, strict and coarse)", word));
    }
  }
  return profile;
}

bool namesSoftware(std::string_view renderer) {
  constexpr std::array<std::string_view, 4> kNames{"llvmpipe", "softpipe", "Software", "SwiftShader"};
  return std::ranges::any_of(
      kNames, [&](std::string_view name) { return renderer.find(name) != std::string_view::npos; });
}

void limitToEs(Caps& caps, bool isWebGl) {
  caps.path = GlPath::Es30;
  caps.glslVersion = 300;
  caps.immutableTextures = caps.srgbResolve = true;
  caps.bufferTextures = caps.clipDistances = caps.depthClamp = caps.sampleControl = false;
  caps.srgbSwitch = caps.blendsFloats = caps.timestamps = caps.proxyTextures = caps.blocksAsTables = false;
  caps.dots = caps.textureGather = false;
  caps.drawBuffers = 4;
  caps.errorsStall = isWebGl;
}

}  // namespace

Result<Caps> Caps::of(const DriverFacts& driver, std::optional<GlPath> path, std::string_view profile) {
  const Result<Profile> forced = profileOf(profile);
  if (!forced) return fail(forced.error());
  const int version = forced->strict ? 41 : driver.version;
  const bool software = forced->software || (!forced->gpu && namesSoftware(driver.renderer));
  // A software driver reads storage buffers one vertex at a time, and buffer textures many at once.
  const bool uses43 = !driver.isEs && version >= 43 && (path ? path == GlPath::Gl43 : !software);
  Caps caps{.path = uses43 ? GlPath::Gl43 : GlPath::Gl41,
            .glslVersion = uses43 ? 430 : 410,
            .subpixelBits = forced->coarse ? 4 : std::clamp(driver.subpixelBits, 4, 8),
            .computeShaders = uses43,
            // OpenGL 4.3 allows a driver to have no storage buffers in vertex shaders.
            .storageBuffers = uses43 && driver.vertexStorageBlocks >= kVertexTableSlots,
            .immutableTextures = uses43,
            .programBinaries = driver.binaryFormats > 0 && !software,
            .parallelCompile = driver.hasParallelCompile && !forced->strict,
            .clipControl = driver.hasClipControl,
            .srgbResolve = version >= 44,
            .isSoftware = software,
            .specialisesShaders = software,
            .compilesAtFirstDraw = software && namesSoftware(driver.renderer),
            .flushesLongDraws = software && namesSoftware(driver.renderer) && !driver.isWebGl,
            .clipsOccluded = software,
            .blocksAsTables = software && !uses43,
            .blocksAsVaryings =
                software && driver.isEs && driver.renderer.find("SwiftShader") != std::string_view::npos,
            .skipsOnlyReads = software && driver.isEs,
            .encodesSlowly = software && driver.isEs,
            .stagesWrites = !software,
            .mergesCopies = !software,
            .snapsVertices = forced->coarse};
  if (driver.isEs) limitToEs(caps, driver.isWebGl);
  return caps;
}

}  // namespace relief::render::gpu
