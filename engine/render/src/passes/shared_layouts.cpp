#include "passes/shared_layouts.hpp"

#include <fmt/format.h>

#include "bounce/probe_block.hpp"
#include "lighting/card_shadows.hpp"
#include "lighting/light_bins.hpp"
#include "lighting/light_cache.hpp"
#include "order/depth_range.hpp"
#include "passes/shaft_pass.hpp"
#include "passes/surface_pass.hpp"
#include "plan/decal_bins.hpp"
#include "plan/overlay_list.hpp"
#include "plan/pick_codes.hpp"
#include "shading/glsl.hpp"
#include "shading/quad_run.hpp"

namespace relief::render {
namespace {

Glsl commonLayouts() {
  Glsl glsl;
  RELIEF_CONSTANT(glsl, kQuadsPerInstance);
  RELIEF_CONSTANT(glsl, kIndicesPerQuad);
  RELIEF_CONSTANT(glsl, kThreadsPerGroup);
  RELIEF_CONSTANT(glsl, kTableTextureShift);
  RELIEF_CONSTANT(glsl, kSampleNudgePixels);
  RELIEF_CONSTANT(glsl, kBiasUnits);
  RELIEF_CONSTANT(glsl, kBiasDepth);
  glsl.constant("kAtlasPageSide", float{kAtlasPageSide});
  RELIEF_BLOCK(glsl, FrameBlock, RELIEF_FIELD(rowX), RELIEF_FIELD(rowY), RELIEF_FIELD(rowW),
               RELIEF_FIELD(axis), RELIEF_FIELD(pixelsPerUnit), RELIEF_FIELD(originHigh),
               RELIEF_FIELD(perspective), RELIEF_FIELD(originLow), RELIEF_FIELD(ySort),
               RELIEF_FIELD(depthAxis), RELIEF_FIELD(stepPixels), RELIEF_FIELD(depths),
               RELIEF_FIELD(clipDepths), RELIEF_FIELD(size), RELIEF_FIELD(layerSlots), RELIEF_FIELD(linear),
               RELIEF_FIELD(biasSlack), RELIEF_FIELD(snapsSprites), RELIEF_FIELD(mirrorHeight),
               RELIEF_FIELD(time), RELIEF_FIELD(pointFromPixel), RELIEF_FIELD(wind), RELIEF_FIELD(gusts),
               RELIEF_FIELD(pusherCount), RELIEF_FIELD(cornerInWhole), RELIEF_FIELD(wholeSize),
               RELIEF_FIELD(pushers), RELIEF_FIELD(unused), RELIEF_FIELD(resolution));
  RELIEF_RECORD(glsl, MaterialRecord, RELIEF_FIELD(colorMapping), RELIEF_FIELD(normalMapping),
                RELIEF_FIELD(emissiveMapping), RELIEF_FIELD(emission), RELIEF_FIELD(cutoff),
                RELIEF_FIELD(normalStrength), RELIEF_FIELD(mipBias), RELIEF_FIELD(pbrMapping),
                RELIEF_FIELD(roughness), RELIEF_FIELD(metalness));
  return glsl;
}

Glsl lightingLayouts() {
  Glsl glsl;
  glsl.constant("kPainted", Lighting::Painted);
  glsl.constant("kUnlit", Lighting::Unlit);
  RELIEF_CONSTANT(glsl, kDimmed);
  RELIEF_CONSTANT(glsl, kLightingBits);
  RELIEF_CONSTANT(glsl, kReceivesShadows);
  RELIEF_CONSTANT(glsl, kCutsAway);
  RELIEF_CONSTANT(glsl, kHasPbrMap);
  RELIEF_CONSTANT(glsl, kBehindLayer);
  RELIEF_CONSTANT(glsl, kOcclusionLayer);
  RELIEF_CONSTANT(glsl, kOpaqueLayer);
  RELIEF_CONSTANT(glsl, kSunkLayer);
  RELIEF_CONSTANT(glsl, kWaterlineLayer);
  RELIEF_CONSTANT(glsl, kChunkShift);
  RELIEF_CONSTANT(glsl, kPlaneStepsPerCell);
  RELIEF_CONSTANT(glsl, kPocketSteps);
  RELIEF_CONSTANT(glsl, kRoughPocket);
  glsl.constant("kOpenProbe", ProbeState::Open);
  glsl.constant("kTracedProbe", ProbeState::Traced);
  glsl.constant("kBuriedProbe", ProbeState::Buried);
  RELIEF_CONSTANT(glsl, kCutawayMargin);
  RELIEF_CONSTANT(glsl, kCrossStart);
  RELIEF_CONSTANT(glsl, kDiscStart);
  RELIEF_CONSTANT(glsl, kLightNearShare);
  RELIEF_CONSTANT(glsl, kLightMapRim);
  RELIEF_CONSTANT(glsl, kShaftLayers);
  RELIEF_CONSTANT(glsl, kDecalBinShift);
  glsl.constant("kNearLayerShift", PeelStep::kNearLayerShift);
  glsl.constant("kSearches", PeelStep::kSearches);
  glsl.constant("kSkipsHidden", PeelStep::kSkipsHidden);
  glsl.constant("kMeasuresSunk", PeelStep::kMeasuresSunk);
  glsl.constant("kMeasuresWaterline", PeelStep::kMeasuresWaterline);
  glsl.constant("kLiquidDepthLayer", PeelStep::kLiquidDepthLayer);
  RELIEF_CONSTANT(glsl, kPickDrawn);
  RELIEF_CONSTANT(glsl, kPickCard);
  RELIEF_CONSTANT(glsl, kPickDrawableShift);
  RELIEF_BLOCK(glsl, LightBlock, RELIEF_FIELD(viewAxis), RELIEF_FIELD(ambient), RELIEF_FIELD(sunColor),
               RELIEF_FIELD(sunX), RELIEF_FIELD(sunY), RELIEF_FIELD(sunZ), RELIEF_FIELD(sunDepth),
               RELIEF_FIELD(fogColor), RELIEF_FIELD(fogShape), RELIEF_FIELD(shaftColor), RELIEF_FIELD(airLow),
               RELIEF_FIELD(airHigh), RELIEF_FIELD(shaftGrid), RELIEF_FIELD(bins), RELIEF_FIELD(seenDepths),
               RELIEF_FIELD(tableRows), RELIEF_FIELD(warGrid), RELIEF_FIELD(warQuads),
               RELIEF_FIELD(warUnseen), RELIEF_FIELD(warRemembered), RELIEF_FIELD(background),
               RELIEF_FIELD(worldPixel), RELIEF_FIELD(skyZenith), RELIEF_FIELD(skyHorizon),
               RELIEF_FIELD(skyGround), RELIEF_FIELD(skyFit), RELIEF_FIELD(probeGrid),
               RELIEF_FIELD(probeChunks), RELIEF_FIELD(windows), RELIEF_FIELD(mappings), RELIEF_FIELD(ends),
               RELIEF_FIELD(samples), RELIEF_FIELD(cutaways));
  RELIEF_RECORD(glsl, LightRecord, RELIEF_FIELD(position), RELIEF_FIELD(inverseRadius), RELIEF_FIELD(color),
                RELIEF_FIELD(scatter), RELIEF_FIELD(cone), RELIEF_FIELD(firstCell), RELIEF_FIELD(mapCells),
                RELIEF_FIELD(mapSide), RELIEF_FIELD(lostShadow));
  RELIEF_RECORD(glsl, DecalRecord, RELIEF_FIELD(position), RELIEF_FIELD(reach), RELIEF_FIELD(texelAxes),
                RELIEF_FIELD(middle), RELIEF_FIELD(page), RELIEF_FIELD(glows), RELIEF_FIELD(limits),
                RELIEF_FIELD(color));
  return glsl;
}

Glsl passLayouts() {
  Glsl glsl;
  glsl.constant("kSoftTones", ToneMapping::Soft);
  glsl.constant("kFilmicTones", ToneMapping::Filmic);
  RELIEF_RECORD(glsl, OverlayRecord, RELIEF_FIELD(origin), RELIEF_FIELD(across), RELIEF_FIELD(down),
                RELIEF_FIELD(page), RELIEF_FIELD(color), RELIEF_FIELD(texels), RELIEF_FIELD(cornersAcross),
                RELIEF_FIELD(cornersDown));
  RELIEF_RECORD(glsl, PostRecord, RELIEF_FIELD(focusPlane), RELIEF_FIELD(focusOffset), RELIEF_FIELD(depths),
                RELIEF_FIELD(layerSlots), RELIEF_FIELD(focusSlope), RELIEF_FIELD(focusRange),
                RELIEF_FIELD(inverseFade), RELIEF_FIELD(blurPixels), RELIEF_FIELD(bloomIntensity),
                RELIEF_FIELD(tint), RELIEF_FIELD(vignette), RELIEF_FIELD(lift), RELIEF_FIELD(contrast),
                RELIEF_FIELD(halvedPerPixel), RELIEF_FIELD(saturation), RELIEF_FIELD(wholePerPixel),
                RELIEF_FIELD(cornerFromMiddle));
  return glsl;
}

}  // namespace

void declareSharedLayouts(ShaderTexts& texts) {
  // GLSL 4.30 wants a literal in a layout.
  texts.addGenerated(
      "common", fmt::format("#define THREADS_PER_GROUP {}\n{}", kThreadsPerGroup, commonLayouts().text()));
  texts.addGenerated("lighting", lightingLayouts().text());
  texts.addGenerated("passes", passLayouts().text());
}

}  // namespace relief::render
