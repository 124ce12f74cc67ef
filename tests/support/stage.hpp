// One scene built twice, for the engine and for the reference ray caster.
#pragma once

#include <map>
#include <vector>

#include "reference/ray_caster.hpp"
#include "support/drawing.hpp"

namespace relief::test {

class Random;

class Stage {
 public:
  explicit Stage(const render::SceneSettings& settings = {});

  render::ImageId addImage(const Pixels& pixels);
  render::ArtViewId addArtView(const render::Camera& camera);
  void add(const render::Sprite& sprite);
  // An untextured box sprite that fills `low` to `high` as the default isometric camera sees it, each face in
  // its own shade of `color`: +x in the colour itself.
  void addBlock(glm::vec3 low, glm::vec3 high, Color color);

  void addBrush(const render::Brush& brush);
  // It fills the same box with an instance of a cube.
  void addCube(const render::Brush& box);
  // The engine does not get it, since something else there stands for it.
  void addToReference(const render::Brush& box);
  void addLight(const render::Light& light);

  // A layer of 64x32 diamonds. Give its tiles in the order of painting. A card is fixed unless it asks to
  // face the viewer.
  render::TileLayerId addIsoLayer(const render::TileLayer& layer = {});
  void setTile(render::TileLayerId layer, glm::ivec2 cell, render::TileType type, render::Flips flips = {});

  // "", or how the engine's picture differs from the reference's. A pixel may have the colour that the
  // reference finds anywhere within `slack` pixels of its centre, since an edge can fall on either side of
  // that.
  [[nodiscard]] std::string againstReference(const render::Camera& camera, int levels = 1,
                                             double slack = 0.05) const;

  // The same for soft shadows: each channel may lie anywhere between what the reference finds within `slack`.
  [[nodiscard]] std::string againstLitReference(const render::Camera& camera, int levels, double slack,
                                                glm::ivec2 size = kPicture, std::size_t pixels = 0) const;

  // What the reference has, for this camera.
  [[nodiscard]] reference::World worldFor(const render::Camera& camera) const;

  render::Scene scene;

 private:
  std::optional<render::MeshId> cube_;
  reference::World world_;
  std::map<render::ImageId, std::size_t> images_{{render::ImageId::White, 0}};
  std::map<render::ArtViewId, reference::Frame> artViews_;
  std::vector<std::size_t> forCurrentView_;  // the art whose view is whichever it is drawn through
};

Color anyColor(Random& random);

reference::Viewer viewerOf(const render::Camera& camera, glm::ivec2 size = kPicture);

// A round, lopsided figure with a hole, in which no two quarters are alike. `edgeAlpha` is that of its rim.
Pixels figure(glm::ivec2 size, Color color, std::uint8_t edgeAlpha = 255);
// A diamond that fills its rectangle, and tiles without gap or overlap.
Pixels diamond(glm::ivec2 size, Color color, Color outside = kTransparent);

}  // namespace relief::test
