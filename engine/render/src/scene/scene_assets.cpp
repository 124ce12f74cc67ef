// The part of Scene that adds assets, and that follows their changes.
#include "scene/repairs.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

// The kinds of thing that an edit may have outdated.
struct Outdated {
  bool art = false, objects = false, clouds = false;
};

Outdated outdatedSince(std::uint64_t seen, const SceneData& scene) {
  Outdated outdated{.art = scene.atlas.takeLostTrack()};
  const bool isKnown = scene.store->core.reshapes().since(seen, [&](const AssetEdit& edit) {
    switch (edit.id.kind()) {
      case AssetId::Kind::Image:
        outdated.art |= scene.atlas.uses(static_cast<ImageId>(edit.id.number()));
        break;
      case AssetId::Kind::SplatSet: outdated.clouds = true; break;
      case AssetId::Kind::Font: break;
      default: outdated.objects = true;
    }
  });
  return isKnown ? outdated : Outdated{true, true, true};
}

}  // namespace

Assets& Scene::assets() { return data_->assets; }
const Assets& Scene::assets() const { return data_->assets; }

const SceneData& Scene::data() const {
  followAssets();
  data_->effectTraits.update(data_->effects, data_->environment.wind.has_value());
  data_->hasEffects = data_->effectTraits.hasAny();
  return *data_;
}

// What a scene shows is defined by its assets as they are now, so this changes nothing that a caller can see.
void Scene::followAssets() const {
  const StoreCore& core = data_->store->core;
  if (data_->seenReshapes == core.reshapeCount()) return;
  const auto lock = core.lock();
  const Outdated outdated = outdatedSince(std::exchange(data_->seenReshapes, core.reshapeCount()), *data_);
  if (outdated.art) {
    data_->sprites.refresh();
    data_->tiles.refresh();
  }
  if (outdated.clouds) data_->clouds.refresh();
  if (outdated.objects) {
    const_cast<Scene*>(this)->refreshFigures();
    data_->meshes.refresh();
  }
}

Result<ImageId> Scene::addImage(const Pixels& pixels) { return assets().addImage(pixels); }
Result<ImageId> Scene::addImage(const Pixels& sheet, PixelRect part) {
  return assets().addImage(sheet, part);
}
Result<ImageId> Scene::addImage(const Pixels& sheet, PixelRect part, ImageMaps maps) {
  return assets().addImage(sheet, part, maps);
}
glm::ivec2 Scene::imageSize(ImageId image) const { return assets().imageSize(image); }

Result<TextureId> Scene::addTexture(Pixels pixels) { return assets().addTexture(std::move(pixels)); }
MaterialId Scene::addMaterial(const Material& material) { return assets().addMaterial(material); }
// It is repaired here, so that it shares its one warning with deformInstance.
MeshId Scene::addMesh(Mesh mesh) {
  return assets().addMesh(repaired(std::move(mesh), data_->repair("a mesh")));
}
ModelId Scene::addModel(Model model) { return assets().addModel(std::move(model)); }
const Model& Scene::model(ModelId id) const { return assets().model(id); }
Result<SplatSetId> Scene::addSplatSet(const SplatSet& set) { return assets().addSplatSet(set); }

Result<FontId> Scene::addFont(const std::filesystem::path& file, std::optional<FontId> fallback) {
  return assets().addFont(file, fallback);
}

EffectId Scene::addEffect(Effect effect) { return assets().addEffect(std::move(effect)); }
void Scene::setParameter(EffectId id, std::string_view name, const EffectValue& value) {
  assets().setParameter(id, name, value);
}

}  // namespace relief::render
