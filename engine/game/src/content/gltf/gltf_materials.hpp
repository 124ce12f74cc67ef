// A glTF file's materials. Each goes to the scene, with its images, when a mesh first needs it.
#pragma once

#include <relief/render/scene.hpp>

#include "content/gltf/gltf_data.hpp"

namespace relief::game {

// From glTF's linear light.
[[nodiscard]] Color colorFromLinear(glm::dvec4 linear);

class GltfMaterials {
 public:
  GltfMaterials(GltfData& data, render::Scene& scene, bool readsPbr)
      : data_(data), scene_(scene), readsPbr_(readsPbr) {}
  void read(JsonObject& root);

  [[nodiscard]] std::size_t size() const { return materials_.size(); }
  // Which of a mesh's sets of texture coordinates it is drawn by.
  [[nodiscard]] int uvSetOf(std::size_t material) const { return materials_[material].uvSet.value_or(0); }
  // Refuses an image that is cut short, before any is unpacked.
  void checkImages();
  // A mesh is drawn once with each. `fades` says that it has a vertex that is not opaque.
  [[nodiscard]] std::vector<render::Finish> finishesOf(std::size_t material, bool fades);

 private:
  struct Image {
    std::string path, uri;
    std::optional<std::string_view> bytes;
  };
  struct Texture {
    std::optional<std::uint32_t> image;
    render::Sampling sampling = render::Sampling::Filtered;
    render::TextureMapping mapping;
  };
  // A factor and a map of an extension, which are worked into the base colour.
  struct Layer {
    glm::vec3 factor{1.0f};
    std::optional<std::uint32_t> image;
  };
  struct Material {
    // `base` is a texel of the colour map, and `extra` one of the layer's map.
    [[nodiscard]] glm::vec4 colorAt(Color base, Color extra) const;

    render::Material settings;                             // without its textures
    std::optional<std::uint32_t> color, normal, emissive;  // images
    std::optional<int> uvSet;
    glm::dvec4 factor{1.0};
    bool unlit = false;
    std::optional<Layer> specular, transmission;         // at most one
    std::optional<std::uint32_t> metalRough, occlusion;  // These are images.
    float occlusionStrength = 1;
  };
  struct Sent {
    std::optional<render::TextureId> id;
    render::AlphaMode needs = render::AlphaMode::Opaque;  // the least that shows its alpha
    bool hasSolid = true;
  };

  std::optional<std::uint32_t> readMap(JsonObject& owner, const std::string& key, Material& material,
                                       render::TextureMapping& mapping);
  Material readMaterial(JsonObject& entry);
  void readLayer(JsonObject& owner, const std::string& key, Material& material, Layer& layer);
  void readPbr(JsonObject& entry, Material& material);
  std::optional<render::TextureId> pbrMapOf(const Material& material);
  Result<std::string_view> bytesOf(Image& image);
  std::optional<Pixels> pixelsOf(std::optional<std::uint32_t> image);
  Sent send(Pixels pixels, const std::string& path);
  Sent bakedColorOf(const Material& material);
  Sent textureOf(std::optional<std::uint32_t> image, bool keepsAlpha);

  GltfData& data_;
  render::Scene& scene_;
  bool readsPbr_;
  std::map<std::tuple<std::optional<std::uint32_t>, std::optional<std::uint32_t>, float>,
           std::optional<render::TextureId>>
      pbrMaps_;
  std::vector<Image> images_;
  std::vector<Texture> textures_;
  std::vector<Material> materials_;
  std::map<std::pair<std::uint32_t, bool>, Sent> sent_;
  std::map<std::pair<std::size_t, bool>, std::vector<render::Finish>> finishes_;
  std::int64_t pixels_ = 0;
};

}  // namespace relief::game
