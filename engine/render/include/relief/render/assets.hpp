// Images, textures, materials, meshes, models, fonts, effects and splat sets live in a store, which any
// number of scenes and renderers can share. An Assets object is one holder of that store: it owns what was
// added through it, and an asset is freed when no holder has it. It needs no OpenGL.
//
// The id of a removed asset stays harmless; docs/assets.md says what it then draws. An id from another store
// throws Misuse. Each holder is for one thread at a time, but holders of one store may be on different
// threads, as long as none changes or frees an asset that another thread is using.
#pragma once

#include <filesystem>
#include <memory>
#include <relief/core/result.hpp>
#include <relief/render/effect.hpp>
#include <relief/render/model.hpp>
#include <relief/render/splats.hpp>
#include <relief/render/stats.hpp>
#include <relief/render/text.hpp>

namespace relief::render {

// The id of an asset of any kind. Any of the ids converts to it.
class AssetId {
 public:
  enum class Kind : std::uint8_t { Image, Texture, Material, Mesh, Model, Font, Effect, SplatSet };

  AssetId(Kind kind, std::uint32_t number) : kind_(kind), number_(number) {}
  // NOLINTBEGIN(google-explicit-constructor)
  AssetId(ImageId id) : AssetId(Kind::Image, static_cast<std::uint32_t>(id)) {}
  AssetId(TextureId id) : AssetId(Kind::Texture, static_cast<std::uint32_t>(id)) {}
  AssetId(MaterialId id) : AssetId(Kind::Material, static_cast<std::uint32_t>(id)) {}
  AssetId(MeshId id) : AssetId(Kind::Mesh, static_cast<std::uint32_t>(id)) {}
  AssetId(ModelId id) : AssetId(Kind::Model, static_cast<std::uint32_t>(id)) {}
  AssetId(FontId id) : AssetId(Kind::Font, static_cast<std::uint32_t>(id)) {}
  AssetId(EffectId id) : AssetId(Kind::Effect, static_cast<std::uint32_t>(id)) {}
  AssetId(SplatSetId id) : AssetId(Kind::SplatSet, static_cast<std::uint32_t>(id)) {}
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] std::uint32_t number() const { return number_; }
  friend auto operator<=>(const AssetId&, const AssetId&) = default;

 private:
  Kind kind_;
  std::uint32_t number_;
};

struct AssetStore;

class Assets {
 public:
  // Makes a new store.
  Assets();
  Assets(Assets&&) noexcept;
  Assets& operator=(Assets&&) noexcept;
  // Removes all that it holds.
  ~Assets();

  // Returns another holder of the same store, which holds nothing yet.
  [[nodiscard]] Assets share() const;
  // Takes over all that `other` holds, which must be of the same store.
  void take(Assets& other);
  // Holds an asset once more, so that it outlives the holder that added it.
  void hold(AssetId id);
  // Undoes one add, share or hold of this holder. It does nothing for an asset that is gone, and throws
  // Misuse for one that only others hold.
  void remove(AssetId id);
  // Removes a model, and those of its meshes, materials, textures and splat sets that this holder has and
  // that none of its other models uses.
  void removeWithParts(ModelId id);
  // Returns whether the store still has the asset.
  [[nodiscard]] bool contains(AssetId id) const;
  // Returns what the whole store takes in main memory.
  [[nodiscard]] AssetMemory memory() const;

  // Trims the image and packs it into the atlas. It fails only when the atlas is full.
  [[nodiscard]] Result<ImageId> addImage(const Pixels& pixels);
  // Adds one frame or tile of a sheet, which needs no padding.
  [[nodiscard]] Result<ImageId> addImage(const Pixels& sheet, PixelRect part, ImageMaps maps = {});
  // It fails past kMaxTextureSide.
  [[nodiscard]] Result<TextureId> addTexture(Pixels pixels);
  [[nodiscard]] MaterialId addMaterial(const Material& material);
  [[nodiscard]] MeshId addMesh(Mesh mesh);
  [[nodiscard]] ModelId addModel(Model model);
  // Opens any font that FreeType reads. Letters that it lacks come from `fallback`.
  [[nodiscard]] Result<FontId> addFont(const std::filesystem::path& file,
                                       std::optional<FontId> fallback = {});
  // The code is compiled when it is first drawn, and Renderer::draw returns what is wrong with it.
  [[nodiscard]] EffectId addEffect(Effect effect);
  // It fails past kMaxSplats. Splats with a number that is not finite are dropped, with one warning.
  [[nodiscard]] Result<SplatSetId> addSplatSet(const SplatSet& set);

  // These add too, but return the id of an earlier share of the same content if there is one. The file
  // readers use them, so art that two maps have is stored once.
  [[nodiscard]] Result<ImageId> shareImage(const Pixels& pixels);
  [[nodiscard]] Result<ImageId> shareImage(const Pixels& sheet, PixelRect part, ImageMaps maps = {});
  // The result is that image with another roughness and metalness.
  [[nodiscard]] Result<ImageId> shareImageWith(ImageId image, Pbr pbr);
  [[nodiscard]] Result<TextureId> shareTexture(Pixels pixels);
  [[nodiscard]] MeshId shareMesh(Mesh mesh);
  [[nodiscard]] Result<SplatSetId> shareSplatSet(const SplatSet& set);

  // For an asset that is gone, these return no size, the plain material and an empty model.
  [[nodiscard]] glm::ivec2 imageSize(ImageId id) const;
  [[nodiscard]] glm::ivec2 textureSize(TextureId id) const;
  [[nodiscard]] const Material& material(MaterialId id) const;
  [[nodiscard]] const Model& model(ModelId id) const;

  // These overwrite a rectangle whose top left corner is at `position`, and only that is sent to the GPU. An
  // image's first update undoes its trimming, which fails if the atlas is full.
  [[nodiscard]] Result<void> updateImage(ImageId id, glm::ivec2 position, const Pixels& pixels);
  void updateTexture(TextureId id, glm::ivec2 position, const Pixels& pixels);
  // The value must be of the type that the parameter has.
  void setParameter(EffectId id, std::string_view name, const EffectValue& value);

  // These give an asset new content of any size. It keeps its id, and all that uses it shows the change.
  // After a failure it is as it was.
  [[nodiscard]] Result<void> replace(ImageId id, const Pixels& sheet, PixelRect part, ImageMaps maps = {});
  [[nodiscard]] Result<void> replace(TextureId id, Pixels pixels);
  void replace(MaterialId id, const Material& material);
  void replace(MeshId id, Mesh mesh);
  void replace(ModelId id, Model model);
  [[nodiscard]] Result<void> replace(FontId id, const std::filesystem::path& file);
  void replace(EffectId id, Effect effect);
  [[nodiscard]] Result<void> replace(SplatSetId id, const SplatSet& set);

  // This is for the engine.
  [[nodiscard]] const std::shared_ptr<AssetStore>& store() const;

 private:
  struct State;
  explicit Assets(std::shared_ptr<AssetStore> store);
  std::unique_ptr<State> state_;
};

}  // namespace relief::render
