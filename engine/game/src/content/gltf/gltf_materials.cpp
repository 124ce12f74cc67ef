#include "content/gltf/gltf_materials.hpp"

#include <algorithm>
#include <cmath>
#include <relief/game/art_file.hpp>

#include "content/gltf/gltf_surfaces.hpp"
#include "content/level/level_values.hpp"
#include "content/pbr_maps.hpp"
#include "relief_options.hpp"

namespace relief::game {
namespace {

using render::AlphaMode;

constexpr std::array<std::string_view, 3> kAlphaModes{"opaque", "mask", "blend"};  // as in AlphaMode
constexpr std::uint8_t kNearlyOpaque = 250;
constexpr std::int64_t kMostTexturePixels = std::int64_t{1} << 29;

render::Wrap readWrap(JsonObject& sampler, const std::string& key) {
  constexpr std::array kCodes{10497, 33071, 33648};  // OpenGL's, as in render::Wrap
  const auto found =
      std::ranges::find(kCodes, sampler.integer(key, kNotNegative).value_or(kCodes[0])) - kCodes.begin();
  if (found == std::ssize(kCodes)) sampler.fault(key, "expected 10497, 33071 or 33648");
  return static_cast<render::Wrap>(found);
}

// Scaled, turned and then moved.
glm::mat3x2 readUvTransform(JsonObject& transform) {
  const glm::vec2 scale = vectorOr<2>(transform, "scale", kAny, {1, 1});
  const float angle = numberOr(transform, "rotation", kAny, 0);
  return {glm::vec2(std::cos(angle), -std::sin(angle)) * scale.x,
          glm::vec2(std::sin(angle), std::cos(angle)) * scale.y,
          glm::vec2(vectorOr<2>(transform, "offset", kAny, {0, 0}))};
}

AlphaMode leastModeFor(const Pixels& pixels) {
  const auto opaque = std::ranges::count(pixels.data(), 255, &Color::a);
  if (opaque == std::ssize(pixels.data())) return AlphaMode::Opaque;
  return opaque + std::ranges::count(pixels.data(), 0, &Color::a) == std::ssize(pixels.data())
             ? AlphaMode::Cutout
             : AlphaMode::Blend;
}

}  // namespace

Color colorFromLinear(glm::dvec4 linear) {
  const glm::vec4 shares = glm::clamp(linear, 0.0, 1.0);
  const glm::u8vec4 bytes = glm::round(255.0f * glm::vec4(srgbFromLinear(shares.r), srgbFromLinear(shares.g),
                                                          srgbFromLinear(shares.b), shares.a));
  return {bytes.r, bytes.g, bytes.b, bytes.a};
}

void GltfMaterials::read(JsonObject& root) {
  root.eachElement("images", [&](JsonObject& entry) {
    const Image& image =
        images_.emplace_back(Image{entry.pathOf(""), entry.text("uri").value_or(""), data_.viewAt(entry)});
    if (image.uri.empty() && !image.bytes) entry.fault("", "the image has no uri and no bufferView");
  });
  std::vector<Texture> samplers;
  root.eachElement("samplers", [&](JsonObject& entry) {
    constexpr int kNearest = 9728;
    samplers.push_back({.sampling = entry.integer("magFilter", kNotNegative) == kNearest
                                        ? render::Sampling::Nearest
                                        : render::Sampling::Filtered,
                        .mapping = {readWrap(entry, "wrapS"), readWrap(entry, "wrapT")}});
  });
  root.eachElement("textures", [&](JsonObject& entry) {
    const auto sampler = indexAt(entry, "sampler", samplers.size());
    Texture& texture = textures_.emplace_back(sampler ? samplers[*sampler] : Texture{});
    texture.image = indexAt(entry, "source", images_.size());
    if (RELIEF_WITH_WEBP == 0 && texture.image) return;
    readExtension(entry, "EXT_texture_webp",
                  [&](JsonObject& webp) { texture.image = neededIndex(webp, "source", images_.size()); });
  });
  root.eachElement("materials", [&](JsonObject& entry) { materials_.push_back(readMaterial(entry)); });
}

// A vertex has one pair of texture coordinates, and a material one sampling: those of its first map.
std::optional<std::uint32_t> GltfMaterials::readMap(JsonObject& owner, const std::string& key,
                                                    Material& material, render::TextureMapping& mapping) {
  std::optional<std::uint32_t> image;
  owner.object(key, [&](JsonObject& use) {
    const Texture& texture = textures_[neededIndex(use, "index", textures_.size())];
    int uvSet = use.integer("texCoord", kNotNegative).value_or(0);
    mapping = texture.mapping;
    readExtension(use, "KHR_texture_transform", [&](JsonObject& transform) {
      mapping.transform = readUvTransform(transform);
      uvSet = transform.integer("texCoord", kNotNegative).value_or(uvSet);
    });
    if (key == "normalTexture") material.settings.normalStrength = numberOr(use, "scale", kAny, 1);
    if (key == "occlusionTexture")
      material.occlusionStrength = std::clamp(numberOr(use, "strength", kAny, 1), 0.0f, 1.0f);
    if (!material.uvSet)
      std::tie(material.uvSet, material.settings.sampling) = std::pair(uvSet, texture.sampling);
    if (material.uvSet == uvSet) {
      image = texture.image;
    } else if (key != "occlusionTexture") {
      data_.undrawn.insert("maps with texture coordinates of their own");
      if (key == "emissiveTexture") material.settings.emission = glm::vec3(0);
    }
  });
  return image;
}

// Its map lies as the colour map does, if there is one.
void GltfMaterials::readLayer(JsonObject& owner, const std::string& key, Material& material, Layer& layer) {
  render::TextureMapping mapping;
  layer.image = readMap(owner, key, material, mapping);
  if (!material.color) material.settings.textureMapping = mapping;
}

glm::vec4 GltfMaterials::Material::colorAt(Color base, Color extra) const {
  const auto linear = [](Color texel) {
    const glm::vec4 shares = glm::vec4(texel.r, texel.g, texel.b, texel.a) / 255.0f;
    return glm::vec4(linearFromSrgb(shares.r), linearFromSrgb(shares.g), linearFromSrgb(shares.b), shares.a);
  };
  const glm::vec4 own = linear(base) * glm::vec4(factor);
  if (specular) return {matteColorOf(own, specular->factor * glm::vec3(linear(extra))), own.a};
  float coverage = settings.alpha == AlphaMode::Blend ? own.a : 1;
  if (settings.alpha == AlphaMode::Cutout && own.a < settings.cutoff) coverage = 0;
  const float share = transmission.value_or(Layer{}).factor.r * static_cast<float>(extra.r) / 255;
  return {glm::vec3(own), coverage * glassAlphaOf(own, share)};
}

GltfMaterials::Material GltfMaterials::readMaterial(JsonObject& entry) {
  Material material{{.alpha = choose<AlphaMode>(entry, "alphaMode", kAlphaModes),
                     .doubleSided = flag(entry, "doubleSided"),
                     .cutoff = numberOr(entry, "alphaCutoff", kNotNegative, 0.5),
                     .emission = vectorOr<3>(entry, "emissiveFactor", kNotNegative, {0, 0, 0})}};
  render::Material& settings = material.settings;
  const auto readColor = [&](const std::string& name) {
    return [&, name](JsonObject& owner) {
      material.factor = glm::min(vectorOr<4>(owner, name + "Factor", kNotNegative, glm::dvec4(1)), 1.0);
      material.color = readMap(owner, name + "Texture", material, settings.textureMapping);
    };
  };
  material.unlit = readExtension(entry, "KHR_materials_unlit", [](JsonObject&) {});
  const bool isGlossy = readExtension(entry, "KHR_materials_pbrSpecularGlossiness", [&](JsonObject& glossy) {
    readColor("diffuse")(glossy);
    // The default is a white mirror, which a file that gives just a diffuse colour does not mean.
    const bool isMeant =
        glossy.isObject("specularGlossinessTexture") || glm::dvec3(material.factor) == glm::dvec3(0);
    Layer layer{
        glm::min(vectorOr<3>(glossy, "specularFactor", kNotNegative, glm::dvec3(isMeant ? 1 : 0)), 1.0)};
    if (material.unlit || matteColorOf(glm::vec3(0), layer.factor) == glm::vec3(0)) return;
    readLayer(glossy, "specularGlossinessTexture", material, material.specular.emplace(layer));
  });
  float metal = 1;
  if (!isGlossy) {
    entry.object("pbrMetallicRoughness", [&](JsonObject& own) {
      readColor("baseColor")(own);
      metal = own.isObject("metallicRoughnessTexture") ? 0 : numberOr(own, "metallicFactor", kNotNegative, 1);
    });
  }
  readExtension(entry, "KHR_materials_transmission", [&](JsonObject& glass) {
    const float share = std::min(numberOr(glass, "transmissionFactor", kNotNegative, 0), 1.0f) * (1 - metal);
    if (share > 0 && !material.unlit)
      readLayer(glass, "transmissionTexture", material,
                material.transmission.emplace(Layer{glm::vec3(share)}));
  });
  readExtension(entry, "KHR_materials_emissive_strength", [&](JsonObject& more) {
    settings.emission *= numberOr(more, "emissiveStrength", kNotNegative, 1);
  });
  if (material.unlit) settings.emission = glm::vec3(0);
  if (settings.emission != glm::vec3(0))
    material.emissive = readMap(entry, "emissiveTexture", material, settings.emissiveMapping);
  if (!material.unlit) material.normal = readMap(entry, "normalTexture", material, settings.normalMapping);
  if (readsPbr_ && !material.unlit) readPbr(entry, material);
  return material;
}

// The two maps become one, which lies as the metallic-roughness map does if there is one. The colour of a
// specular-glossiness material already holds its specular part, so such a material is no metal.
void GltfMaterials::readPbr(JsonObject& entry, Material& material) {
  const auto shareOf = [](JsonObject& owner, const char* key) {
    return std::clamp(numberOr(owner, key, kAny, 1), 0.0f, 1.0f);
  };
  render::Pbr& pbr = material.settings.pbr.emplace(render::Pbr{1, 1});
  const bool isGlossy = readExtension(entry, "KHR_materials_pbrSpecularGlossiness", [&](JsonObject& glossy) {
    pbr = {glossy.isObject("specularGlossinessTexture") ? 0.5f : 1 - shareOf(glossy, "glossinessFactor"), 0};
  });
  if (!isGlossy) {
    entry.object("pbrMetallicRoughness", [&](JsonObject& own) {
      pbr = {shareOf(own, "roughnessFactor"), shareOf(own, "metallicFactor")};
      material.metalRough = readMap(own, "metallicRoughnessTexture", material, material.settings.pbrMapping);
    });
  }
  render::TextureMapping mapping;
  material.occlusion = readMap(entry, "occlusionTexture", material, mapping);
  if (!material.metalRough) material.settings.pbrMapping = mapping;
  if (mapping.transform != material.settings.pbrMapping.transform) material.occlusion.reset();
}

std::optional<render::TextureId> GltfMaterials::pbrMapOf(const Material& material) {
  const auto [entry, isNew] =
      pbrMaps_.try_emplace({material.metalRough, material.occlusion, material.occlusionStrength});
  if (!isNew) return entry->second;
  const std::optional<Pixels> both = pixelsOf(material.metalRough);
  const bool isShared = material.occlusion == material.metalRough;
  const std::optional<Pixels> own = isShared ? std::nullopt : pixelsOf(material.occlusion);
  if (!both && !own) return std::nullopt;
  const auto pointerTo = [](const std::optional<Pixels>& map) { return map ? &*map : nullptr; };
  Pixels packed = packedPbrMap(pointerTo(isShared ? both : own), pointerTo(both), pointerTo(both));
  for (Color& texel : packed.data())
    texel.r = static_cast<std::uint8_t>(
        std::lround(255 - (material.occlusionStrength * static_cast<float>(255 - texel.r))));
  return entry->second = send(std::move(packed), "materials").id;
}

Result<std::string_view> GltfMaterials::bytesOf(Image& image) {
  return image.bytes
             ? *image.bytes
             : data_.bytesAt(image.uri).map([&](std::string_view bytes) { return *(image.bytes = bytes); });
}

// With room for no pixel, a sound image fails too, but for that reason.
void GltfMaterials::checkImages() {
  for (Image& image : images_) {
    const Result<std::string_view> bytes = bytesOf(image);
    if (!bytes || !render::isImage(*bytes)) continue;
    const Error error =
        render::decodeImage(*bytes, image.uri.starts_with("data:") ? "" : image.uri, 0).error();
    if (error.code() == ErrorCode::Malformed) data_.placeOf(image.path).refuse(error.message());
  }
}

// A missing one is a warning.
std::optional<Pixels> GltfMaterials::pixelsOf(std::optional<std::uint32_t> image) {
  if (!image) return std::nullopt;
  Image& source = images_[*image];
  const Result<std::string_view> bytes = bytesOf(source);
  if (!bytes && bytes.error().code() == ErrorCode::Io) {
    data_.placeOf(source.path).warn(bytes.error().message() + "; the model is drawn without it");
    return std::nullopt;
  }
  const std::string name = source.uri.starts_with("data:") ? "" : source.uri;
  Result<Pixels> pixels = bytes.and_then(
      [&](std::string_view stored) { return decodeArt(stored, name, kMostTexturePixels - pixels_); });
  if (!pixels) data_.placeOf(source.path).refuse(pixels.error().message(), pixels.error().code());
  pixels_ += std::ssize(pixels->data());
  return std::move(*pixels);
}

GltfMaterials::Sent GltfMaterials::send(Pixels pixels, const std::string& path) {
  Sent sent{.needs = leastModeFor(pixels),
            .hasSolid = std::ranges::max(pixels.data(), {}, &Color::a).a >= kNearlyOpaque};
  const Result<render::TextureId> id = scene_.assets().shareTexture(std::move(pixels));
  if (!id) data_.placeOf(path).refuse(id.error().message(), id.error().code());
  sent.id = *id;
  return sent;
}

GltfMaterials::Sent GltfMaterials::textureOf(std::optional<std::uint32_t> image, bool keepsAlpha) {
  if (!image) return {};
  const auto [entry, isNew] = sent_.try_emplace({*image, keepsAlpha});
  std::optional<Pixels> pixels = isNew ? pixelsOf(image) : std::nullopt;
  if (!pixels) return entry->second;
  // The scene would give the texels that cannot be seen other colours.
  for (Color& texel : keepsAlpha ? std::span<Color>() : pixels->data()) texel.a = 255;
  return entry->second = send(std::move(*pixels), images_[*image].path);
}

// The colour map with the factor and the layer worked in, at the size of the larger of their maps.
GltfMaterials::Sent GltfMaterials::bakedColorOf(const Material& material) {
  const Pixels white({1, 1}, kWhite);
  const Pixels base = pixelsOf(material.color).value_or(white);
  const Pixels extra =
      pixelsOf(material.specular.value_or(material.transmission.value_or(Layer{})).image).value_or(white);
  Pixels baked(base.data().size() >= extra.data().size() ? base.size() : extra.size());
  const auto texelOf = [&](const Pixels& map, glm::ivec2 at) {
    const glm::ivec2 place = (glm::dvec2(at) + 0.5) * glm::dvec2(map.size()) / glm::dvec2(baked.size());
    return map.at(place.x, place.y);
  };
  const bool isOpaque = material.specular && material.settings.alpha == AlphaMode::Opaque;
  for (int y = 0; y < baked.height(); ++y) {
    for (int x = 0; x < baked.width(); ++x) {
      Color& texel = baked.at(x, y) =
          colorFromLinear(material.colorAt(texelOf(base, {x, y}), texelOf(extra, {x, y})));
      if (isOpaque) texel.a = 255;
    }
  }
  return send(std::move(baked), "materials");
}

std::vector<render::Finish> GltfMaterials::finishesOf(std::size_t material, bool fades) {
  const auto [entry, isNew] = finishes_.try_emplace({material, fades});
  if (!isNew) return entry->second;
  const Material& source = materials_[material];
  render::Material made = source.settings;
  const bool isBaked = source.specular || source.transmission;
  const Sent color =
      isBaked ? bakedColorOf(source) : textureOf(source.color, made.alpha != AlphaMode::Opaque);
  const glm::dvec4 factor = isBaked ? glm::dvec4(1) : source.factor;
  if (source.transmission) made.alpha = AlphaMode::Blend;
  made.texture = color.id;
  made.normalMap = textureOf(source.normal, false).id;
  made.emissiveMap = textureOf(source.emissive, false).id;
  made.pbrMap = pbrMapOf(source);
  if (!source.emissive && made.emission != glm::vec3(0))
    made.emissiveMap = scene_.assets().shareTexture(Pixels({1, 1}, kWhite)).value();

  const Color tint = colorFromLinear(factor);
  if (made.alpha == AlphaMode::Cutout) made.cutoff /= static_cast<float>(std::max(factor.a, 1e-6));
  const auto add = [&, &finishes = entry->second](AlphaMode mode, float cutoff, std::uint8_t alpha) {
    std::tie(made.alpha, made.cutoff) = std::pair(mode, cutoff);
    finishes.push_back({scene_.addMaterial(made),
                        {tint.r, tint.g, tint.b, alpha},
                        source.unlit ? render::Lighting::Unlit : render::Lighting::Shaded});
  };
  // Exporters ask for blending wherever an image has alpha. What needs none is ordered at each pixel and
  // casts.
  if (made.alpha != AlphaMode::Blend) {
    add(made.alpha, made.cutoff, 255);
  } else if (tint.a == 255 && !fades && color.needs != AlphaMode::Blend) {
    add(color.needs, 0.5f, 255);
  } else {
    if (tint.a >= kNearlyOpaque && color.hasSolid) add(AlphaMode::Cutout, (kNearlyOpaque - 0.5f) / 255, 255);
    add(AlphaMode::Blend, 0.5f, tint.a);
  }
  return entry->second;
}

}  // namespace relief::game
