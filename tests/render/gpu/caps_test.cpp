// What the engine makes of each kind of driver, and of a forced profile.
#include "gpu/caps.hpp"

#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;
using gpu::Caps;

constexpr gpu::DriverFacts kDesktop{"GeForce", 46, 8, 16, 1, true, true};
constexpr gpu::DriverFacts kMac{"Apple M1", 41, 4};
constexpr gpu::DriverFacts kLlvmpipe{"llvmpipe (LLVM 15)", 45, 8, 16, 1, true, true};

TEST_CASE("a GPU gets general programs, their binaries and the newest path that it has") {
  const Caps desktop = take(Caps::of(kDesktop, {}, ""));
  CHECK((desktop.computeShaders && desktop.storageBuffers && desktop.programBinaries &&
         desktop.parallelCompile));
  CHECK(!(desktop.specialisesShaders || desktop.clipsOccluded || desktop.blocksAsTables));
  const Caps mac = take(Caps::of(kMac, {}, ""));
  CHECK(mac.path == GlPath::Gl41);
  CHECK(mac.subpixelBits == 4);
  CHECK(!(mac.computeShaders || mac.srgbResolve || mac.programBinaries || mac.blocksAsTables));
}

TEST_CASE("a driver without storage buffers in vertex shaders still gets compute shaders") {
  const Caps caps = take(Caps::of({"Old", 43}, {}, ""));
  CHECK((caps.computeShaders && !caps.storageBuffers));
}

TEST_CASE("WebGL 2 gets a stand-in for all that it lacks, and is seldom asked for errors") {
  const Caps caps =
      take(Caps::of({.renderer = "ANGLE (Apple)", .version = 30, .isEs = true, .isWebGl = true}, {}, ""));
  CHECK((caps.path == GlPath::Es30 && caps.glslVersion == 300 && caps.drawBuffers == 4 && caps.errorsStall));
  CHECK(!(caps.computeShaders || caps.bufferTextures || caps.clipDistances || caps.depthClamp ||
          caps.sampleControl || caps.srgbSwitch || caps.isSoftware));
  const Caps software =
      take(Caps::of({.renderer = "ANGLE (SwiftShader)", .version = 30, .isEs = true}, {}, ""));
  CHECK((software.specialisesShaders && !software.blocksAsTables && !software.errorsStall));
}

TEST_CASE("a profile makes one driver stand in for another") {
  CHECK(take(Caps::of(kLlvmpipe, {}, "")).specialisesShaders);
  CHECK(take(Caps::of(kLlvmpipe, {}, "")).path == GlPath::Gl41);
  CHECK(take(Caps::of(kLlvmpipe, {}, "gpu")).path == GlPath::Gl43);
  CHECK(take(Caps::of(kDesktop, {}, "software")).clipsOccluded);
  const Caps mac = take(Caps::of(kLlvmpipe, {}, "gpu,strict,coarse"));
  CHECK((mac.glslVersion == 410 && mac.subpixelBits == 4 && mac.snapsVertices));
  CHECK(!(mac.isSoftware || mac.blocksAsTables || mac.srgbResolve || mac.parallelCompile));
  CHECK(errorOf(Caps::of(kLlvmpipe, {}, "gpu,fast")) == Containing{R"(RELIEF_PROFILE: "fast" is none of)"});
}

}  // namespace
}  // namespace relief::test
