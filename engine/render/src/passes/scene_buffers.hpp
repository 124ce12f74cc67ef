// The GPU's copy of a scene and of a frame's plan. Each frame it sends only what has changed.
#pragma once

#include <vector>

#include "gpu/storage.hpp"
#include "gpu/textures.hpp"
#include "plan/frame_plan.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {

// Its twin, with the meaning of each field, is in shaders/frame.glsl.
struct FrameBlock {
  glm::vec4 rowX, rowY, rowW, axis, originHigh, originLow, depth;
  glm::vec2 size;
  float layerSlots, linear;
  std::int32_t chunkShift, tileLayersAt, wordsPerQuad;
  float rankSlack, snapsSprites;
  glm::vec3 unused;
};

class SceneBuffers {
 public:
  explicit SceneBuffers(gpu::Context& context);

  // These take turns in the first table slot.
  enum class List : std::uint8_t { Solid, Translucent, Bodies, Marked };

  // Returns the bytes sent. Leaves the atlas and the frame's block bound.
  [[nodiscard]] Result<std::size_t> update(const SceneData& scene, const FramePlan& plan);
  // All but the lists. Compute shaders use the same slots.
  void bindTables() const;
  void bindList(List list) const;
  [[nodiscard]] const gpu::TextureArray& atlas() const { return atlas_; }

 private:
  // What the GPU already has of the scene with this identity.
  struct Sent {
    std::uint64_t identity = 0;
    int pages = 0;
    bool normalMaps = false, emissiveMaps = false;
    std::size_t pieceTexels = 0, pieceRecords = 0, chunkRecords = 0, typeRecords = 0;
    std::uint64_t keptRevision = 0, typeRevision = 0;
    std::vector<std::uint64_t> chunkRevisions;
  };

  // Whether the table's contents were lost. After a failure, writes do nothing.
  bool reserve(gpu::Table& table, std::size_t bytes);
  void write(gpu::Table& table, std::size_t offset, std::span<const std::byte> bytes);
  template <class Row>
  void replace(gpu::Table& table, const std::vector<Row>& rows);
  template <class Row>
  void append(gpu::Table& table, std::span<const Row> rows, std::size_t& sent);

  void updateAtlas(const SceneData& scene);
  void updateSprites(const SpriteStore& sprites);
  void updateTiles(const TileStore& tiles, const FramePlan& plan);
  void updatePlan(const SceneData& scene, const FramePlan& plan);

  gpu::Context& context_;
  gpu::Table solid_, translucent_, bodies_, marked_, sprites_, ranks_, pieces_, surfaces_, cells_, chunks_,
      tileTypes_;
  gpu::UniformBlock frame_;
  gpu::TextureArray atlas_, normalAtlas_, emissiveAtlas_;
  Sent sent_;
  Result<std::size_t> outcome_;
};

}  // namespace relief::render
