// The part of Scene that takes text, decals, cutaways and highlights.
#include "scene/checks.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {

void Scene::submitText(std::string_view text, const TextStyle& style, const Sprite& base, Tag tag) {
  const auto [letters, size] = data_->typesetter.set(text, {}, style, 1, data_->warned);
  const glm::vec2 pivot = glm::round(glm::vec2(base.pivot.x, 1 - base.pivot.y) * glm::vec2(size));
  Sprite sprite = base;
  sprite.size.reset();
  sprite.flips = {};
  for (const Letter& letter : letters) {
    const glm::vec2 share = (pivot - glm::vec2(letter.corner)) / glm::vec2(letter.size);
    sprite.image = letter.image;
    sprite.scale = base.scale;
    if (letter.isMagnified)
      sprite.scale *= glm::vec2(letter.size) / glm::vec2(data_->atlas.image(letter.image).imageSize);
    sprite.pivot = {share.x, 1 - share.y};
    sprite.color = letter.color;
    sprite.color.a = static_cast<std::uint8_t>(letter.color.a * base.color.a / 255);
    submit(sprite, tag);
  }
}

void Scene::submitDecal(const Decal& decal) {
  expect(data_->atlas.image(decal.image).count == 1, "InvalidDecal",
         "a decal's image is at most 2046 texels a side");
  Repair repair = data_->repair("a decal");
  Decal taken = decal;
  repair.finite(taken.position, "position", {});
  repair.finite(taken.size, "size", {});
  repair.finite(taken.rotation, "rotation", {});
  repair.amount(taken.reach, "reach", 0);
  if (!repair.hasRejected() && decal.size.x != 0 && decal.size.y != 0 && decal.color.a > 0)
    data_->decals.push_back(taken);
}

void Scene::submitCutaway(const Cutaway& cutaway) {
  Repair repair = data_->repair("a cutaway");
  Cutaway taken = cutaway;
  if (data_->cutaways.size() == kMaxCutaways) repair.reject("place in the frame", "is past the fourth");
  repair.finite(taken.position, "position", {});
  repair.amount(taken.height, "height", 0);
  repair.amount(taken.radius, "radius", 0);
  repair.share(taken.strength, "strength", 0);
  if (taken.box) {
    repair.finite(taken.box->min, "box", {});
    repair.finite(taken.box->max, "box", {});
  }
  if (!repair.hasRejected()) data_->cutaways.push_back(taken);
}

void Scene::submitHighlight(const Thing& thing, const Highlight& highlight) {
  Highlight taken = highlight;
  data_->repair("a highlight").clamp(taken.width, "width", 0, 8, 0);
  if (thing != Thing(Tag::None)) data_->highlights.emplace_back(thing, taken);
}

}  // namespace relief::render
