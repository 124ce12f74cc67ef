// The part of Scene that takes sprite meshes and ribbons.
#include "drawables/bends/bend_store.hpp"
#include "scene/checks.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {

void Scene::submitSpriteMesh(const Sprite& sprite, std::span<const SpriteVertex> vertices,
                             std::span<const std::uint16_t> indices, Tag tag) {
  expect(indices.size() % 3 == 0 &&
             std::ranges::all_of(indices, [&](std::size_t index) { return index < vertices.size(); }),
         "InvalidSpriteMesh",
         "each triangle of a sprite mesh has three indices, and each index names a vertex");
  data_->expectIdsOf(sprite);
  static_cast<void>(data_->atlas.image(sprite.image));  // This checks the id.
  Repair repair = data_->repair("a sprite mesh");
  Sprite taken = sprite;
  repair.finite(taken.position, "position", {});
  repair.finite(taken.scale, "scale", {});
  repair.finite(taken.rotation, "rotation", {});
  repair.finite(taken.forward, "forward", {});
  for (SpriteVertex vertex : vertices) {
    repair.finite(vertex.position, "vertex's position", {});
    repair.finite(vertex.uv, "vertex's uv", {});
  }
  if (repair.hasRejected() || indices.empty()) return;
  auto& store = data_->stores.get<BendStore>();
  store.meshes.push_back({taken, tag, store.corners.size(), store.corners.size() + indices.size()});
  for (const std::uint16_t index : indices) store.corners.push_back(vertices[index]);
}

void Scene::submitRibbon(std::span<const RibbonPoint> points, const Ribbon& ribbon, Tag tag) {
  expect(data_->atlas.image(ribbon.image).count == 1, "InvalidRibbon",
         "a ribbon's image is at most 2046 texels a side, and has one yaw");
  data_->effects.expectKnown(ribbon.effect);
  Repair repair = data_->repair("a ribbon");
  Ribbon taken = ribbon;
  repair.amount(taken.repeat, "repeat", 0);
  repair.finite(taken.scroll, "scroll", {});
  auto& store = data_->stores.get<BendStore>();
  const std::size_t first = store.points.size();
  for (RibbonPoint point : points) {
    repair.finite(point.position, "point's position", {});
    repair.amount(point.width, "point's width", 0);
    store.points.push_back(point);
  }
  if (!repair.hasRejected() && points.size() >= 2)
    store.ribbons.push_back({taken, tag, first, store.points.size()});
}

void Scene::submitLine(glm::vec3 from, glm::vec3 to, float width, Color color, Tag tag) {
  submitRibbon(std::array{RibbonPoint{from, width}, RibbonPoint{to, width}},
               {.color = color, .lighting = Lighting::Unlit, .castsShadows = false}, tag);
}

}  // namespace relief::render
