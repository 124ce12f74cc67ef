// Loads each file once, and can load it again when it is saved. Use it from one thread.
#pragma once

#include <relief/game/model_file.hpp>
#include <relief/render/animation.hpp>
#include <relief/render/assets.hpp>

namespace relief::game {

class AssetFiles {
 public:
  // Its assets serve every scene of that store. They last until remove(), or as long as this does.
  explicit AssetFiles(const render::Assets& store);
  AssetFiles(AssetFiles&&) noexcept;
  AssetFiles& operator=(AssetFiles&&) noexcept;
  ~AssetFiles();

  // A file that has been loaded in the same way, by any path, gives the same result and is not read again.
  [[nodiscard]] Result<render::ImageId> image(const std::filesystem::path& file);
  [[nodiscard]] Result<render::TextureId> texture(const std::filesystem::path& file);
  [[nodiscard]] Result<render::ModelId> model(const std::filesystem::path& file);
  [[nodiscard]] Result<render::ModelId> model(const std::filesystem::path& file, ModelMaterials materials);
  // The file holds the code. The other settings are those of its first load, and a reload brings them back.
  [[nodiscard]] Result<render::EffectId> effect(const std::filesystem::path& file,
                                                render::Effect settings = {});
  [[nodiscard]] Result<render::SplatSetId> splats(const std::filesystem::path& file);
  // The fallback of its first load stays.
  [[nodiscard]] Result<render::FontId> font(const std::filesystem::path& file,
                                            std::optional<render::FontId> fallback = {});
  // After a reload the sheet has new frames and clips. The old ones stay valid for whatever still has them.
  [[nodiscard]] Result<const render::SpriteSheet*> sheet(const std::filesystem::path& file);

  // Frees all that was loaded from the file, however often it was asked for.
  void remove(const std::filesystem::path& file);

  // Loads again what has been saved since, with the files that it names. Ids stay, so all that uses them
  // shows the change. A broken save is logged and changes nothing. It returns the files that it has loaded.
  // It asks the file system about each, so call it a few times a second.
  std::vector<std::filesystem::path> reloadChanged();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace relief::game
