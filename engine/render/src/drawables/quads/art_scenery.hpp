// Gives the scenery the faces of art, with the colours and the holes that its texels have.
#pragma once

#include "drawables/quads/art_caster.hpp"
#include "scenery/patch_builder.hpp"

namespace relief::render {

// Starts a thing of art that stands at `position`. It returns whether its faces are wanted.
[[nodiscard]] bool beginArt(glm::dvec3 position, Shape shape, const AtlasTexels& texels,
                            const CasterLook& look, PatchBuilder& builder);
// Adds a face. `texelOf` takes (u, v, 1) to a texel of the piece.
void addArtFace(SceneryFace face, const glm::mat3x2& texelOf, const AtlasTexels& texels,
                const CasterLook& look, PatchBuilder& builder);

void addArtScenery(const ArtCaster& caster, PatchBuilder& builder);
// `worldFromDepth` takes a texel and its value to the world.
void addDepthArtScenery(const glm::dmat4x3& worldFromDepth, const AtlasTexels& texels,
                        const DepthTexels& depth, const CasterLook& look, PatchBuilder& builder);

}  // namespace relief::render
