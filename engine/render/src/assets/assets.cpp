// A holder of assets: what it holds, and the way into its store.
#include <fmt/format.h>

#include <map>
#include <relief/core/log.hpp>
#include <relief/render/assets.hpp>
#include <set>

#include "assets/asset_store.hpp"
#include "scene/light_flags.hpp"
#include "scene/repairs.hpp"

namespace relief::render {
namespace {

Result<StoredSplats> packed(const SplatSet& set) {
  expect(set.shDegree >= 0 && set.shDegree <= kMaxShDegree &&
             set.sh.size() == set.splats.size() * shCoefficients(set.shDegree),
         "InvalidSplats", "shDegree is 0 to 3, and sh has shCoefficients(shDegree) colours for each splat");
  if (set.splats.size() > kMaxSplats) {
    return fail(ErrorCode::Unsupported, "", "",
                fmt::format("{} splats are past the limit of {} in a set", set.splats.size(), kMaxSplats));
  }
  StoredSplats stored{packSplats(set)};
  if (const std::size_t dropped = set.splats.size() - stored.records.size(); dropped > 0) {
    log(LogLevel::Warning,
        fmt::format("dropped {} of {} splats for a number that is not finite", dropped, set.splats.size()));
  }
  return stored;
}

std::size_t bytesOf(const StoredSplats& set) { return set.bytes() + set.levels.bytes(); }

// This counts a model's large lists. Its meshes and textures are assets of their own.
std::size_t bytesOf(const Model& model) {
  std::size_t bytes = std::span(model.nodes).size_bytes();
  for (const std::vector<ModelPart>& parts : model.meshes) {
    for (const ModelPart& part : parts) {
      bytes += std::span(part.pulls).size_bytes();
      for (const MorphTarget& target : part.targets)
        bytes += std::span(target.positions).size_bytes() + std::span(target.normals).size_bytes();
    }
  }
  for (const ModelAnimation& animation : model.animations) {
    for (const ModelChannel& channel : animation.channels)
      bytes += std::span(channel.times).size_bytes() + std::span(channel.values).size_bytes();
  }
  return bytes;
}

std::set<AssetId> partsOf(const Model& model, const MeshLibrary& library) {
  std::set<AssetId> ids;
  for (const ModelNode& node : model.nodes) ids.insert(node.splats.begin(), node.splats.end());
  for (const std::vector<ModelPart>& parts : model.meshes) {
    for (const ModelPart& part : parts) {
      ids.insert({part.mesh, part.finish.material});
      const Material& material = library.material(part.finish.material);
      for (const auto& texture :
           {material.texture, material.normalMap, material.emissiveMap, material.pbrMap}) {
        if (texture) ids.insert(*texture);
      }
    }
  }
  return ids;
}

}  // namespace

struct Assets::State {
  explicit State(std::shared_ptr<AssetStore> given) : store(std::move(given)) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  // The lock is taken for each asset, so that a thread which draws never waits long.
  ~State() {
    while (!held.empty()) drop(held.begin()->first, held.begin()->second);
  }

  template <class Id>
  Id keep(Id id) {
    ++held[id];
    return id;
  }
  template <class Id>
  Result<Id> keep(const Result<Id>& added) {
    return added.map([this](Id id) { return keep(id); });
  }

  // Returns the id as the store gave it, or nothing if the asset is gone.
  [[nodiscard]] std::optional<AssetId> own(AssetId id) const {
    const std::optional<std::uint32_t> number = store->tableOf(id.kind()).ownNumber(id.number());
    return number ? std::optional(AssetId(id.kind(), *number)) : std::nullopt;
  }

  void drop(AssetId id, std::uint32_t holds) {
    const auto lock = store->core.lock();
    for (std::uint32_t i = 0; i < holds; ++i) store->tableOf(id.kind()).release(id.number());
    held[id] -= holds;
    if (held[id] == 0) held.erase(id);
  }

  // Gives a model, font or splat set new content, unless it is gone.
  template <class Id, class Value>
  void renew(AssetTable<Id, Value>& table, Id id, Value value, std::size_t bytes) const {
    const auto lock = store->core.lock();
    if (table.find(id) == nullptr) return;
    value.revision = store->core.nextRevision();
    table.set(slotOf(id), std::move(value), bytes);
    store->core.noteReshape(id);
  }
  template <class Id, class Value>
  Id add(AssetTable<Id, Value>& table, Value value, std::size_t bytes) {
    const auto lock = store->core.lock();
    value.revision = store->core.nextRevision();
    return keep(table.add(std::move(value), bytes));
  }

  [[nodiscard]] Repair repair(const char* subject) { return {warned, subject}; }

  std::shared_ptr<AssetStore> store;
  std::map<AssetId, std::uint32_t> held;  // Each asset has the number of this holder's holds.
  detail::WarnedFields warned;
};

Assets::Assets() : Assets(std::make_shared<AssetStore>()) {}
Assets::Assets(std::shared_ptr<AssetStore> store) : state_(std::make_unique<State>(std::move(store))) {}
Assets::Assets(Assets&&) noexcept = default;
Assets& Assets::operator=(Assets&&) noexcept = default;
Assets::~Assets() = default;

const std::shared_ptr<AssetStore>& Assets::store() const { return state_->store; }
Assets Assets::share() const { return Assets(store()); }

void Assets::take(Assets& other) {
  expect(other.store() == store(), "OtherStore", "a holder takes assets only from one of its own store");
  if (&other == this) return;
  state_->held.merge(other.state_->held);
  for (const auto& [id, holds] : std::exchange(other.state_->held, {})) state_->held[id] += holds;
}

void Assets::hold(AssetId id) {
  const auto lock = store()->core.lock();
  if (const std::optional<AssetId> own = state_->own(id))
    store()->tableOf(id.kind()).hold(state_->keep(*own).number());
}

void Assets::remove(AssetId id) {
  const auto lock = store()->core.lock();
  const std::optional<AssetId> own = state_->own(id);
  if (!own) return;
  expect(state_->held.contains(*own), "NotHeld", "an asset is removed through a holder that has it");
  state_->drop(*own, 1);
}

void Assets::removeWithParts(ModelId id) {
  const auto lock = store()->core.lock();
  std::set<AssetId> parts = partsOf(model(id), store()->library);
  remove(id);
  for (auto other = state_->held.lower_bound(ModelId{});
       other != state_->held.end() && other->first.kind() == AssetId::Kind::Model; ++other) {
    for (const AssetId used : partsOf(model(static_cast<ModelId>(other->first.number())), store()->library))
      parts.erase(used);
  }
  for (const AssetId part : parts) {
    if (const auto entry = state_->held.find(part); entry != state_->held.end())
      state_->drop(part, entry->second);
  }
}

bool Assets::contains(AssetId id) const { return state_->own(id).has_value(); }

AssetMemory Assets::memory() const {
  const AssetStore& all = *store();
  const auto lock = all.core.lock();
  return {.images = all.images.bytes(),
          .textures = all.library.textures.bytes(),
          .meshes = all.library.meshes.bytes(),
          .models = all.models.bytes() + all.library.materials.bytes(),
          .fonts = all.fonts.bytes(),
          .splats = all.splatSets.bytes()};
}

Result<ImageId> Assets::addImage(const Pixels& pixels) { return addImage(pixels, {{0, 0}, pixels.size()}); }
Result<ImageId> Assets::addImage(const Pixels& sheet, PixelRect part, ImageMaps maps) {
  return state_->keep(store()->images.addImage(cutIntoPieces(sheet, part, maps)));
}
Result<ImageId> Assets::shareImage(const Pixels& pixels) {
  return shareImage(pixels, {{0, 0}, pixels.size()});
}
Result<ImageId> Assets::shareImage(const Pixels& sheet, PixelRect part, ImageMaps maps) {
  return state_->keep(store()->images.shareImage(cutIntoPieces(sheet, part, maps)));
}
Result<ImageId> Assets::shareImageWith(ImageId image, Pbr pbr) {
  std::optional<Pbr> sound = pbr;
  Repair repair(detail::warnedOnThisThread(), "an image");
  repairPbr(sound, repair);
  return state_->keep(store()->images.shareWith(image, packedPbr(sound)));
}
Result<void> Assets::replace(ImageId id, const Pixels& sheet, PixelRect part, ImageMaps maps) {
  return state_->store->images.replace(id, cutIntoPieces(sheet, part, maps));
}
Result<void> Assets::updateImage(ImageId id, glm::ivec2 position, const Pixels& pixels) {
  return state_->store->images.update(id, position, pixels);
}
glm::ivec2 Assets::imageSize(ImageId id) const {
  const StoredPiece* first = store()->images.find(id);
  return first != nullptr ? glm::ivec2(first->piece.imageSize) : glm::ivec2(0);
}

Result<TextureId> Assets::addTexture(Pixels pixels) {
  return state_->keep(store()->library.addTexture(std::move(pixels), false));
}
Result<TextureId> Assets::shareTexture(Pixels pixels) {
  return state_->keep(store()->library.addTexture(std::move(pixels), true));
}
Result<void> Assets::replace(TextureId id, Pixels pixels) {
  return state_->store->library.replace(id, std::move(pixels));
}
void Assets::updateTexture(TextureId id, glm::ivec2 position, const Pixels& pixels) {
  state_->store->library.update(id, position, pixels);
}
glm::ivec2 Assets::textureSize(TextureId id) const {
  return store()->library.has(id) ? store()->library.texture(id).size() : glm::ivec2(0);
}

MaterialId Assets::addMaterial(const Material& material) {
  store()->effects.expectKnown(material.effect);
  return state_->keep(store()->library.addMaterial(repaired(material, state_->repair("a material"))));
}
void Assets::replace(MaterialId id, const Material& material) {
  store()->effects.expectKnown(material.effect);
  store()->library.replace(id, repaired(material, state_->repair("a material")));
}
const Material& Assets::material(MaterialId id) const { return store()->library.material(id); }

MeshId Assets::addMesh(Mesh mesh) {
  return state_->keep(store()->library.addMesh(repaired(std::move(mesh), state_->repair("a mesh")), false));
}
MeshId Assets::shareMesh(Mesh mesh) {
  return state_->keep(store()->library.addMesh(repaired(std::move(mesh), state_->repair("a mesh")), true));
}
void Assets::replace(MeshId id, Mesh mesh) {
  store()->library.replace(id, repaired(std::move(mesh), state_->repair("a mesh")));
}

ModelId Assets::addModel(Model model) {
  expectSound(model, store()->library);
  const std::size_t bytes = bytesOf(model);
  return state_->add(store()->models, {std::move(model)}, bytes);
}
void Assets::replace(ModelId id, Model model) {
  expectSound(model, store()->library);
  const std::size_t bytes = bytesOf(model);
  const StoredModel& old = store()->model(id);
  state_->renew(store()->models, id,
                {std::move(model), std::max(old.model.animations.size(), old.earlierAnimations)}, bytes);
}
const Model& Assets::model(ModelId id) const { return store()->model(id).model; }

Result<FontId> Assets::addFont(const std::filesystem::path& file, std::optional<FontId> fallback) {
  if (fallback && !contains(*fallback)) fallback.reset();
  return FontFace::open(file).map([&](FontFace&& face) {
    const std::size_t bytes = face.bytes();
    return state_->add(store()->fonts, {std::move(face), fallback}, bytes);
  });
}
Result<void> Assets::replace(FontId id, const std::filesystem::path& file) {
  const StoredFont* old = store()->fonts.find(id);
  if (old == nullptr) return {};
  return FontFace::open(file).map([&](FontFace&& face) {
    const std::size_t bytes = face.bytes();
    state_->renew(store()->fonts, id, {std::move(face), old->fallback}, bytes);
  });
}

EffectId Assets::addEffect(Effect effect) { return state_->keep(store()->effects.add(std::move(effect))); }
void Assets::replace(EffectId id, Effect effect) { state_->store->effects.replace(id, std::move(effect)); }
void Assets::setParameter(EffectId id, std::string_view name, const EffectValue& value) {
  state_->store->effects.set(id, name, value);
}

Result<SplatSetId> Assets::addSplatSet(const SplatSet& set) {
  return packed(set).map([&](StoredSplats&& stored) {
    const std::size_t bytes = bytesOf(stored);
    return state_->add(store()->splatSets, std::move(stored), bytes);
  });
}
Result<SplatSetId> Assets::shareSplatSet(const SplatSet& set) {
  return packed(set).map([&](StoredSplats&& stored) {
    auto& sets = store()->splatSets;
    const std::size_t hash = hashOfBytes(stored.records);
    const auto isSame = [&](std::uint32_t slot) {
      const StoredSplats& other = sets.at(slot);
      return haveSameBytes(other.records, stored.records) && other.shRows == stored.shRows &&
             other.middle == stored.middle && other.antialiased == stored.antialiased;
    };
    const auto lock = store()->core.lock();
    if (const std::optional<SplatSetId> known = sets.holdShared(hash, isSame)) return state_->keep(*known);
    const std::size_t bytes = bytesOf(stored);
    const SplatSetId id = state_->add(sets, std::move(stored), bytes);
    sets.share(slotOf(id), hash);
    return id;
  });
}
Result<void> Assets::replace(SplatSetId id, const SplatSet& set) {
  return packed(set).map([&](StoredSplats&& stored) {
    const std::size_t bytes = bytesOf(stored);
    state_->renew(store()->splatSets, id, std::move(stored), bytes);
  });
}

}  // namespace relief::render
