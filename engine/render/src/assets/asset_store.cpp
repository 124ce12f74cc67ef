#include "assets/asset_store.hpp"

namespace relief::render {

HeldAssets& AssetStore::tableOf(AssetId::Kind kind) {
  // These follow the order of AssetId::Kind.
  const std::array<HeldAssets*, 8> tables{
      &images, &library.textures, &library.materials, &library.meshes, &models, &fonts, &effects, &splatSets};
  return *tables.at(static_cast<std::size_t>(kind));
}

const StoredModel& AssetStore::model(ModelId id) const {
  static const StoredModel kNoModel;
  const StoredModel* stored = models.find(id);
  return stored != nullptr ? *stored : kNoModel;
}

const StoredSplats& AssetStore::splatSet(SplatSetId id) const {
  static const StoredSplats kNoSplats;
  const StoredSplats* stored = splatSets.find(id);
  return stored != nullptr ? *stored : kNoSplats;
}

}  // namespace relief::render
