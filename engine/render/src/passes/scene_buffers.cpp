#include "passes/scene_buffers.hpp"

#include <fmt/format.h>

namespace relief::render {
namespace {

FrameBlock frameBlockOf(const SceneData& scene, const FramePlan& plan) {
  constexpr float kNoClip = 1e30f;
  const Lens& lens = plan.lens;
  const glm::vec3 originHigh = lens.origin;
  // Under perspective the range starts in front of the eye, and nothing nearer has a depth.
  const float nearClip = lens.nearClip.value_or(lens.perspective ? plan.nearDepth : -kNoClip);
  return {.rowX = lens.rowX,
          .rowY = lens.rowY,
          .rowW = lens.rowW,
          .axis = {lens.frame.axis, lens.pixelsPerUnit},
          .originHigh = {originHigh, lens.perspective},
          .originLow = {lens.origin - glm::dvec3(originHigh), lens.ySort},
          .depth = {plan.nearDepth, plan.farDepth, nearClip, lens.farClip.value_or(kNoClip)},
          .size = lens.size,
          .layerSlots = static_cast<float>(plan.layerSlots),
          .linear = scene.settings.blending == Blending::Linear ? 1.0f : 0.0f,
          .chunkShift = scene.tiles.chunkShift(),
          .tileLayersAt =
              static_cast<std::int32_t>(plan.artViews.size() * sizeof(SurfaceRecord) / sizeof(glm::vec4)),
          .wordsPerQuad = plan.wordsPerQuad,
          .rankSlack = plan.rankSlack,
          .snapsSprites = lens.snapsSprites ? 1.0f : 0.0f};
}

}  // namespace

SceneBuffers::SceneBuffers(gpu::Context& context)
    : context_(context),
      solid_(context, 1),
      translucent_(context, 1),
      bodies_(context, 4),
      marked_(context, 1),
      sprites_(context, 4),
      ranks_(context, 2),
      pieces_(context, 4),
      surfaces_(context, 4),
      cells_(context, 1),
      chunks_(context, 4),
      tileTypes_(context, 4),
      frame_(context) {}

Result<std::size_t> SceneBuffers::update(const SceneData& scene, const FramePlan& plan) {
  if (sent_.identity != scene.identity || !outcome_) sent_ = {.identity = scene.identity};
  outcome_ = 0;
  updateAtlas(scene);
  updateSprites(scene.sprites);
  updateTiles(scene.tiles, plan);
  updatePlan(scene, plan);
  atlas_.bind(gpu::Unit::Atlas);
  normalAtlas_.bind(gpu::Unit::NormalAtlas);
  emissiveAtlas_.bind(gpu::Unit::EmissiveAtlas);
  return outcome_;
}

void SceneBuffers::bindTables() const {
  int slot = 1;  // as in shaders/tables.glsl
  for (const gpu::Table* table : {&sprites_, &ranks_, &pieces_, &surfaces_, &cells_, &chunks_, &tileTypes_}) {
    table->bind(slot++);
  }
}

void SceneBuffers::bindList(List list) const {
  std::array{&solid_, &translucent_, &bodies_, &marked_}.at(static_cast<std::size_t>(list))->bind(0);
}

bool SceneBuffers::reserve(gpu::Table& table, std::size_t bytes) {
  const Result<bool> lost = table.reserve(bytes);
  if (!lost && outcome_) outcome_ = fail(lost.error());
  return lost.value_or(true);
}

void SceneBuffers::write(gpu::Table& table, std::size_t offset, std::span<const std::byte> bytes) {
  if (!outcome_) return;
  table.write(offset, bytes);
  *outcome_ += bytes.size();
}

template <class Row>
void SceneBuffers::replace(gpu::Table& table, const std::vector<Row>& rows) {
  const std::span<const std::byte> bytes = std::as_bytes(std::span(rows));
  if (outcome_) outcome_ = table.replace(bytes).map([&] { return *outcome_ + bytes.size(); });
}

template <class Row>
void SceneBuffers::append(gpu::Table& table, std::span<const Row> rows, std::size_t& sent) {
  if (reserve(table, rows.size_bytes())) sent = 0;
  write(table, sent * sizeof(Row), std::as_bytes(rows.subspan(sent)));
  sent = rows.size();
}

void SceneBuffers::updateAtlas(const SceneData& scene) {
  const Atlas& atlas = scene.atlas;
  if (sent_.pages != atlas.pageCount() || sent_.normalMaps != atlas.hasNormalMaps() ||
      sent_.emissiveMaps != atlas.hasEmissiveMaps()) {
    if (!gpu::canHold(context_, {glm::ivec2(kAtlasPageSide), atlas.pageCount()})) {
      outcome_ =
          fail(ErrorCode::Unsupported, "", "",
               fmt::format("its images fill {0} atlas pages of {1}x{1}, more than this driver can hold",
                           atlas.pageCount(), kAtlasPageSide));
      return;
    }
    const auto pagesOf = [&](bool wanted, bool srgb) {
      const gpu::TexelFormat format = srgb ? gpu::TexelFormat::Srgb : gpu::TexelFormat::Bytes;
      return wanted ? gpu::TextureArray(context_, {glm::ivec2(kAtlasPageSide), atlas.pageCount(), format})
                    : gpu::TextureArray();
    };
    sent_.pages = atlas.pageCount();
    sent_.normalMaps = atlas.hasNormalMaps();
    sent_.emissiveMaps = atlas.hasEmissiveMaps();
    atlas_ = pagesOf(true, scene.settings.blending == Blending::Linear);
    normalAtlas_ = pagesOf(sent_.normalMaps, false);
    emissiveAtlas_ = pagesOf(sent_.emissiveMaps, true);
    sent_.pieceTexels = 0;
  }
  for (const AtlasTexels& texels : atlas.texels().subspan(sent_.pieceTexels)) {
    atlas_.write(texels.page, texels.position, texels.pixels);
    normalAtlas_.write(texels.page, texels.position, texels.normal);
    emissiveAtlas_.write(texels.page, texels.position, texels.emissive);
    for (const Pixels* pixels : {&texels.pixels, &texels.normal, &texels.emissive})
      *outcome_ += pixels->data().size_bytes();
  }
  sent_.pieceTexels = atlas.texels().size();
  append(pieces_, atlas.records(), sent_.pieceRecords);
}

void SceneBuffers::updateSprites(const SpriteStore& sprites) {
  const std::span<const SpriteRecord> kept = sprites.kept();
  if (reserve(sprites_, kept.size_bytes() + sprites.submitted().size_bytes())) sent_.keptRevision = 0;
  if (sent_.keptRevision != sprites.revision()) {
    const std::span<const std::uint64_t> blocks = sprites.blockRevisions();
    const auto stale = [&](std::uint64_t revision) { return revision > sent_.keptRevision; };
    for (auto run = std::ranges::find_if(blocks, stale); run != blocks.end();) {
      const auto end = std::find_if_not(run, blocks.end(), stale);
      const std::size_t first = (run - blocks.begin()) * SpriteStore::kBlockSize;
      const std::size_t count = std::min((end - run) * SpriteStore::kBlockSize, kept.size() - first);
      write(sprites_, first * sizeof(SpriteRecord), std::as_bytes(kept.subspan(first, count)));
      run = std::find_if(end, blocks.end(), stale);
    }
    sent_.keptRevision = sprites.revision();
  }
  write(sprites_, kept.size_bytes(), std::as_bytes(sprites.submitted()));
}

// A chunk is sent when it is first in view, and again after an edit.
void SceneBuffers::updateTiles(const TileStore& tiles, const FramePlan& plan) {
  if (std::exchange(sent_.typeRevision, tiles.typeRevision()) != tiles.typeRevision()) sent_.typeRecords = 0;
  append(tileTypes_, tiles.types(), sent_.typeRecords);
  append(chunks_, tiles.chunks(), sent_.chunkRecords);
  const std::size_t chunkBytes = tiles.cellsPerChunk() * sizeof(Cell);
  if (reserve(cells_, tiles.chunks().size() * chunkBytes)) sent_.chunkRevisions.clear();
  sent_.chunkRevisions.resize(tiles.chunks().size());
  for (const std::uint32_t chunk : plan.chunks) {
    if (std::exchange(sent_.chunkRevisions[chunk], tiles.revisionOf(chunk)) != tiles.revisionOf(chunk)) {
      write(cells_, chunk * chunkBytes, std::as_bytes(tiles.cellsOf(chunk)));
    }
  }
}

void SceneBuffers::updatePlan(const SceneData& scene, const FramePlan& plan) {
  replace(solid_, plan.solid);
  replace(translucent_, plan.translucent);
  replace(bodies_, plan.bodyRecords);
  replace(marked_, plan.markedQuads);
  replace(ranks_, plan.ranks);
  const std::span<const std::byte> artViews = std::as_bytes(std::span(plan.artViews));
  const std::span<const std::byte> tileLayers = std::as_bytes(std::span(plan.tileLayers));
  if (!reserve(surfaces_, artViews.size() + tileLayers.size())) surfaces_.discard();
  write(surfaces_, 0, artViews);
  write(surfaces_, artViews.size(), tileLayers);
  const FrameBlock block = frameBlockOf(scene, plan);
  frame_.writeAndBind(std::as_bytes(std::span(&block, 1)));
}

}  // namespace relief::render
