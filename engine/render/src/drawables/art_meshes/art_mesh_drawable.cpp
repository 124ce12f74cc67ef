#include "drawables/art_meshes/art_mesh_drawable.hpp"

#include "drawables/drawable_list.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

using MeshKind = ArtMesh::Kind;

constexpr std::array kDepthArtOptions{"MESHED"};
constexpr Shader kArtMeshShader{"drawables/art_meshes/art_mesh", Shader::Kind::Surface};
// A program that can write its depth has one for all the samples of a pixel, so the mesh needs another.
constexpr Shader kDepthArtShader{
    .name = "drawables/art_meshes/depth_art",
    .kind = Shader::Kind::Surface,
    .options = kDepthArtOptions,
    .fixesOptions = [](std::uint32_t /*options*/, int samples) { return samples > 0; }};
constexpr Shader kArtMeshCasterShader{"drawables/art_meshes/art_mesh_caster", Shader::Kind::Plain,
                                      kDepthArtOptions};

}  // namespace

DrawableKind artMeshKind() { return DrawableKind::of<ArtMeshDrawable>("art"); }

ArtMeshDrawable::ArtMeshDrawable(const Setup& setup) : Drawable(setup), depthMeshes_(scene_.atlas) {
  for (Lists* lists : {&drawn_, &casters_}) {
    lists->tables[kArtTriangleSlot] = &lists->triangleTable;
    lists->tables[kArtRecordSlot] = &lists->recordTable;
    lists->tables[kClusterSlot] = &lists->clusterTable;
    lists->tables[kPieceSlot] = setup.others.get<QuadDrawable>().tables()[kPieceSlot];
    lists->tables[kDepthMeshSlot] = &depthMeshes_.table;
  }
}

void ArtMeshDrawable::declare(Glsl& glsl) {
  glsl.constant("kAdditiveArt", ArtRecord::kAdditive);
  glsl.constant("kFilteredArt", ArtRecord::kFiltered);
  glsl.constant("kHoldsEdges", ArtRecord::kHoldsEdges);
  glsl.constant("kCardArt", ArtRecord::kCard);
  glsl.constant("kOnGround", ArtRecord::kOnGround);
  glsl.constant("kBillboard", ArtRecord::kBillboard);
  glsl.constant("kTrianglesPerCluster", int{kTrianglesPerCluster});
  RELIEF_RECORD(glsl, ArtTriangle, RELIEF_FIELD(placeA), RELIEF_FIELD(colorA), RELIEF_FIELD(placeB),
                RELIEF_FIELD(colorB), RELIEF_FIELD(placeC), RELIEF_FIELD(colorC), RELIEF_FIELD(texelA),
                RELIEF_FIELD(texelB), RELIEF_FIELD(texelC), RELIEF_FIELD(record), RELIEF_FIELD(depth));
  RELIEF_RECORD(glsl, ArtRecord, RELIEF_FIELD(rows), RELIEF_FIELD(facing), RELIEF_FIELD(forward),
                RELIEF_FIELD(numbers), RELIEF_FIELD(color), RELIEF_FIELD(piece), RELIEF_FIELD(flags),
                RELIEF_FIELD(spread), RELIEF_FIELD(anchor), RELIEF_FIELD(pbr));
}

void ArtMeshDrawable::Lists::add(std::span<const ArtTriangle> added, std::uint32_t record,
                                 std::uint32_t depth) {
  for (const ArtTriangle& triangle : added) {
    triangles.push_back(triangle);
    triangles.back().record = record;
    triangles.back().depth = depth;
  }
}

void ArtMeshDrawable::Lists::addClusters(std::uint32_t first, std::uint32_t end, std::uint32_t record,
                                         std::uint32_t depth) {
  for (; first < end; first += kTrianglesPerCluster) clusters.emplace_back(first, record, depth, 0);
}

std::uint32_t ArtMeshDrawable::Lists::countOf(MeshKind kind) const {
  return static_cast<std::uint32_t>(kind == MeshKind::DepthMesh ? clusters.size() * kTrianglesPerCluster
                                                                : triangles.size());
}

void ArtMeshDrawable::Lists::send(Uploader& uploader) {
  uploader.replace(recordTable, records);
  uploader.replace(triangleTable, triangles);
  uploader.replace(clusterTable, clusters);
  records.clear();
  triangles.clear();
  clusters.clear();
}

void ArtMeshDrawable::cull(VisibleSet& /*visible*/) {
  depthMeshes_.dropStale();
  culled_.clear();
  meshes_.clear();
  notes_.clear();
  drawn_.records.clear();
  drawn_.triangles.clear();
  drawn_.clusters.clear();
  filtersArt_ = false;
}

std::uint32_t ArtMeshDrawable::addRecord(ArtRecord record, const ArtFinish& finish) {
  record.forward += finish.forward;
  record.color = finish.color;
  record.pbr = finish.pbr;
  record.flags |= finish.lightFlags | (finish.additive ? ArtRecord::kAdditive : 0) |
                  (finish.filtered ? ArtRecord::kFiltered : 0);
  if (finish.filtered) scene_.atlas.filter(record.piece);
  filtersArt_ = filtersArt_ || finish.filtered;
  drawn_.records.push_back(record);
  notes_.push_back(
      {finish.pick, finish.effect,
       finish.additive || finish.hasFadedCorners || finish.color.a < 255 || finish.traits.readsBehind});
  return static_cast<std::uint32_t>(notes_.size() - 1);
}

void ArtMeshDrawable::adopt(const ArtMesh& mesh, VisibleSet& visible) {
  DrawItem& item = visible.items.back().draw;
  item.drawable = id();
  item.index = static_cast<std::uint32_t>(meshes_.size());
  meshes_.push_back(mesh);
  if (visible.keepsDetails) visible.details.back().piece = ItemDetail::kNoArt;
}

bool ArtMeshDrawable::addItem(const ArtMesh& mesh, const ArtFinish& finish,
                              std::span<const glm::dvec3> corners, glm::dvec3 position, bool liesLevel,
                              const std::array<std::uint64_t, 3>& faces, VisibleSet& visible) {
  const ViewConstants& view = visible.view;
  const ArtRecord& record = drawn_.records[mesh.record];
  const Texels texels = finish.texelsOf(scene_.atlas.piece(record.piece));
  const auto [rect, nearest, farthest] = extentOfCorners(view, corners).grown(finish.traits.reach, view);
  const bool isFinite = std::abs(nearest) + std::abs(farthest) < std::numeric_limits<float>::max();
  if ((!texels.opaque && !texels.translucent) || !rect.touches(view.size) || !isFinite ||
      (view.perspective && farthest <= 0))
    return false;
  visible.widenDepths(nearest - std::max(record.forward, 0.0f), farthest - std::min(record.forward, 0.0f));

  const double upwards = view.frame.axis.z > 0 ? -1 : 1;
  const auto [lowest, highest] =
      std::ranges::minmax(corners, {}, [&](glm::dvec3 corner) { return upwards * corner.z; });
  Item& item = visible.add(
      {.draw = {.parts = 0b111,
                .faces = 0b100100,
                .flags = static_cast<std::uint8_t>(mesh.layers | (liesLevel ? 0 : DrawItem::kSlopes))},
       .groundKey = planeKey(finish.layer, upwards * lowest.z),
       .group = finish.underlay.value_or(0),
       .translucentParts = static_cast<std::uint8_t>(texels.translucent ? 0b111 : 0),
       .traits = static_cast<std::uint8_t>(Item::kInexact | (texels.opaque ? Item::kOpaque : 0) |
                                           (texels.mostlyTranslucent ? Item::kGlass : 0) |
                                           (finish.underlay ? Item::kUnderlay : 0))});
  item.setHeight(static_cast<float>(std::abs(highest.z - lowest.z)));
  const CellSpan span = visible.cells.spanOf(rect);
  for (unsigned face = 0; face < faces.size(); ++face) {
    if (faces.at(face) != 0) visible.addFace(faces.at(face) | finish.tie, span, face);
  }
  if (texels.mostlyTranslucent && faces != std::array<std::uint64_t, 3>{}) visible.markDivider();
  const glm::dvec3 ordered = position - glm::dvec3(view.frame.axis * finish.forward);
  const std::uint64_t plane =
      liesLevel ? planeKey(finish.layer, upwards * ordered.z)
                : planeKey(finish.layer, glm::dot(glm::dvec3(visible.cards.normal), ordered));
  visible.place(plane | (liesLevel || visible.cards.isLevel ? 0 : kUprightBit) | finish.tie, rect, span);
  adopt(mesh, visible);
  return true;
}

DrawBatch ArtMeshDrawable::sampleOf(MeshKind kind, EffectId effect) const {
  return {.shader = kind == MeshKind::Art ? &kArtMeshShader : &kDepthArtShader,
          .tables = &drawn_.tables,
          .form = DrawBatch::Form::Triangles,
          .count = 1,
          .options = kind == MeshKind::DepthMesh ? 1U : 0U,
          .effect = effect,
          .readsAtlasMaps = true,
          .filtersArt = filtersArt_};
}

void ArtMeshDrawable::addCover(std::uint32_t record, std::size_t cover, std::uint32_t depth) {
  const ArtRecord& own = drawn_.records[record];
  for (const PixelRect& rect : scene_.atlas.texels(own.piece).depth.covers.at(cover)) {
    const glm::vec2 low = rect.origin - kAtlasGutter;
    drawn_.add(depthQuadOf(low, low + glm::vec2(rect.size), own.numbers.z), record, depth);
  }
}

void ArtMeshDrawable::addParts(const DrawItem& item, DrawPass pass) {
  const ArtMesh& mesh = meshes_[item.index];
  const bool paintsOver = pass == DrawPass::Translucent && mesh.overlapsItself;
  const bool drawsAll = pass == DrawPass::Highlight || paintsOver ||
                        (item.flags & DrawItem::kAllTexels) != 0 || notes_[mesh.record].isAllTranslucent;
  // Filtering gives opaque texels a translucent rim.
  const bool spreadsRim =
      pass == DrawPass::Translucent && (drawn_.records[mesh.record].flags & ArtRecord::kFiltered) != 0;
  for (unsigned face = 0; face < 3; ++face) {
    if (item.partsIn(face) == 0) continue;
    const auto bias = static_cast<std::uint32_t>(item.bias.at(face) + (paintsOver ? 2 : 0));
    const std::uint32_t depth =
        item.layerSlot | (drawsAll ? QuadEntry::kAllTexels : 0) | (bias << QuadEntry::kBiasShift);
    const std::uint32_t first = mesh.starts.at(face);
    const std::uint32_t end = mesh.starts.at(face + 1);
    if (mesh.kind == MeshKind::DepthMesh) {
      drawn_.addClusters(first, end, mesh.record, depth);
    } else if (mesh.usesCovers && first < end) {
      const std::size_t own = pass == DrawPass::Translucent ? 1 : 0;
      addCover(mesh.record, drawsAll || spreadsRim ? 2 : own, depth);
    } else {
      drawn_.add(std::span(culled_).subspan(first, end - first), mesh.record, depth);
    }
  }
}

void ArtMeshDrawable::addBatches(const SortedItems& /*sorted*/, DrawPass pass, ItemRun run,
                                 std::vector<DrawBatch>& batches) {
  order_.clear();
  for (const DrawItem& item : run.items) {
    const ArtMesh& mesh = meshes_[item.index];
    order_.push_back(
        {(static_cast<std::uint64_t>(notes_[mesh.record].effect) << 2U) | static_cast<unsigned>(mesh.kind),
         order_.size()});
  }
  // The depth test orders the opaque pass, so there each kind and effect needs only one batch.
  if (pass == DrawPass::Opaque) radixSort(order_, scratch_);
  for (auto entry = order_.begin(); entry != order_.end();) {
    const std::uint64_t key = entry->key;
    const auto kind = static_cast<MeshKind>(key & 3U);
    DrawBatch batch = sampleOf(kind, static_cast<EffectId>(key >> 2U));
    batch.first = drawn_.countOf(kind);
    for (; entry != order_.end() && entry->key == key; ++entry) addParts(run.items[entry->value], pass);
    batch.count = drawn_.countOf(kind) - batch.first;
    // Depth art is shaded even where it is hidden, so it goes first, and then hides what is behind it.
    const bool goesFirst = pass == DrawPass::Opaque && kind == MeshKind::DepthQuad;
    if (batch.count > 0) batches.insert(goesFirst ? batches.begin() : batches.end(), batch);
  }
}

void ArtMeshDrawable::nameItems(const SortedItems& sorted, std::vector<NamedItem>& named) const {
  for (std::uint32_t i = 0; i < sorted.culledItems && !meshes_.empty(); ++i) {
    if (const DrawItem& item = sorted.items[i].draw; item.drawable == id()) {
      const Thing& thing = notes_[meshes_[item.index].record].pick.thing;
      if (!std::holds_alternative<TileLayerId>(thing)) named.push_back({thing, i});
    }
  }
}

std::uint32_t ArtMeshDrawable::addCasterRecord(const ArtMeshCaster& caster, const CasterQuery& query) {
  if (caster.look.effect != casterEffect_) closeCasters();
  casterEffect_ = caster.look.effect;
  ArtRecord record{.color = caster.look.color, .piece = caster.piece};
  record.place(caster.worldFromOwn, query.origin);
  record.anchor = caster.position - query.origin;
  casters_.records.push_back(record);
  return static_cast<std::uint32_t>(casters_.records.size() - 1);
}

void ArtMeshDrawable::addCaster(const ArtMeshCaster& caster, std::span<const ArtTriangle> triangles,
                                const CasterQuery& query) {
  casters_.add(triangles, addCasterRecord(caster, query), 0);
}

void ArtMeshDrawable::addCaster(const ArtMeshCaster& caster, const DepthMeshes::Mesh& mesh, float reach,
                                const CasterQuery& query) {
  casters_.addClusters(mesh.first, mesh.end, addCasterRecord(caster, query), 0);
  casters_.records.back().numbers.y = reach;
}

DrawBatch ArtMeshDrawable::casterSampleOf(MeshKind kind, EffectId effect) const {
  return {.shader = &kArtMeshCasterShader,
          .tables = &casters_.tables,
          .form = DrawBatch::Form::Triangles,
          .count = 1,
          .options = kind != MeshKind::Art ? 1U : 0U,
          .effect = effect};
}

void ArtMeshDrawable::endCasters(std::vector<DrawBatch>& batches) {
  closeCasters();
  batches.insert(batches.end(), casterBatches_.begin(), casterBatches_.end());
  casterBatches_.clear();
}

void ArtMeshDrawable::closeCasters() {
  for (const MeshKind kind : {MeshKind::Art, MeshKind::DepthMesh}) {
    DrawBatch batch = casterSampleOf(kind, casterEffect_);
    batch.first = std::exchange(batchedCasters_.at(batch.options), casters_.countOf(kind));
    batch.count = casters_.countOf(kind) - batch.first;
    if (batch.count > 0) casterBatches_.push_back(batch);
  }
}

void ArtMeshDrawable::upload(GpuStep step, Uploader& uploader) {
  if (step != GpuStep::Upload && step != GpuStep::UploadCasters) return;
  depthMeshes_.upload(uploader);
  (step == GpuStep::Upload ? drawn_ : casters_).send(uploader);
  batchedCasters_ = {};
}

void ArtMeshDrawable::list(MeshKind kind, EffectId effect, bool blends, VariantSet& variants) const {
  DrawBatch batch = sampleOf(kind, effect);
  batch.filtersArt = false;
  const auto isAlike = [&](const DrawBatch& other) {
    return other.shader == batch.shader && other.effect == effect;
  };
  if (blends && std::ranges::none_of(variants.translucent, isAlike)) variants.translucent.push_back(batch);
  if (std::ranges::any_of(variants.opaque, isAlike)) return;
  variants.opaque.push_back(batch);
  if (kind == MeshKind::DepthQuad) variants.whenTurned.push_back(sampleOf(MeshKind::DepthMesh, effect));
  variants.casters.push_back(casterSampleOf(kind, scene_.effectTraits.ifShapesShadow(effect)));
}

}  // namespace relief::render
