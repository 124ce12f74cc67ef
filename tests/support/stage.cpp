#include "support/stage.hpp"

#include <algorithm>
#include <numbers>

#include "reference/light.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using render::ProjectionMode;

constexpr double kIsoTexelsPerUnit = 32 * std::numbers::sqrt2;

reference::Rgba rgbaOf(Color color) { return {color.r, color.g, color.b, color.a}; }

reference::Frame frameOf(const render::Camera& camera) {
  switch (camera.mode) {
    case ProjectionMode::Iso:
      return reference::isoFrame(camera.iso == render::IsoSteps::trueIso() ? 35.26438968 : 30,
                                 camera.yawDegrees);
    case ProjectionMode::SideView: return reference::sideFrame();
    case ProjectionMode::TopDown: return reference::topFrame();
    case ProjectionMode::FreeCinematic: break;
  }
  return reference::lookFrame(camera.eyeOffset, glm::dvec3(0));
}

reference::Shape shapeOf(render::Shape shape) {
  return render::isRamp(shape) ? reference::Shape::Ramp : static_cast<reference::Shape>(shape);
}

glm::dvec3 lightOf(Color color) { return reference::linearOf(glm::dvec3(color.r, color.g, color.b) / 255.0); }

template <class Thing>
reference::Takes takesOf(const Thing& thing) {
  return {static_cast<reference::Lighting>(thing.lighting), thing.castsShadows, thing.receivesShadows};
}

Color shaded(Color color, int percent) {
  const auto channel = [&](int value) { return static_cast<std::uint8_t>(value * percent / 100); };
  return {channel(color.r), channel(color.g), channel(color.b), color.a};
}

}  // namespace

Color anyColor(Random& random) {
  const auto channel = [&] { return static_cast<std::uint8_t>(80 + random.below(176)); };
  return {channel(), channel(), channel()};
}

reference::Viewer viewerOf(const render::Camera& camera, glm::ivec2 size) {
  const bool free = camera.mode == ProjectionMode::FreeCinematic;
  reference::Viewer viewer{frameOf(camera), camera.center + (free ? camera.eyeOffset : glm::dvec3(0)), size,
                           camera.pixelsPerUnit, free ? camera.fovDegrees : 0};
  if (camera.nearDistance) viewer.nearest = *camera.nearDistance;
  if (camera.farDistance) viewer.farthest = *camera.farDistance;
  if (free) viewer.focusDepth = glm::length(camera.eyeOffset);
  return viewer;
}

Stage::Stage(const render::SceneSettings& settings)
    : scene(settings),
      world_{.images = {{}},
             .background = rgbaOf(settings.background),
             .linear = settings.blending == render::Blending::Linear} {}

render::ImageId Stage::addImage(const Pixels& pixels) {
  const render::ImageId id = take(scene.addImage(pixels));
  images_[id] = world_.images.size();
  reference::Image& image = world_.images.emplace_back(reference::Image{pixels.width(), pixels.height(), {}});
  std::ranges::transform(pixels.data(), std::back_inserter(image.texels), rgbaOf);
  return id;
}

render::ArtViewId Stage::addArtView(const render::Camera& camera) {
  const render::ArtViewId id = take(scene.addArtView(camera));
  artViews_[id] = frameOf(camera);
  return id;
}

void Stage::add(const render::Sprite& sprite) {
  scene.addSprite(sprite);
  const reference::Image& image = world_.images.at(images_.at(sprite.image));
  const glm::vec2 texels =
      sprite.flips.diagonal ? glm::vec2(image.height, image.width) : glm::vec2(image.width, image.height);
  const glm::vec2 natural =
      sprite.image == render::ImageId::White ? glm::vec2(1) : texels / scene.settings().pixelsPerUnit;
  if (sprite.artView == render::ArtViewId::Current) forCurrentView_.push_back(world_.art.size());
  world_.art.push_back({.image = images_.at(sprite.image),
                        .position = sprite.position,
                        .size = sprite.size.value_or(natural) * sprite.scale,
                        .pivot = sprite.pivot,
                        .rotation = sprite.rotation,
                        .flipX = sprite.flips.x,
                        .flipY = sprite.flips.y,
                        .flipDiagonal = sprite.flips.diagonal,
                        .shape = shapeOf(sprite.shape),
                        .box = sprite.box,
                        .uphill = {render::uphillOf(sprite.shape), 0},
                        .drawnFor = artViews_[sprite.artView],
                        .tint = rgbaOf(sprite.color),
                        .additive = sprite.blend == render::Blend::Add,
                        .layer = sprite.layer,
                        .drawOrder = sprite.drawOrder,
                        .forward = sprite.forward,
                        .takes = takesOf(sprite)});
}

void Stage::addBlock(glm::vec3 low, glm::vec3 high, Color color) {
  constexpr double kTexelsPerUnit = 64;
  const reference::Frame frame = reference::isoFrame(30);
  const glm::dvec3 box = high - low;
  const glm::dvec2 extent(glm::dot(glm::abs(frame.right), box), glm::dot(glm::abs(frame.up), box));
  Pixels art(glm::ivec2(glm::ceil(extent * kTexelsPerUnit)));
  const glm::dvec2 size = glm::dvec2(art.size()) / kTexelsPerUnit;
  for (int y = 0; y < art.height(); ++y) {
    for (int x = 0; x < art.width(); ++x) {
      const glm::dvec2 place = glm::dvec2(x + 0.5, y + 0.5) / kTexelsPerUnit - size / 2.0;
      const glm::dvec3 toMiddle = -(frame.right * place.x - frame.up * place.y) / frame.away;
      const glm::dvec3 in = toMiddle - glm::abs(box / 2.0 / frame.away);
      const glm::dvec3 out = toMiddle + glm::abs(box / 2.0 / frame.away);
      const double entry = std::max({in.x, in.y, in.z});
      if (entry > std::min({out.x, out.y, out.z})) continue;
      art.at(x, y) = entry == in.x ? color : shaded(color, entry == in.y ? 60 : 80);
    }
  }
  add({.image = addImage(art),
       .position = {glm::vec2(low + high) / 2.0f, low.z},
       .size = size,
       .pivot = {0.5, 0.5 - (box.z / 2 * frame.up.z / size.y)},
       .shape = render::Shape::Box,
       .box = box,
       .artView = addArtView({})});
}

void Stage::addBrush(const render::Brush& brush) {
  scene.addBrush(brush);
  addToReference(brush);
}

void Stage::addCube(const render::Brush& box) {
  if (!cube_) cube_ = scene.addMesh(render::meshOf(render::Primitive::Cube));
  const glm::vec3 size = box.max - box.min;
  const glm::mat4 place({size.x, 0, 0, 0}, {0, size.y, 0, 0}, {0, 0, size.z, 0}, {box.min + size / 2.0f, 1});
  scene.addInstance({*cube_, place, box.finish});
  addToReference(box);
}

void Stage::addToReference(const render::Brush& box) {
  const render::Finish& finish = box.finish;
  world_.blocks.push_back(
      {box.min, box.max, rgbaOf(finish.color), finish.layer, finish.drawOrder, takesOf(finish)});
}

void Stage::addLight(const render::Light& light) {
  scene.addLight(light);
  reference::Lamp lamp{light.position, lightOf(light.color) * double{light.intensity}, light.radius,
                       light.shadows};
  if (light.spot) {
    lamp.direction = glm::normalize(light.spot->direction);
    lamp.angleDegrees = light.spot->angleDegrees;
    lamp.softness = light.spot->softness;
  }
  world_.lamps.push_back(lamp);
}

reference::World Stage::worldFor(const render::Camera& camera) const {
  reference::World world = world_;
  for (const std::size_t index : forCurrentView_) world.art[index].drawnFor = frameOf(camera);
  const auto& [ambient, sun, fog] =
      std::tie(scene.environment().ambient, scene.environment().sun, scene.environment().fog);
  if (ambient || sun || !world.lamps.empty()) world.ambient = lightOf(ambient.value_or(kBlack));
  if (sun)
    world.sun = {glm::normalize(glm::dvec3(sun->direction)), lightOf(sun->color) * double{sun->intensity},
                 sun->shadows};
  if (fog)
    world.fog = {lightOf(fog->color), fog->density, fog->falloff, fog->height,
                 fog->start,          fog->shafts,  fog->shade};
  return world;
}

render::TileLayerId Stage::addIsoLayer(const render::TileLayer& layer) { return scene.addTileLayer(layer); }

void Stage::setTile(render::TileLayerId layer, glm::ivec2 cell, render::TileType type, render::Flips flips) {
  type.facesViewer = type.facesViewer.value_or(false);
  scene.setTile(layer, cell, {scene.addTileType(type), flips});
  const render::TileLayer& settings = scene.tileLayer(layer);
  const glm::dvec2 stored = scene.imageSize(type.image);
  const glm::dvec2 texels = flips.diagonal ? glm::dvec2(stored.y, stored.x) : stored;
  world_.art.push_back(
      {.image = images_.at(type.image),
       .position = settings.grid.position + glm::dvec3(cell.x + 0.5, -cell.y - 0.5, type.elevation),
       .size = texels / kIsoTexelsPerUnit,
       .pivot = glm::dvec2(32 - type.offset.x, 16 + type.offset.y) / texels,
       .flipX = flips.x,
       .flipY = flips.y,
       .flipDiagonal = flips.diagonal,
       .shape = shapeOf(type.shape),
       .box = {1, 1, type.height},
       .uphill = {render::uphillOf(type.shape), 0},
       .facesViewer = *type.facesViewer,
       .drawnFor = reference::isoFrame(30),
       .tint = rgbaOf(settings.color),
       .isTile = true,
       .layer = settings.layer,
       .takes = takesOf(settings)});
}

std::string Stage::againstReference(const render::Camera& camera, int levels, double slack) const {
  const reference::World world = worldFor(camera);
  const reference::Viewer viewer = viewerOf(camera);
  const Shot shot = draw(scene, camera);
  REQUIRE(shot.count(scene.settings().background) < kPicture.x * kPicture.y * 99 / 100);

  Pixels expected(kPicture);
  for (int y = 0; y < kPicture.y; ++y) {
    for (int x = 0; x < kPicture.x; ++x) {
      const reference::Rgba actual = rgbaOf(shot.pixels.at(x, y));
      const auto agrees = [&](reference::Rgba color) {
        return std::ranges::equal(color, actual, [&](int a, int b) { return std::abs(a - b) <= levels; });
      };
      const glm::dvec2 middle(x + 0.5, y + 0.5);
      reference::Rgba color = reference::cast(world, viewer, middle);
      constexpr int kSteps = 7;
      // A second, finer grid finds a sliver that the first steps over.
      for (int i = 0; i < 2 * kSteps * kSteps && !agrees(color); ++i) {
        const glm::dvec2 step = glm::dvec2(glm::ivec2(i, i / kSteps) % kSteps - (kSteps / 2)) /
                                (i < kSteps * kSteps ? 1.0 : kSteps);
        const reference::Rgba beside =
            reference::cast(world, viewer, middle + step * (2 * slack / (kSteps - 1)));
        if (agrees(beside)) color = beside;
      }
      expected.at(x, y) = {color[0], color[1], color[2], color[3]};
    }
  }
  return difference(expected, shot.pixels, levels);
}

std::string Stage::againstLitReference(const render::Camera& camera, int levels, double slack,
                                       glm::ivec2 size, std::size_t pixels) const {
  const reference::World world = worldFor(camera);
  const reference::Viewer viewer = viewerOf(camera, size);
  const Shot shot = draw(scene, camera, size);
  REQUIRE(shot.count(scene.settings().background) < size.x * size.y * 9 / 10);
  const auto castAt = [&](glm::dvec2 pixel, glm::dvec2 shadowShift) {
    const reference::Rgba color = reference::cast(world, viewer, pixel, shadowShift);
    return glm::ivec3(color[0], color[1], color[2]);
  };

  Pixels expected(size);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const Color drawn = shot.pixels.at(x, y);
      const glm::ivec3 actual(drawn.r, drawn.g, drawn.b);
      const glm::dvec2 middle(x + 0.5, y + 0.5);
      glm::ivec3 low = castAt(middle, {0, 0});
      glm::ivec3 high = low;
      constexpr int kSteps = 7;
      for (int i = 0; i < kSteps * kSteps && glm::clamp(actual, low - levels, high + levels) != actual; ++i) {
        const glm::dvec2 step = glm::ivec2(i % kSteps, i / kSteps) - (kSteps / 2);
        const glm::dvec2 shift = step * (2 * slack / (kSteps - 1));
        for (const glm::ivec3 beside : {castAt(middle + shift, {0, 0}), castAt(middle, shift)}) {
          low = glm::min(low, beside);
          high = glm::max(high, beside);
        }
      }
      const glm::vec<3, std::uint8_t> nearest = glm::clamp(actual, low, high);
      expected.at(x, y) = {nearest.r, nearest.g, nearest.b};
    }
  }
  return difference(expected, shot.pixels, levels, pixels);
}

Pixels figure(glm::ivec2 size, Color color, std::uint8_t edgeAlpha) {
  Pixels pixels(size);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const glm::dvec2 place = (glm::dvec2(x, y) + 0.5) / glm::dvec2(size);
      const double radius = glm::distance(place, {0.55, 0.52}) / 0.5;
      if (radius > 1 || glm::distance(place, {0.4, 0.35}) < 0.12) continue;
      pixels.at(x, y) = shaded(color, 100 - (place.x < 0.5 ? 20 : 0) - (place.y > 0.6 ? 40 : 0));
      if (radius > 0.8) pixels.at(x, y).a = edgeAlpha;
    }
  }
  return pixels;
}

Pixels diamond(glm::ivec2 size, Color color, Color outside) {
  Pixels pixels(size, outside);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const glm::dvec2 place = glm::abs((glm::dvec2(x, y) + 0.5) / glm::dvec2(size) - 0.5);
      if (place.x + place.y < 0.5) pixels.at(x, y) = color;
    }
  }
  return pixels;
}

}  // namespace relief::test
