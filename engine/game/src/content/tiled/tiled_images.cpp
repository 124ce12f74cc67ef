#include "content/tiled/tiled_images.hpp"

#include <algorithm>
#include <bit>
#include <relief/core/file.hpp>
#include <relief/game/art_file.hpp>

#include "content/io/base64.hpp"
#include "content/pbr_maps.hpp"
#include "content/tiled/tiled_parts.hpp"

namespace relief::game {

TiledImages::Shared TiledImages::decode(const Result<std::string>& bytes, const std::filesystem::path& name,
                                        std::optional<Color> key, const Place& place) {
  Result<Pixels> decoded = bytes.and_then(
      [&](const std::string& stored) { return decodeArt(stored, name, kMostPixels - pixels_); });
  if (!decoded && (!bytes || decoded.error().code() == ErrorCode::Malformed)) {
    place.warn(decoded.error().message() + "; the map is drawn without it");
    return nullptr;
  }
  Pixels pixels = place.take(std::move(decoded));
  pixels_ += std::ssize(pixels.data());
  if (key) std::ranges::replace(pixels.data(), *key, kTransparent);
  return std::make_shared<const Pixels>(std::move(pixels));
}

TiledImages::Shared TiledImages::open(const std::filesystem::path& file, std::optional<Color> key,
                                      const Place& place) {
  const auto [entry, isNew] =
      files_.try_emplace({file, std::bit_cast<std::uint32_t>(key.value_or(kTransparent))});
  if (!isNew) return entry->second;
  // A shared image counts as a decoded one, so a map passes its limit or not whatever was read before it.
  const Shared held = shared_ != nullptr ? (*shared_)[entry->first].lock() : nullptr;
  if (held && pixels_ + std::ssize(held->data()) <= kMostPixels) {
    pixels_ += std::ssize(held->data());
    return entry->second = held;
  }
  entry->second = decode(readFile(file), file, key, place);
  if (shared_ != nullptr) (*shared_)[entry->first] = entry->second;
  return entry->second;
}

TiledImage TiledImages::read(const XmlElement& image) {
  const Place place = image.place();
  const std::optional<Color> key = readTiledColor(image, "trans");
  if (!image.text("source").empty())
    return {open(image.source().resolve(image.text("source")), key, place), place};
  const auto data = image.child("data");
  if (!data) {
    place.warn("the image has no source; the map is drawn without it");
    return {nullptr, place};
  }
  const auto bytes = decodeBase64(data->content());
  if (!bytes) place.refuse("the image's data is not base64");
  return {decode(*bytes, "", key, place), place};
}

TiledImage TiledImages::readWithMaps(const XmlElement& image, const TiledProperties& properties) {
  TiledImage result = read(image);
  addMaps(result, properties, image.source());
  return result;
}

void TiledImages::addMaps(TiledImage& image, const TiledProperties& properties, const Source& source) {
  const auto mapOf = [&](std::string_view name) -> Shared {
    const TiledProperty* property = findProperty(properties, name);
    if (property == nullptr || property->text.empty() || !image.pixels) return nullptr;
    Shared map = open(source.resolve(property->text), std::nullopt, property->place);
    if (!map || map->size() == image.pixels->size()) return map;
    property->place.warn(otherSize(property->text, *map, *image.pixels) + "; the tiles are lit without it");
    return nullptr;
  };
  image.normalMap = mapOf("normalmap");
  image.emissiveMap = mapOf("emissivemap");
  image.depthMap = depthMapOf(properties, source, image);
  const Shared occlusion = mapOf("occlusionmap");
  const Shared roughness = mapOf("roughnessmap");
  const Shared metalness = mapOf("metalnessmap");
  image.hasMetalnessMap = metalness != nullptr;
  if (occlusion || roughness || metalness)
    image.pbrMap =
        std::make_shared<const Pixels>(packedPbrMap(occlusion.get(), roughness.get(), metalness.get()));
}

TiledImages::Shared TiledImages::depthMapOf(const TiledProperties& properties, const Source& source,
                                            const TiledImage& image, glm::ivec2 orSize) {
  const TiledProperty* property = findProperty(properties, "depthmap");
  if (property == nullptr || property->text.empty() || !image.pixels) return nullptr;
  const std::filesystem::path file = source.resolve(property->text);
  Shared& map = depthMaps_[file];
  if (!map) {
    map = std::make_shared<const Pixels>(
        property->place.take(readFile(file).and_then([&](const std::string& bytes) {
          return render::decodeDepthMap(bytes, file, kMostPixels - pixels_);
        })));
    pixels_ += std::ssize(map->data());
  }
  if (map->size() != image.pixels->size() && map->size() != orSize)
    property->place.refuse(otherSize(property->text, *map, *image.pixels));
  return map;
}

}  // namespace relief::game
