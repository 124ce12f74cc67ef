#include "scene/checks.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

// Edges go to whole pixels, so that parts meet exactly at any scale.
void addPart(SceneData& scene, glm::vec2 low, glm::vec2 high, OverlayQuad quad) {
  quad.origin = glm::round(low * scene.overlayScale);
  const glm::vec2 size = glm::round(high * scene.overlayScale) - quad.origin;
  quad.across = {size.x, 0};
  quad.down = {0, size.y};
  if (size.x != 0 && size.y != 0) scene.overlay.push_back(quad);
}

}  // namespace

void Overlay::setScale(float scale) {
  scene_.repair("the overlay").clamp(scale, "scale", 1e-3f, 1e3f, scene_.overlayScale);
  scene_.overlayScale = scale;
}

void Overlay::fill(Rect rect, Color color) { image(ImageId::White, rect, color); }

void Overlay::image(ImageId image, Rect rect, Color color, Sampling sampling) {
  addPart(scene_, rect.origin, rect.origin + rect.size,
          {.color = color,
           .image = image,
           .texels = {{0, 0}, scene_.atlas.image(image).imageSize},
           .sampling = sampling});
}

void Overlay::panel(const NineSlice& panel, Rect rect, Color color) {
  const glm::vec2 whole = scene_.atlas.image(panel.image).imageSize;
  const std::array<glm::vec2, 4> texels{glm::vec2(0), panel.center.origin,
                                        panel.center.origin + panel.center.size, whole};
  expect(texels[1] == glm::clamp(texels[1], texels[0], texels[2]) && texels[2] == glm::min(texels[2], whole),
         "RectOutsidePicture", "a panel's centre must lie inside its image");
  // Corners shrink when they would overlap.
  const glm::vec2 zoom =
      glm::min(glm::vec2(panel.zoom), rect.size / glm::max(whole - texels[2] + texels[1], 1.0f));
  const glm::vec2 end = rect.origin + rect.size;
  const std::array<glm::vec2, 4> places{rect.origin, rect.origin + texels[1] * zoom,
                                        end - (whole - texels[2]) * zoom, end};
  for (std::size_t i = 0; i < 9; ++i) {
    const auto corner = [&](const std::array<glm::vec2, 4>& cuts, std::size_t past) {
      return glm::vec2(cuts.at((i % 3) + past).x, cuts.at((i / 3) + past).y);
    };
    addPart(scene_, corner(places, 0), corner(places, 1),
            {.color = color,
             .image = panel.image,
             .texels = {corner(texels, 0), corner(texels, 1) - corner(texels, 0)}});
  }
}

glm::vec2 Overlay::text(std::string_view text, glm::vec2 at, const TextStyle& style) {
  const auto [letters, size] = scene_.typesetter.set(text, style, scene_.overlayScale, scene_.warned);
  const glm::vec2 start = glm::round(at * scene_.overlayScale) -
                          glm::vec2(glm::ivec2(size.x * static_cast<int>(style.align) / 2, 0));
  for (const Typesetter::Letter& letter : letters) {
    scene_.overlay.push_back({start + glm::vec2(letter.corner),
                              {letter.size.x, 0},
                              {0, letter.size.y},
                              letter.color,
                              letter.image,
                              {{0, 0}, letter.size}});
  }
  return glm::vec2(size) / scene_.overlayScale;
}

glm::vec2 Overlay::measure(std::string_view text, const TextStyle& style) const {
  return glm::vec2(scene_.typesetter.set(text, style, scene_.overlayScale, scene_.warned).size) /
         scene_.overlayScale;
}

void Overlay::line(glm::vec2 from, glm::vec2 to, Color color, float width) {
  const float scale = scene_.overlayScale;
  if (from != to) scene_.overlay.push_back(OverlayQuad::line(from * scale, to * scale, width * scale, color));
}

void Overlay::worldLine(glm::dvec3 from, glm::dvec3 to, Color color, float width) {
  scene_.overlay.push_back(
      {.across = {width * scene_.overlayScale, 0}, .color = color, .ends = std::array{from, to}});
}

void Overlay::worldBox(const sim::Obb& box, Color color, float width) {
  for (int edge = 0; edge < 12; ++edge) {
    const auto reach = [&](int later) {
      return box.axes.at(((edge / 4) + later) % 3) * box.halfExtents[((edge / 4) + later) % 3];
    };
    const glm::vec3 middle =
        box.center + reach(1) * (edge % 2 == 0 ? 1.0f : -1.0f) + reach(2) * (edge % 4 < 2 ? 1.0f : -1.0f);
    worldLine(middle - reach(0), middle + reach(0), color, width);
  }
}

}  // namespace relief::render
