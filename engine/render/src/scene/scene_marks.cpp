// The part of Scene that takes text, decals, cutaways and highlights.
#include "scene/checks.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {

Result<FontId> Scene::addFont(const std::filesystem::path& file, std::optional<FontId> fallback) {
  return data_->typesetter.add(file, fallback);
}

void Scene::submitText(std::string_view text, const TextStyle& style, const Sprite& base, Tag tag) {
  const auto [letters, size] = data_->typesetter.set(text, style, 1);
  const glm::vec2 pivot = glm::round(glm::vec2(base.pivot.x, 1 - base.pivot.y) * glm::vec2(size));
  Sprite sprite = base;
  sprite.size.reset();
  sprite.flips = {};
  for (const Typesetter::Letter& letter : letters) {
    const glm::vec2 share = (pivot - glm::vec2(letter.corner)) / glm::vec2(letter.size);
    sprite.image = letter.image;
    sprite.pivot = {share.x, 1 - share.y};
    sprite.color = letter.color;
    sprite.color.a = static_cast<std::uint8_t>(letter.color.a * base.color.a / 255);
    submit(sprite, tag);
  }
}

void Scene::submitDecal(const Decal& decal) {
  expect(data_->atlas.image(decal.image).count == 1, "InvalidDecal",
         "a decal's image is at most 2046 texels a side");
  expect(isFinite(decal.position) && isFinite({decal.size, decal.rotation}) && isAmount(decal.reach),
         "InvalidDecal", "a decal's numbers must be finite, and its reach not negative");
  if (decal.size.x != 0 && decal.size.y != 0 && decal.color.a > 0) data_->decals.push_back(decal);
}

void Scene::submitCutaway(const Cutaway& cutaway) {
  expect(data_->cutaways.size() < kMaxCutaways, "TooManyCutaways", "a frame has at most 4 cutaways");
  expect(isFinite(cutaway.position) && isAmount(cutaway.height) && isAmount(cutaway.radius) &&
             isWithin(cutaway.strength, 0.0f, 1.0f) &&
             (!cutaway.box || isFinite(cutaway.box->max - cutaway.box->min)),
         "InvalidCutaway", "a cutaway's numbers must be finite, and its strength from 0 to 1");
  data_->cutaways.push_back(cutaway);
}

void Scene::submitHighlight(const Thing& thing, const Highlight& highlight) {
  expect(isWithin(highlight.width, 0.0f, 8.0f), "InvalidHighlight", "an outline is from 0 to 8 pixels wide");
  if (thing != Thing(Tag::None)) data_->highlights.emplace_back(thing, highlight);
}

}  // namespace relief::render
