#include "scene/checks.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

// Edges go to whole pixels, so that parts meet exactly at any scale.
void addPart(SceneData& scene, glm::vec2 low, glm::vec2 high, OverlayQuad quad) {
  quad.origin = glm::round(low * scene.overlay.scale);
  const glm::vec2 size = glm::round(high * scene.overlay.scale) - quad.origin;
  quad.across = {size.x, 0};
  quad.down = {0, size.y};
  if (size.x != 0 && size.y != 0) scene.overlay.add(quad);
}

glm::vec2 addText(SceneData& scene, std::string_view text, std::span<const TextRun> runs, glm::vec2 at,
                  const TextStyle& style) {
  const float scale = scene.overlay.scale;
  const auto [letters, size] = scene.typesetter.set(text, runs, style, scale, scene.warned);
  const glm::vec2 start =
      glm::round(at * scale) - glm::vec2(glm::ivec2(size.x * static_cast<int>(style.align) / 2, 0));
  for (const Letter& letter : letters) {
    const glm::ivec2 texels = scene.atlas.image(letter.image).imageSize;
    scene.overlay.add(
        {start + glm::vec2(letter.corner),
         {letter.size.x, 0},
         {0, letter.size.y},
         letter.color,
         letter.image,
         {{0, 0}, texels},
         texels.y > letter.size.y || letter.isMagnified ? Sampling::Filtered : Sampling::Nearest});
  }
  return glm::vec2(size) / scale;
}

TextLayout layoutOf(SceneData& scene, std::string_view text, std::span<const TextRun> runs, TextStyle style) {
  const float scale = scene.overlay.scale;
  style.reveal = 0;
  TextLayout layout{glm::vec2(scene.typesetter.set(text, runs, style, scale, scene.warned).size) / scale};
  if (layout.size.y > 0) layout.characters = scene.typesetter.characters();
  for (TextLayout::Character& character : layout.characters)
    character.box = {character.box.origin / scale, character.box.size / scale};
  return layout;
}

}  // namespace

// What is turned, or scaled by a fraction, is filtered, since its texels no longer fit the pixels.
void OverlayStore::add(OverlayQuad quad) {
  if (!groups.empty()) {
    const auto& [matrix, opacity, clip] = groups.back();
    quad.color.a = static_cast<std::uint8_t>(std::lround(static_cast<float>(quad.color.a) * opacity));
    quad.clip = clip;
    if (!quad.ends) {
      quad.origin = matrix * glm::vec3(quad.origin, 1);
      quad.across = matrix * glm::vec3(quad.across, 0);
      quad.down = matrix * glm::vec3(quad.down, 0);
    }
    const glm::vec4 axes(matrix[0], matrix[1]);
    if (glm::length(axes - glm::round(axes)) > 1e-4f) quad.sampling = Sampling::Filtered;
  }
  quads.push_back(quad);
}

void Overlay::begin(const OverlayGroup& group) {
  OverlayStore& store = scene_.overlay;
  OverlayGroup mended = group;
  Repair repair = scene_.repair("a group of the overlay");
  repair.finite(mended.offset, "offset", {});
  repair.finite(mended.pivot, "pivot", {});
  repair.finite(mended.rotation, "rotation", 0.0f);
  repair.finite(mended.scale, "scale", glm::vec2(1));
  repair.clamp(mended.opacity, "opacity", 0, 1, 1);
  const OverlayStore::Group outer = store.groups.empty() ? OverlayStore::Group{} : store.groups.back();
  const glm::vec2 way = sim::directionOf(mended.rotation);
  const glm::mat2 axes(way * mended.scale.x, glm::vec2(-way.y, way.x) * mended.scale.y);
  const glm::vec2 pivot = glm::round(mended.pivot * store.scale);
  const glm::vec2 origin = glm::round(mended.offset * store.scale) + pivot - (axes * pivot);
  const glm::mat3x2 matrix =
      outer.pictureFromGroup * glm::mat3(glm::vec3(axes[0], 0), glm::vec3(axes[1], 0), glm::vec3(origin, 1));
  store.groups.push_back({matrix, outer.opacity * mended.opacity, outer.clip});
  if (!mended.clip) return;
  const glm::vec2 low = glm::round(mended.clip->origin * store.scale);
  const glm::vec2 high = glm::max(glm::round((mended.clip->origin + mended.clip->size) * store.scale), low);
  const float hand = glm::determinant(glm::mat2(matrix)) < 0 ? -1.0f : 1.0f;
  const auto sideOf = [&](glm::vec2 corner, glm::vec2 along) {
    const glm::vec2 inwards = hand * glm::vec2(-along.y, along.x);
    return glm::vec3(inwards, -glm::dot(inwards, matrix * glm::vec3(corner, 1)));
  };
  store.clips.push_back(
      {{sideOf(low, matrix[0]), sideOf(high, matrix[1]), sideOf(high, -matrix[0]), sideOf(low, -matrix[1])},
       outer.clip});
  store.groups.back().clip = static_cast<std::uint32_t>(store.clips.size());
}

void Overlay::end() {
  expect(!scene_.overlay.groups.empty(), "NoOverlayGroup", "end() needs a begin() before it");
  scene_.overlay.groups.pop_back();
}

float Overlay::scale() const { return scene_.overlay.scale; }

void Overlay::setScale(float scale) {
  scene_.repair("the overlay").clamp(scale, "scale", 1e-3f, 1e3f, scene_.overlay.scale);
  scene_.overlay.scale = scale;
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
  return addText(scene_, text, {}, at, style);
}

glm::vec2 Overlay::richText(std::span<const TextRun> runs, glm::vec2 at, const TextStyle& style) {
  return addText(scene_, {}, runs, at, style);
}

glm::vec2 Overlay::measure(std::string_view text, const TextStyle& style) const {
  TextStyle unseen = style;
  unseen.reveal = 0;
  return glm::vec2(scene_.typesetter.set(text, {}, unseen, scale(), scene_.warned).size) / scale();
}

TextLayout Overlay::layOut(std::string_view text, const TextStyle& style) const {
  return layoutOf(scene_, text, {}, style);
}

TextLayout Overlay::layOut(std::span<const TextRun> runs, const TextStyle& style) const {
  return layoutOf(scene_, {}, runs, style);
}

void Overlay::line(glm::vec2 from, glm::vec2 to, Color color, float width) {
  const float scale = scene_.overlay.scale;
  if (from != to) scene_.overlay.add(OverlayQuad::line(from * scale, to * scale, width * scale, color));
}

void Overlay::worldLine(glm::dvec3 from, glm::dvec3 to, Color color, float width) {
  scene_.overlay.add(
      {.across = {width * scene_.overlay.scale, 0}, .color = color, .ends = std::array{from, to}});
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
