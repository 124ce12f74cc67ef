#include "art.hpp"

#include <relief/game/app.hpp>

namespace relief::tactics {

render::ImageId Art::image(std::string_view name) {
  return game::orExit(files_.image(game::asset(std::string(name) + ".png")));
}

const render::SpriteSheet& Art::sheet(std::string_view name) {
  const render::SpriteSheet*& known = sheets_[std::string(name)];
  if (known == nullptr)
    known = game::orExit(files_.sheet(game::asset("tactics/" + std::string(name) + ".json")));
  return *known;
}

render::ImageId Art::iconOf(Item item) {
  const render::SpriteSheet& items = sheet("items");
  return items.frames.at(items.clip(factsOf(item).art)->steps.front().frame).image;
}

game::UiSkin Art::skin() {
  const render::FontId font = game::orExit(files_.font(game::asset("ui/pixel.ttf")));
  const auto plate = [this](std::string_view name) {
    return game::UiLook{kWhite,
                        render::NineSlice{image("tactics/" + std::string(name)), {{3, 3}, {2, 2}}, 2}};
  };
  return {.text = {.font = font, .size = 20, .color = {248, 243, 230}},
          .heading = {.font = font, .size = 30, .color = kGold, .align = render::Align::Center},
          .panel = {kWhite, render::NineSlice{image("ui/panel"), {{8, 8}, {8, 8}}, 2}},
          .button = plate("button"),
          .hovered = plate("button-lit"),
          .pressed = plate("button-down"),
          .field = plate("well"),
          .selected = plate("button-chosen"),
          .dimming = {12, 10, 24, 130},
          .padding = 18,
          .inset = {12, 4},
          .gap = 4,
          .controlWidth = 270};
}

}  // namespace relief::tactics
