// Numbers and layouts that C++ and GLSL each spell out must agree.
#include <bit>
#include <cstddef>
#include <map>
#include <sstream>

#include "passes/light_buffers.hpp"
#include "passes/scene_buffers.hpp"
#include "passes/shaft_pass.hpp"
#include "plan/decal_bins.hpp"
#include "plan/motes/particle_motion.hpp"
#include "plan/surface.hpp"
#include "resources/hull.hpp"
#include "resources/shader_text.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

std::string shaders() {
  return take(ShaderTexts().of("quad.vert")) + take(ShaderTexts().of("quad.frag")) +
         take(ShaderTexts().of("body.vert")) + take(ShaderTexts().of("particle_step.comp"));
}

// The value of `const TYPE name = A;` or `= A / B;`.
double constant(const std::string& name) {
  const std::string text = shaders();
  const std::size_t start = text.find(" " + name + " = ");
  REQUIRE(start != std::string::npos);
  const std::string value =
      text.substr(start + name.size() + 4, text.find(';', start) - start - name.size() - 4);
  const std::size_t slash = value.find('/');
  return std::stod(value) / (slash == std::string::npos ? 1 : std::stod(value.substr(slash + 1)));
}

TEST_CASE("the shaders' constants equal their twins") {
  const std::vector<std::pair<std::string, double>> twins{
      {"kRankPixels", kRankPixels},
      {"kRankUnits", kRankUnits},
      {"kRankDepth", kRankDepth},
      {"kGrazing", kGrazing},
      {"kSnapBias", kSnapBias},
      {"kCutsAway", kCutsAway},
      {"kDecalBinShift", kDecalBinShift},
      {"kTipStartCosine", kTipStartCosine},
      {"kYSortTip", kYSortTip},
      {"kHullStepsPerTexel", kHullStepsPerTexel},
      {"kAtlasPageSide", kAtlasPageSide},
      {"kPaintedQuad", kPaintedQuad},
      {"kTileKind", static_cast<int>(ItemKind::Tile)},
      {"kCard", static_cast<int>(Shape::Card)},
      {"kFlat", static_cast<int>(Shape::Flat)},
      {"kBox", static_cast<int>(Shape::Box)},
      {"kPainted", static_cast<int>(Lighting::Painted)},
      {"kUnlit", static_cast<int>(Lighting::Unlit)},
      {"kLightingBits", kLightingBits},
      {"kReceivesShadows", kReceivesShadows},
      {"kInside", BodyRecord::kInside},
      {"kSidesShift", BodyRecord::kSidesShift},
      {"kCrossStart", kCrossStart},
      {"kDiscStart", kDiscStart},
      {"kDiscHeight", kDiscHeight},
      {"kLightNearShare", kLightNearShare},
      {"kLightMapRim", kLightMapRim},
      {"kShaftLayers", kShaftLayers},
      {"kDimmed", kDimmed},
      {"kQuadsPerInstance", gpu::kQuadsPerInstance},
      {"kThreadsPerGroup", kThreadsPerGroup},
      {"kParticleKind", static_cast<int>(MoteKind::Particle)},
      {"kSplatKind", static_cast<int>(MoteKind::Splat)},
      {"kMoteKindShift", kMoteKindShift},
      {"kHeaderRows", sizeof(MoteHeader) / 16.0},
      {"kGroupRows", sizeof(MoteGroup) / 16.0},
      {"kMotionRows", sizeof(ParticleMotion) / 16.0},
      {"kAdditiveMotes", MoteGroup::kAdditive},
      {"kFilteredMotes", MoteGroup::kFiltered},
      {"kMomentShift", kMomentShift},
      {"kMomentsPerSecond", kMomentsPerSecond},
      {"kEddyWaves", kEddyWaves},
      {"kDrawSpeed", static_cast<int>(Draw::Speed)},
      {"kDrawPlaceX", static_cast<int>(Draw::PlaceX)},
      {"kDrawPlaceU", static_cast<int>(Draw::PlaceU)},
      {"kBoxShape", static_cast<int>(EmitterShape::Box)},
      {"kSphereShape", static_cast<int>(EmitterShape::Sphere)},
      {"kConeShape", static_cast<int>(EmitterShape::Cone)},
      {"kFacesVelocity", static_cast<int>(Facing::Velocity)},
      {"kFacesGround", static_cast<int>(Facing::Ground)},
      {"kLeastLogScale", kLeastLogScale},
      {"kLogScaleSteps", kLogScaleSteps},
      {"kAboveCrease", static_cast<int>(Part::AboveCrease)},
      {"kBelowCrease", static_cast<int>(Part::BelowCrease)},
      {"kWholeOnGround", static_cast<int>(Part::WholeOnGround)}};
  for (const auto& twin : twins) {
    CAPTURE(twin.first);
    CHECK(constant(twin.first) == Near(twin.second, 1e-7 * std::abs(twin.second)));
  }
  CHECK(shaders() == Containing{"kSampleNudge = vec2(1.0, -1.0) / 256.0;"});
  CHECK(kSampleNudge == glm::vec2(1, -1) / 256.0f);
}

using Offsets = std::map<std::string, std::size_t>;

// Of each field of a uniform block by the rules of std140, and under "" its size.
Offsets offsetsOf(const std::string& blockName) {
  const std::string text = shaders();
  std::istringstream block(text.substr(text.find('\n', text.find(blockName + " {")) + 1));
  Offsets offsets;
  std::size_t end = 0;
  for (std::string type, name, comment; block >> type >> name && !type.starts_with("}");
       std::getline(block, comment)) {
    const std::size_t size = type.starts_with("vec") ? 4 * std::stoul(type.substr(3)) : 4;
    const std::size_t alignment = std::bit_ceil(size);
    const std::size_t nameEnd = name.find_first_of("[;");
    const std::size_t start = offsets[name.substr(0, nameEnd)] =
        (end + alignment - 1) / alignment * alignment;
    end = start + (size * (name[nameEnd] == '[' ? std::stoul(name.substr(nameEnd + 1)) : 1));
  }
  offsets[""] = (end + 15) / 16 * 16;
  return offsets;
}

#define FIELD(name) {#name, offsetof(Block, name)}

TEST_CASE("the frame's block has each field where std140 puts it") {
  using Block = FrameBlock;
  CHECK(offsetsOf("uniform Frame") == Offsets{FIELD(rowX),
                                              FIELD(rowY),
                                              FIELD(rowW),
                                              FIELD(axis),
                                              FIELD(originHigh),
                                              FIELD(originLow),
                                              FIELD(depth),
                                              FIELD(size),
                                              FIELD(layerSlots),
                                              FIELD(linear),
                                              FIELD(chunkShift),
                                              FIELD(tileLayersAt),
                                              FIELD(wordsPerQuad),
                                              FIELD(rankSlack),
                                              FIELD(snapsSprites),
                                              {"", sizeof(Block)}});
}

TEST_CASE("so has the light's") {
  using Block = LightBlock;
  CHECK(offsetsOf("struct LightBlock") ==
        Offsets{FIELD(viewAxis),    FIELD(ambient),  FIELD(sunColor),   FIELD(sunX),     FIELD(sunY),
                FIELD(sunZ),        FIELD(sunDepth), FIELD(windows),    FIELD(mappings), FIELD(ends),
                FIELD(fogColor),    FIELD(fogShape), FIELD(shaftColor), FIELD(airLow),   FIELD(airHigh),
                FIELD(shaftGrid),   FIELD(samples),  FIELD(seenDepths), FIELD(cutaways), FIELD(bins),
                {"", sizeof(Block)}});
}

}  // namespace
}  // namespace relief::test
