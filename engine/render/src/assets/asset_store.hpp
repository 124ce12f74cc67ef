// All the assets that some scenes share. Each Assets object is one holder of it.
#pragma once

#include "assets/effect_store.hpp"
#include "assets/font_face.hpp"
#include "assets/image_store.hpp"
#include "assets/mesh_library.hpp"
#include "assets/splat_packing.hpp"

namespace relief::render {

// In each of these, `revision` rises when the asset is replaced, and is 0 for one that is gone.
struct StoredModel {
  Model model;
  // It had so many before it was replaced. A game may go on naming those, and they then play nothing.
  std::size_t earlierAnimations = 0;
  std::uint64_t revision = 0;
};

struct StoredFont {
  std::optional<FontFace> face;  // It needs the store's lock, since it has a current size.
  std::optional<FontId> fallback;
  std::uint64_t revision = 0;
};

struct StoredSplats : PackedSplats {
  std::uint64_t revision = 0;
};

struct AssetStore {
  [[nodiscard]] HeldAssets& tableOf(AssetId::Kind kind);

  // For one that was removed, these return one that is empty.
  [[nodiscard]] const StoredModel& model(ModelId id) const;
  [[nodiscard]] const StoredSplats& splatSet(SplatSetId id) const;

  StoreCore core;
  ImageStore images{core};
  MeshLibrary library{core};
  EffectStore effects{core, library};
  AssetTable<ModelId, StoredModel> models{core, {"UnknownModel"}};
  AssetTable<FontId, StoredFont> fonts{core, {"UnknownFont", true}};
  AssetTable<SplatSetId, StoredSplats> splatSets{core, {"UnknownSplatSet"}};
};

// Throws Misuse unless each of its numbers names something, and each list has the length that it should.
void expectSound(const Model& model, const MeshLibrary& library);
// Returns whether the part's skin and morph targets are for a mesh of so many vertices.
[[nodiscard]] bool canDeform(const ModelPart& part, std::size_t vertices);

}  // namespace relief::render
