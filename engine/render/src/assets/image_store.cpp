#include "assets/image_store.hpp"

#include <glm/common.hpp>

#include "assets/mipmaps.hpp"
#include "scene/light_flags.hpp"

namespace relief::render {
namespace {

std::size_t bytesOf(const AtlasTexels& texels) {
  return texels.pixels.data().size_bytes() + texels.normal.data().size_bytes() +
         texels.emissive.data().size_bytes() + texels.depth.pixels.data().size_bytes() +
         texels.backDepth.pixels.data().size_bytes() + texels.pbr.data().size_bytes();
}

void expectChangeable(ImageId id) {
  expect(id != ImageId::White, "BuiltInAsset", "ImageId::White cannot be changed");
}

}  // namespace

ImageStore::ImageStore(StoreCore& core) : AssetTable(core, {"UnknownImage", true}) {
  // White is several texels wide, so that the hull's margin stays a small part of a sprite that stretches it.
  for (const Pixels& pixels : {Pixels({16, 16}, kWhite), Pixels({1, 1})})
    static_cast<void>(addImage(cutIntoPieces(pixels, {{0, 0}, pixels.size()}, {})));
}

Result<ImageId> ImageStore::addImage(std::vector<StoredPiece> pieces) {
  const auto lock = core().lock();
  return place(pieces).map([&] {
    const ImageId id = add({}, 0);
    install(slotOf(id), pieces);
    return id;
  });
}

Result<ImageId> ImageStore::shareImage(std::vector<StoredPiece> pieces) {
  std::size_t hash = 0;
  for (const StoredPiece& stored : pieces) {
    hash = hashOfBytes(std::array{stored.piece.imageSize, stored.piece.origin}, hash);
    hash = hashOfBytes(stored.texels.pixels.data(), hash);
  }
  const auto lock = core().lock();
  if (const auto known = holdShared(hash, [&](std::uint32_t first) { return hasPieces(first, pieces); }))
    return *known;
  return addImage(std::move(pieces)).map([&](ImageId id) {
    share(slotOf(id), hash);
    return id;
  });
}

Result<ImageId> ImageStore::shareWith(ImageId id, std::uint32_t pbr) {
  const auto lock = core().lock();
  const std::uint32_t first = find(id) != nullptr ? slotOf(id) : kNothing;
  std::vector<StoredPiece> pieces;
  for (std::uint32_t index = first; pieces.size() < at(first).piece.count; index = at(index).piece.next) {
    StoredPiece& copy = pieces.emplace_back(at(index));
    copy.piece.count = 0;
    copy.piece.pbr = pbr | (copy.piece.pbr & kHasPbrMap);
    copy.texels.mipmaps.reset();
  }
  return shareImage(std::move(pieces));
}

bool ImageStore::hasPieces(std::uint32_t first, std::span<const StoredPiece> pieces) const {
  if (at(first).piece.count != pieces.size()) return false;
  return std::ranges::all_of(pieces, [&, index = first](const StoredPiece& other) mutable {
    const StoredPiece& own = at(index);
    index = own.piece.next;
    return own.piece.imageSize == other.piece.imageSize && own.piece.origin == other.piece.origin &&
           own.texels.pixels == other.texels.pixels && own.texels.normal == other.texels.normal &&
           own.texels.emissive == other.texels.emissive && own.texels.depth == other.texels.depth &&
           own.texels.backDepth == other.texels.backDepth && own.piece.yaws == other.piece.yaws &&
           own.piece.hasDepth == other.piece.hasDepth &&
           own.piece.pixelsPerUnit == other.piece.pixelsPerUnit && own.piece.pbr == other.piece.pbr &&
           own.texels.pbr == other.texels.pbr;
  });
}

Result<void> ImageStore::replace(ImageId id, std::vector<StoredPiece> pieces) {
  expectChangeable(id);
  const auto lock = core().lock();
  if (find(id) == nullptr) return {};
  return place(pieces).map([&] {
    uninstall(slotOf(id));
    install(slotOf(id), pieces);
    core().noteReshape(id);
  });
}

Result<void> ImageStore::update(ImageId id, glm::ivec2 position, const Pixels& pixels) {
  expectChangeable(id);
  const auto lock = core().lock();
  const StoredPiece* first = find(id);
  if (first == nullptr) return {};
  expect(glm::all(glm::greaterThanEqual(position, glm::ivec2(0))) &&
             glm::all(glm::lessThanEqual(position, glm::ivec2(first->piece.imageSize) - pixels.size())),
         "RectOutsidePicture", "an update must lie inside its image");
  if (first->piece.yaws > 1 || first->piece.hasDepth)
    return fail(ErrorCode::Unsupported, "an image with a depth map or with yaws cannot be updated");
  if (!first->piece.isEditable) {
    if (auto replaced = replace(id, editableCopyOf(slotOf(id))); !replaced) return replaced;
  }
  bool isReshaped = false;
  for (std::uint32_t i = 0, index = slotOf(id); i < first->piece.count; ++i, index = at(index).piece.next)
    isReshaped = patch(index, position, pixels) || isReshaped;
  if (isReshaped) {
    at(slotOf(id)).shapeRevision = core().nextRevision();
    core().noteReshape(id);
  }
  return {};
}

std::vector<StoredPiece> ImageStore::editableCopyOf(std::uint32_t first) const {
  const glm::ivec2 size = at(first).piece.imageSize;
  const auto joined = [&](Pixels AtlasTexels::* layer, Color trimmed = kTransparent) {
    Pixels whole;
    for (std::uint32_t i = 0, index = first; i < at(first).piece.count; ++i, index = at(index).piece.next) {
      const StoredPiece& stored = at(index);
      if ((stored.texels.*layer).data().empty()) continue;
      if (whole.data().empty()) whole = Pixels(size, trimmed);
      whole.paste(stored.texels.*layer, {glm::ivec2(kAtlasGutter), stored.piece.size}, stored.piece.origin);
    }
    return whole;
  };
  const auto ifAny = [](const Pixels& map) { return map.data().empty() ? nullptr : &map; };
  const Pixels colors = joined(&AtlasTexels::pixels);
  const Pixels normal = joined(&AtlasTexels::normal, {128, 128, 255});
  const Pixels pbr = joined(&AtlasTexels::pbr, kWhite);
  const Pixels emissive = joined(&AtlasTexels::emissive);
  ImageMaps maps{ifAny(normal), ifAny(emissive)};
  maps.pbrMap = ifAny(pbr);
  if (const glm::uint bits = at(first).piece.pbr; bits != 0)
    maps.pbr = {static_cast<float>(bits & 255U) / 255, static_cast<float>((bits >> 8U) & 255U) / 255};
  if (at(first).piece.pixelsPerUnit > 0) maps.pixelsPerUnit = at(first).piece.pixelsPerUnit;
  return cutIntoPieces(colors.data().empty() ? Pixels(size) : colors, {{0, 0}, size}, maps, true);
}

bool ImageStore::patch(std::uint32_t index, glm::ivec2 position, const Pixels& pixels) {
  StoredPiece& stored = at(index);
  AtlasPiece& piece = stored.piece;
  const glm::ivec2 low = glm::max(position, glm::ivec2(piece.origin));
  const glm::ivec2 size = glm::min(position + pixels.size(), glm::ivec2(piece.origin + piece.size)) - low;
  if (size.x <= 0 || size.y <= 0) return false;
  const glm::ivec2 from = low - position;
  const glm::ivec2 to = low - glm::ivec2(piece.origin) + kAtlasGutter;
  const std::tuple passes(piece.hasOpaque, piece.hasTranslucent, piece.mostlyTranslucent);
  const auto leadOf = [](int alpha) { return alpha == 255 ? -1 : int{alpha > 0}; };
  bool castsOtherwise = false;
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const Color color = pixels.at(from.x + x, from.y + y);
      const Color old = std::exchange(stored.texels.pixels.at(to.x + x, to.y + y), color);
      castsOtherwise = castsOtherwise || (old.a != color.a && std::max(old.a, color.a) >= 128);
      stored.softLead += leadOf(color.a) - leadOf(old.a);
      piece.hasOpaque = piece.hasOpaque || color.a == 255;
      piece.hasTranslucent = piece.hasTranslucent || (color.a > 0 && color.a < 255);
    }
  }
  stored.patchRevision = core().nextRevision();
  changes_.add({index, {to, size}});
  piece.mostlyTranslucent = stored.softLead > 0;
  return castsOtherwise ||
         passes != std::tuple(piece.hasOpaque, piece.hasTranslucent, piece.mostlyTranslucent);
}

void ImageStore::addMipmaps(std::uint32_t piece) {
  const auto lock = core().lock();
  StoredPiece& stored = at(piece);
  if (stored.texels.mipmaps || stored.piece.size.x == 0) return;
  stored.texels.mipmaps = packer_.place(mipChainSize(stored.filteredRect().size));
  if (!stored.texels.mipmaps) return;
  countMaps(stored.texels, stored.texels.mipmaps->page, 1);
  stored.recordPlaces();
  stored.revision = core().nextRevision();
  changes_.add({piece});
}

void ImageStore::beforeFreeing(ImageId id) {
  uninstall(slotOf(id));
  core().noteReshape(id);
}

int ImageStore::pagesWith(const PageCounts& counts) const {
  int pages = pageCount();
  while (pages > 0 && counts.at(pages - 1) == 0) --pages;
  return pages;
}

void ImageStore::countMaps(const AtlasTexels& texels, int page, int change) {
  if (texels.normal.width() > 0) normalMaps_.at(page) += change;
  if (texels.emissive.width() > 0) emissiveMaps_.at(page) += change;
  if (texels.depth.exists()) depthMaps_.at(page) += change;
  if (texels.pbr.width() > 0) pbrMaps_.at(page) += change;
}

Result<void> ImageStore::place(std::span<StoredPiece> pieces) {
  std::size_t placed = 0;
  for (; placed < pieces.size() && pieces.size() <= room(); ++placed) {
    AtlasTexels& texels = pieces[placed].texels;
    if (texels.pixels.width() == 0) continue;
    const std::optional<PagePlace> found = packer_.place(texels.pixels.size());
    if (!found) break;
    static_cast<PagePlace&>(texels) = *found;
    countMaps(texels, texels.page, 1);
  }
  if (placed == pieces.size()) return {};
  for (const StoredPiece& stored : pieces.first(placed)) unplace(stored);
  return fail(ErrorCode::Unsupported,
              "the atlas is full: an asset store holds 256 pages of 2112x2112 texels and 1,048,576 images");
}

void ImageStore::unplace(const StoredPiece& stored) {
  const AtlasTexels& texels = stored.texels;
  if (texels.pixels.width() == 0) return;
  packer_.free(texels, texels.pixels.size());
  countMaps(texels, texels.page, -1);
  if (!texels.mipmaps) return;
  packer_.free(*texels.mipmaps, mipChainSize(stored.filteredRect().size));
  countMaps(texels, texels.mipmaps->page, -1);
}

void ImageStore::install(std::uint32_t first, std::span<StoredPiece> pieces) {
  pieces[0].piece.count = static_cast<std::uint32_t>(pieces.size());
  std::uint32_t index = first;
  for (StoredPiece& stored : pieces) {
    pbrPieces_ += stored.piece.pbr != 0 ? 1 : 0;
    stored.piece.first = first;
    stored.piece.next = &stored == &pieces.back() ? kNothing : slotOf(add({}, 0));
    stored.revision = stored.shapeRevision = core().nextRevision();
    stored.recordPlaces();
    const std::size_t bytes = bytesOf(stored.texels);
    set(index, std::move(stored), bytes);
    changes_.add({index});
    index = at(index).piece.next;
  }
}

void ImageStore::uninstall(std::uint32_t first) {
  for (std::uint32_t left = at(first).piece.count, index = first; left > 0; --left) {
    pbrPieces_ -= at(index).piece.pbr != 0 ? 1 : 0;
    unplace(at(index));
    changes_.add({index});
    const std::uint32_t done = std::exchange(index, at(index).piece.next);
    if (done != first) vacate(done);
  }
}

}  // namespace relief::render
