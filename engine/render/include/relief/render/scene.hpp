// What there is to draw, as plain data: sprites, tiles, brushes, meshes, models, particles, splats and
// lights. A Scene owns copies of all that it is given and needs no OpenGL. Wrong ids throw Misuse. A number
// that is out of range is clamped and a NaN is not used, with one warning for the call. No field is warned of
// twice.
#pragma once

#include <cstdint>
#include <memory>
#include <relief/core/result.hpp>
#include <relief/render/assets.hpp>
#include <relief/render/bending.hpp>
#include <relief/render/camera.hpp>
#include <relief/render/detail/sprite_queue.hpp>
#include <relief/render/effect.hpp>
#include <relief/render/fog_of_war.hpp>
#include <relief/render/marks.hpp>
#include <relief/render/overlay.hpp>
#include <relief/render/pick.hpp>
#include <relief/render/water.hpp>
#include <relief/sim/obb.hpp>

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
  int samples = 1;           // above 1, anti-aliasing: 2, 4 or 8 to a pixel, or what the driver has
};

struct SceneData;

class Scene {
 public:
  // The scene gets an asset store of its own.
  explicit Scene(const SceneSettings& settings = {});
  // The scene shares the store of that holder, and can use any asset in it.
  Scene(const SceneSettings& settings, const Assets& store);
  Scene(Scene&&) noexcept;
  Scene& operator=(Scene&&) noexcept;
  ~Scene();

  // No other scene of this program ever has the same number, though one may have the same address. A move
  // keeps it.
  [[nodiscard]] std::uint64_t identity() const;
  [[nodiscard]] const SceneSettings& settings() const;
  void setBackground(Color color);
  void setSamples(int samples);

  // This is the scene's own holder. addImage and its kin add to it, and it can change and remove what they
  // added.
  [[nodiscard]] Assets& assets();
  [[nodiscard]] const Assets& assets() const;

  [[nodiscard]] const Environment& environment() const;
  void setEnvironment(const Environment& environment);

  // The cells that have changed since the last call fade, as long as the grid is the same. A grid of more
  // than 2,048 cells a side throws Misuse.
  void setFogOfWar(std::optional<FogOfWar> given);
  // Shows a thing, or all that is submitted with a tag, only in the views whose mask shares a bit with this
  // one. Each thing starts with kAllViews. Its shadow falls in every view.
  void setViewMask(const Thing& thing, std::uint32_t mask);

  // Trims the image and packs it with the others. Fails only when the atlas is full.
  [[nodiscard]] Result<ImageId> addImage(const Pixels& pixels);
  // The same for one frame or tile of a sheet, which needs no padding.
  [[nodiscard]] Result<ImageId> addImage(const Pixels& sheet, PixelRect part);
  [[nodiscard]] Result<ImageId> addImage(const Pixels& sheet, PixelRect part, ImageMaps maps);
  [[nodiscard]] glm::ivec2 imageSize(ImageId image) const;

  // Names the direction that art was drawn from. Fails for a camera that has no view, or the 256th direction.
  [[nodiscard]] Result<ArtViewId> addArtView(const Camera& camera);

  // Kept sprites stay until they are removed, and are sent to the GPU only when they change.
  SpriteId addSprite(const Sprite& sprite);
  void updateSprite(SpriteId id, const Sprite& sprite);
  void removeSprite(SpriteId id);
  [[nodiscard]] bool contains(SpriteId id) const;
  [[nodiscard]] Sprite sprite(SpriteId id) const;
  // Where kept sprites tie, the one with the higher order counts as the later. It is 0 until it is set, so
  // scenery that arrives late can stay under a game's own sprites.
  void setTieOrder(SpriteId id, std::int64_t order);

  // Submitted things stay until clearSubmitted(), and count as later than the kept ones. Their shadows are
  // drawn in every frame, and those of kept things only when they change.
  RELIEF_ALWAYS_INLINE void submit(const Sprite& sprite) {
    const detail::SpriteKey key = detail::keyOf(sprite);
    if (queue_->addAgain(key, sprite.position)) [[likely]]
      return;
    submitAnew({key.imageAndColor, key.flags, key.size, key.pivot, key.scale, key.rotationAndForward},
               {sprite.position.x, sprite.position.y, sprite.position.z},
               {sprite.box.x, sprite.box.y, sprite.box.z});
  }
  void submit(const Sprite& sprite, Tag tag);
  // Does the same as a submit() of each.
  void submitSprites(std::span<const Sprite> sprites);
  // Draws the sprite's image on these triangles, in the plane of its card or flat. A later triangle covers an
  // earlier one. The sprite's size, pivot and flips are not used.
  void submitSpriteMesh(const Sprite& sprite, std::span<const SpriteVertex> vertices,
                        std::span<const std::uint16_t> indices, Tag tag = {});
  void submitRibbon(std::span<const RibbonPoint> points, const Ribbon& ribbon = {}, Tag tag = {});
  // Submits an unlit ribbon between two points, which casts no shadow.
  void submitLine(glm::vec3 from, glm::vec3 to, float width, Color color, Tag tag = {});
  void submitBrush(const Brush& brush, Tag tag = {});
  void submitInstance(const MeshInstance& instance, Tag tag = {});
  void submitLight(const Light& light);
  // A sprite like `base` for each letter, one texel to a pixel of the text's size. The pivot is of all of it.
  void submitText(std::string_view text, const TextStyle& style, const Sprite& base, Tag tag = {});
  void submitDecal(const Decal& decal);
  void submitCutaway(const Cutaway& cutaway);
  // What sways in the wind parts round an actor who stands here. The nearest kMaxPushers to the view count.
  void submitPusher(glm::vec3 feet, float radius = 0.6f);
  // Highlights a sprite, brush, instance or figure, or all that is submitted with a tag.
  void submitHighlight(const Thing& thing, const Highlight& highlight);
  [[nodiscard]] Overlay overlay() { return Overlay(*data_); }
  void clearSubmitted();

  // Any that FreeType reads, such as TrueType and OpenType. Letters that it lacks come from `fallback`.
  [[nodiscard]] Result<FontId> addFont(const std::filesystem::path& file,
                                       std::optional<FontId> fallback = {});

  // The code is compiled when it is first drawn, and Renderer::draw returns what is wrong with it.
  [[nodiscard]] EffectId addEffect(Effect effect);
  // The value must be of the type that the parameter has.
  void setParameter(EffectId id, std::string_view name, const EffectValue& value);

  [[nodiscard]] TileTypeId addTileType(const TileType& type);
  // Changes every cell that has it, as an animation does. A flat one keeps the shadows that it has cast.
  void updateTileType(TileTypeId id, const TileType& type);
  // Empties every cell that has it.
  void removeTileType(TileTypeId id);
  [[nodiscard]] bool contains(TileTypeId id) const;
  [[nodiscard]] const TileType& tileType(TileTypeId id) const;
  [[nodiscard]] TileLayerId addTileLayer(const TileLayer& layer);
  // Its cells go with it. A sprite that was put under it is an ordinary sprite again.
  void removeTileLayer(TileLayerId id);
  [[nodiscard]] bool contains(TileLayerId id) const;
  [[nodiscard]] const TileLayer& tileLayer(TileLayerId layer) const;
  void updateTileLayer(TileLayerId id, const TileLayer& layer);
  // `cell` is (column, row). An edit costs one chunk's upload.
  void setTile(TileLayerId layer, glm::ivec2 cell, Tile tile);
  [[nodiscard]] Tile tile(TileLayerId layer, glm::ivec2 cell) const;
  // Makes the cell's flat or card a card whose foot is that many pixels of art below the cell's middle, as a
  // roof stands at the foot of its wall. In the art's own view this changes depth alone. The cell keeps the
  // foot when it is given another tile, until it is emptied.
  void setTileFoot(TileLayerId layer, glm::ivec2 cell, std::optional<float> pixels);
  [[nodiscard]] std::optional<float> tileFoot(TileLayerId layer, glm::ivec2 cell) const;
  // Where it coincides with tiles, the sprite then lies under that layer and over the earlier ones, whatever
  // its drawOrder. The two must have the same `layer`.
  void putUnder(SpriteId sprite, TileLayerId layer);

  // Fails past kMaxTextureSide.
  [[nodiscard]] Result<TextureId> addTexture(Pixels pixels);
  [[nodiscard]] MaterialId addMaterial(const Material& material);
  [[nodiscard]] MeshId addMesh(Mesh mesh);

  BrushId addBrush(const Brush& brush);
  // Where faces coincide, this one counts as added when `whole` was.
  BrushId addPieceOf(BrushId whole, const Brush& piece);
  void updateBrush(BrushId id, const Brush& brush);
  void removeBrush(BrushId id);
  // The brushes that were added and that overlap or touch the box, in an order of no meaning.
  [[nodiscard]] std::vector<BrushId> findBrushes(glm::dvec3 min, glm::dvec3 max) const;

  InstanceId addInstance(const MeshInstance& instance);
  void updateInstance(InstanceId id, const MeshInstance& instance);
  void removeInstance(InstanceId id);
  // The same as updateInstance, but this one alone gets other vertices, as many as its mesh has.
  void deformInstance(InstanceId id, const MeshInstance& instance, std::span<const Vertex> vertices);

  [[nodiscard]] ModelId addModel(Model model);
  [[nodiscard]] const Model& model(ModelId id) const;
  FigureId addFigure(const Figure& figure);
  void updateFigure(FigureId id, const Figure& figure);
  void removeFigure(FigureId id);
  [[nodiscard]] bool contains(FigureId id) const;
  [[nodiscard]] const Figure& figure(FigureId id) const;
  // Both in the world, as it is posed.
  [[nodiscard]] sim::Affine nodeMatrix(FigureId id, std::uint32_t node) const;
  [[nodiscard]] sim::Aabb boundsOf(FigureId figure) const;

  LightId addLight(const Light& light);
  void updateLight(LightId id, const Light& light);
  void removeLight(LightId id);

  WaterId addWater(const Water& water);
  void updateWater(WaterId id, const Water& water);
  void removeWater(WaterId id);
  [[nodiscard]] const Water& water(WaterId id) const;
  // Starts rings on any water that lies within a unit of that height. They spread for 3 seconds.
  void startRipple(glm::vec3 position, float strength = 1);

  // Particles collide with these boxes as well as with what is drawn. They replace those of the last call.
  void setObstacles(std::span<const sim::Obb> boxes);
  EmitterId addEmitter(const Emitter& emitter);
  // What is alive stays, and takes on the new look and forces. A new seed, space or `collide` starts it
  // again.
  void updateEmitter(EmitterId id, const Emitter& emitter);
  // Moves it at once, with no trail between the two places.
  void teleportEmitter(EmitterId id, glm::vec3 position);
  void removeEmitter(EmitterId id);
  [[nodiscard]] const Emitter& emitter(EmitterId id) const;
  // The particles are born at the next step, where the emitter is at this call.
  void burst(EmitterId id, std::uint32_t count);
  [[nodiscard]] std::size_t particleCount(EmitterId id) const;
  // Runs every emitter on, in view or not. Particles move in fixed steps and are drawn between them, so the
  // picture does not depend on how the time is cut up. This is also the clock of water, wind and effects.
  void advanceParticles(double seconds);

  // Fails past kMaxSplats. Splats with a number that is not finite are dropped, with one warning.
  [[nodiscard]] Result<SplatSetId> addSplatSet(const SplatSet& set);
  CloudId addCloud(const SplatCloud& cloud);
  void updateCloud(CloudId id, const SplatCloud& cloud);
  void removeCloud(CloudId id);

  // This is for the renderer.
  [[nodiscard]] const SceneData& data() const;

 private:
  // Brings the scene's things up to date with the assets that were changed or removed.
  void followAssets() const;
  void refreshFigures();

  // It is given a sprite number by number, so that the short way need not build one in memory.
  void submitAnew(const detail::SpriteKey& key, glm::vec3 position, glm::vec3 box);

  std::unique_ptr<SceneData> data_;
  detail::SpriteQueue* queue_;  // It is part of the data.
};

}  // namespace relief::render
