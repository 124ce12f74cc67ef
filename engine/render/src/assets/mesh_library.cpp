#include "assets/mesh_library.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <relief/core/assert.hpp>
#include <tuple>

namespace relief::render {
namespace {

// The mean of the colours that show, for the texels that do not, so that filtering leaves no fringe.
void fillHiddenTexels(Pixels& pixels) {
  if (std::ranges::find(pixels.data(), 0, &Color::a) == pixels.data().end()) return;
  const Pixels before = pixels;
  const glm::ivec2 size = pixels.size();
  glm::dvec4 all(0);
  const auto weighted = [](Color c) { return glm::dvec4(c.r, c.g, c.b, 1) * static_cast<double>(c.a); };
  for (const Color color : before.data()) all += weighted(color);
  for (int y = 0; y < size.y && all.a > 0; ++y) {
    for (int x = 0; x < size.x; ++x) {
      if (before.at(x, y).a != 0) continue;
      glm::dvec4 near(0);
      for (int i = 0; i < 9; ++i)
        near += weighted(before.at((x + size.x + (i % 3) - 1) % size.x, (y + size.y + (i / 3) - 1) % size.y));
      const glm::vec<4, std::uint8_t> mean = glm::round(near.a > 0 ? near / near.a : all / all.a);
      pixels.at(x, y) = {mean.r, mean.g, mean.b, 0};
    }
  }
}

Bounds boundsOf(std::span<const Vertex> vertices) {
  Bounds bounds;
  for (const Vertex& vertex : vertices) bounds.add(vertex.position);
  return bounds;
}

Result<void> prepare(Pixels& pixels) {
  expect(!pixels.data().empty(), "EmptyTexture", "a texture must have a size");
  if (std::max(pixels.width(), pixels.height()) > kMaxTextureSide) {
    return fail(ErrorCode::Unsupported, "", "",
                fmt::format("a texture of {}x{} is past the limit of {} a side", pixels.width(),
                            pixels.height(), kMaxTextureSide));
  }
  fillHiddenTexels(pixels);
  return {};
}

StoredMesh measured(Mesh mesh) {
  expect(!mesh.indices.empty() && mesh.indices.size() % 3 == 0 &&
             std::ranges::max(mesh.indices) < mesh.vertices.size(),
         "InvalidMesh", "a mesh needs three indices for each triangle, each of one of its vertices");
  const Bounds bounds = boundsOf(mesh.vertices);
  return {std::move(mesh), bounds};
}

std::size_t bytesOf(const Mesh& mesh) {
  return std::span(mesh.vertices).size_bytes() + std::span(mesh.indices).size_bytes();
}

// Returns whether they hide the same things, and pass on the same light.
bool actsAlike(const Material& a, const Material& b) {
  const auto facts = [](const Material& material) {
    return std::tie(material.alpha, material.effect, material.texture, material.emissiveMap,
                    material.emission);
  };
  if (facts(a) != facts(b)) return false;
  const auto holesOf = [](const Material& material) {
    const TextureMapping& mapping = material.textureMapping;
    return std::tie(material.cutoff, material.repeat, material.sampling, mapping.transform, mapping.across,
                    mapping.down);
  };
  return a.alpha != AlphaMode::Cutout || holesOf(a) == holesOf(b);
}

}  // namespace

MeshLibrary::MeshLibrary(StoreCore& core)
    : textures(core, {"UnknownTexture"}),
      materials(core, {"UnknownMaterial", true}),
      meshes(core, {"UnknownMesh"}),
      core_(core) {
  materials.add({}, 0);
}

StoredTexture MeshLibrary::stamped(Pixels pixels) {
  const std::uint64_t revision = core_.nextRevision();
  return {std::move(pixels), revision, revision, revision};
}

StoredMesh MeshLibrary::stamped(StoredMesh stored) {
  stored.identity = stored.revision = core_.nextRevision();
  return stored;
}

Result<TextureId> MeshLibrary::addTexture(Pixels pixels, bool shares) {
  if (const Result<void> fits = prepare(pixels); !fits) return fail(fits.error());
  const std::size_t hash = shares ? hashOfBytes(pixels.data()) : 0;
  const auto isSame = [&](std::uint32_t slot) { return textures.at(slot).pixels == pixels; };
  const auto lock = core_.lock();
  if (const auto known = shares ? textures.holdShared(hash, isSame) : std::nullopt) return *known;
  const std::size_t bytes = pixels.data().size_bytes();
  const TextureId id = textures.add(stamped(std::move(pixels)), bytes);
  if (shares) textures.share(slotOf(id), hash);
  return id;
}

Result<void> MeshLibrary::replace(TextureId id, Pixels pixels) {
  return prepare(pixels).map([&] {
    const auto lock = core_.lock();
    if (!has(id)) return;
    const std::size_t bytes = pixels.data().size_bytes();
    textures.set(slotOf(id), stamped(std::move(pixels)), bytes);
    core_.noteUpload({id});
    core_.noteReshape(id);
  });
}

void MeshLibrary::update(TextureId id, glm::ivec2 position, Pixels pixels) {
  fillHiddenTexels(pixels);
  const auto lock = core_.lock();
  StoredTexture* stored = textures.find(id);
  if (stored == nullptr || pixels.data().empty()) return;
  expect(stored->pixels.contains({position, pixels.size()}), "RectOutsidePicture",
         "an update must lie inside its texture");
  bool changesAlpha = false;
  for (int y = 0; y < pixels.height(); ++y) {
    for (int x = 0; x < pixels.width(); ++x) {
      const Color old = std::exchange(stored->pixels.at(position.x + x, position.y + y), pixels.at(x, y));
      changesAlpha = changesAlpha || old.a != pixels.at(x, y).a;
    }
  }
  textures.unshare(slotOf(id));
  stored->patchRevision = core_.nextRevision();
  core_.noteUpload({id, {position, pixels.size()}});
  if (!changesAlpha) return;
  stored->shapeRevision = stored->patchRevision;
  core_.noteReshape(id);
}

void MeshLibrary::expectTexturesOf(const Material& material) const {
  for (const auto& id : {material.texture, material.normalMap, material.emissiveMap, material.pbrMap})
    static_cast<void>(has(id));
}

MaterialId MeshLibrary::addMaterial(const Material& material) {
  expectTexturesOf(material);
  const auto lock = core_.lock();
  if (material.pbr) hasHadPbr_ = true;
  return materials.add({material, core_.nextRevision()}, sizeof(Material));
}

void MeshLibrary::replace(MaterialId id, const Material& material) {
  expect(id != MaterialId::Plain, "BuiltInAsset", "MaterialId::Plain cannot be changed");
  expectTexturesOf(material);
  const auto lock = core_.lock();
  if (material.pbr) hasHadPbr_ = true;
  StoredMaterial* stored = materials.find(id);
  if (stored == nullptr || actsAlike(std::exchange(stored->material, material), material)) return;
  stored->shapeRevision = core_.nextRevision();
  core_.noteReshape(id);
}

MeshId MeshLibrary::addMesh(Mesh mesh, bool shares) {
  StoredMesh stored = measured(std::move(mesh));
  const std::size_t hash = shares ? hashOfBytes(stored.mesh.vertices, hashOfBytes(stored.mesh.indices)) : 0;
  const auto isSame = [&](std::uint32_t slot) {
    const Mesh& other = meshes.at(slot).mesh;
    return other.indices == stored.mesh.indices && haveSameBytes(other.vertices, stored.mesh.vertices);
  };
  const auto lock = core_.lock();
  if (const auto known = shares ? meshes.holdShared(hash, isSame) : std::nullopt) return *known;
  const std::size_t bytes = bytesOf(stored.mesh);
  const MeshId id = meshes.add(stamped(std::move(stored)), bytes);
  if (shares) meshes.share(slotOf(id), hash);
  return id;
}

void MeshLibrary::replace(MeshId id, Mesh mesh) {
  StoredMesh stored = measured(std::move(mesh));
  const auto lock = core_.lock();
  if (meshes.find(id) == nullptr) return;
  const std::size_t bytes = bytesOf(stored.mesh);
  meshes.set(slotOf(id), stamped(std::move(stored)), bytes);
  core_.noteReshape(id);
}

MeshId MeshLibrary::addCopyOf(MeshId id) {
  StoredMesh copy = mesh(id);
  copy.isCopy = true;
  const auto lock = core_.lock();
  return meshes.add(stamped(std::move(copy)), bytesOf(mesh(id).mesh));
}

void MeshLibrary::setVertices(MeshId copy, std::span<const Vertex> vertices) {
  StoredMesh& stored = meshes.at(slotOf(copy));
  stored.bounds = boundsOf(vertices);
  std::ranges::copy(vertices, stored.mesh.vertices.begin());
  const auto lock = core_.lock();
  stored.revision = core_.nextRevision();
}

void MeshLibrary::removeCopy(MeshId copy) {
  const auto lock = core_.lock();
  meshes.release(static_cast<std::uint32_t>(copy));
}

const Pixels& MeshLibrary::texture(TextureId id) const {
  static const Pixels kWhiteTexel({1, 1}, kWhite);
  const StoredTexture* stored = textures.find(id);
  return stored != nullptr ? stored->pixels : kWhiteTexel;
}

const Material& MeshLibrary::material(MaterialId id) const {
  const StoredMaterial* stored = materials.find(id);
  return (stored != nullptr ? *stored : materials.at(0)).material;
}

const StoredMesh& MeshLibrary::mesh(MeshId id) const {
  static const StoredMesh kNoMesh = measured({{Vertex{}}, {0, 0, 0}});
  const StoredMesh* stored = meshes.find(id);
  return stored != nullptr ? *stored : kNoMesh;
}

std::uint64_t MeshLibrary::shapeRevisionOf(MaterialId material) const {
  const StoredMaterial* stored = materials.find(material);
  if (stored == nullptr) return 0;
  const bool hasHoles = stored->material.alpha == AlphaMode::Cutout && has(stored->material.texture);
  std::uint64_t revision = stored->shapeRevision;
  for (const auto& id : {stored->material.texture, stored->material.emissiveMap}) {
    if (has(id)) revision = mixRevisions(revision, textures.at(slotOf(*id)).revision);
  }
  return mixRevisions(revision, hasHoles ? textures.at(slotOf(*stored->material.texture)).shapeRevision : 0);
}

}  // namespace relief::render
