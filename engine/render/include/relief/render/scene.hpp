// What there is to draw, as plain data: images, sprites and tile layers. A Scene owns copies of all that it
// is given and needs no OpenGL. Wrong ids and values out of range throw Misuse.
#pragma once

#include <cstdint>
#include <memory>
#include <relief/core/result.hpp>
#include <relief/render/camera.hpp>
#include <relief/render/sprite.hpp>
#include <relief/render/tiles.hpp>

namespace relief::render {

enum class Blending : std::uint8_t {
  Linear,  // mixes light: half-opaque white over black is 188
  Gamma,   // mixes stored values, as paint programs do: 128
};

struct SceneSettings {
  Color background = kBlack;
  Blending blending = Blending::Linear;
  float pixelsPerUnit = 32;  // sizes the sprites that give no size
  int chunkSize = 16;        // cells along a side of a stored chunk: a power of two from 4 to 256
};

struct SceneData;

class Scene {
 public:
  explicit Scene(const SceneSettings& settings = {});
  Scene(Scene&&) noexcept;
  Scene& operator=(Scene&&) noexcept;
  ~Scene();

  [[nodiscard]] const SceneSettings& settings() const;
  void setBackground(Color color);

  // Trims the image and packs it with the others. Fails only when the atlas is full.
  [[nodiscard]] Result<ImageId> addImage(const Pixels& pixels);
  // The same for one frame or tile of a sheet, which needs no padding.
  [[nodiscard]] Result<ImageId> addImage(const Pixels& sheet, PixelRect part);
  [[nodiscard]] glm::ivec2 imageSize(ImageId image) const;

  // Names the direction that art was drawn from. Fails for a camera that has no view, or the 256th direction.
  [[nodiscard]] Result<ArtViewId> addArtView(const Camera& camera);

  // Kept sprites stay until they are removed, and are sent to the GPU only when they change.
  SpriteId addSprite(const Sprite& sprite);
  void updateSprite(SpriteId id, const Sprite& sprite);
  void removeSprite(SpriteId id);
  [[nodiscard]] bool contains(SpriteId id) const;

  // Submitted sprites stay until clearSubmitted(), and count as later than the kept ones.
  void submit(const Sprite& sprite);
  void clearSubmitted();

  [[nodiscard]] TileTypeId addTileType(const TileType& type);
  [[nodiscard]] TileLayerId addTileLayer(const TileLayer& layer);
  [[nodiscard]] const TileLayer& tileLayer(TileLayerId layer) const;
  void updateTileLayer(TileLayerId id, const TileLayer& layer);
  // `cell` is (column, row). An edit costs one chunk's upload.
  void setTile(TileLayerId layer, glm::ivec2 cell, Tile tile);
  [[nodiscard]] Tile tile(TileLayerId layer, glm::ivec2 cell) const;

  // For the renderer.
  [[nodiscard]] const SceneData& data() const { return *data_; }

 private:
  std::unique_ptr<SceneData> data_;
};

}  // namespace relief::render
