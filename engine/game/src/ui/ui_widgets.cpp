// Every widget but the text field.
#include <algorithm>
#include <cmath>
#include <relief/game/app.hpp>

#include "ui/ui_state.hpp"

namespace relief::game {
namespace {

void addFill(Ui::State& state, float share, const UiLook& look) {
  UiNode& fill = state.add({.anchor = glm::vec2(0)});
  fill.span = share > 0 ? std::min(share, 1.0f) : 0;
  fill.look = look;
}

// It is a small triangle that points down, made of rows so that it needs no glyph.
void addArrow(Ui::State& state) {
  const float texel = std::max(std::round(state.skin->text.size / 10), 1.0f);
  state.open({.size = {5 * texel, 3 * texel}, .align = 0.5f});
  for (const float width : {5.0f, 3.0f, 1.0f})
    state.add({.size = glm::vec2(width, 1) * texel}).look = {state.skin->text.color};
  state.close();
}

}  // namespace

UiNode& Ui::State::addText(std::string_view text, const render::TextStyle& style, const UiBox& box) {
  UiNode& node = add(box, "a text");
  node.runs = {{std::string(text)}};
  node.style = style;
  return node;
}

UiId Ui::State::openWidget(std::string_view label, const UiBox& box, bool takesSideways) {
  UiNode& node = open(box, label);
  last = opened.back();
  node.flow = UiNode::Flow::Row;
  node.box.align = 0.5f;
  node.gap = skin->gap;
  node.padding = skin->inset;
  node.traits = {.takesPointer = true, .takesFocus = true, .takesSideways = takesSideways};
  const UiId id = node.id;
  if (!label.empty()) addText(label, skin->text, {.grow = 1});
  return id;
}

UiNode& Ui::State::openControl(std::string_view label, const UiLook& look) {
  UiNode& node = open({.size = {skin->controlWidth, lineHeight() + (2 * skin->inset.y)},
                       .grow = label.empty() ? 1.0f : 0,
                       .align = 0.5f},
                      "a control");
  node.flow = UiNode::Flow::Row;
  node.padding = skin->inset;
  node.clips = true;
  node.look = look;
  return node;
}

const UiLook& Ui::State::buttonLookOf(UiId id) const {
  if (router.hovered != id) return skin->button;
  return router.pressed == id ? skin->pressed : skin->hovered;
}

void Ui::label(std::string_view text, const UiBox& box, const std::optional<render::TextStyle>& style) {
  state_->addText(text, style.value_or(skin.text), box);
  state_->last = state_->tree.nodes.size() - 1;
}

void Ui::richLabel(std::span<const render::TextRun> runs, const UiBox& box) {
  label("", box);
  std::vector<render::TextRun>& own = state_->lastWidget().runs;
  own.insert(own.end(), runs.begin(), runs.end());
}

bool Ui::dialogue(std::span<const render::TextRun> runs, const UiBox& box, float charactersPerSecond) {
  State& state = *state_;
  richLabel(runs, box);
  UiNode& node = state.lastWidget();
  node.traits = {.takesPointer = true, .takesFocus = true};
  node.padding = skin.inset;
  sim::StateHash hash;
  for (const render::TextRun& run : runs) hash.add(run.text);
  const UiId key = hash.add(node.id).value();
  float& shown = state.reveals[key] = state.lastReveals[key];
  const auto count = static_cast<float>(state.scene->overlay().layOut(runs, skin.text).characters.size());
  const bool goesOn = state.note(state.router.activated == node.id) && std::exchange(shown, count) >= count;
  shown = std::min(shown + (std::max(charactersPerSecond, 0.0f) * static_cast<float>(state.frame.seconds)),
                   count);
  node.style.reveal = static_cast<std::size_t>(shown);
  return goesOn;
}

void Ui::image(render::ImageId image, const UiBox& box, Color tint) {
  UiNode& node = state_->add(box, "an image");
  state_->last = state_->tree.nodes.size() - 1;
  if (box.size == glm::vec2(0)) node.box.size = state_->scene->imageSize(image);
  node.image = image;
  node.tint = tint;
}

void Ui::bar(float share, std::optional<Color> color, const UiBox& box) {
  UiNode& node = state_->open(box, "a bar");
  state_->last = state_->opened.back();
  if (box.size.y == 0) node.box.size.y = std::round(skin.text.size / 2) + 2;
  node.look = skin.field;
  node.padding = glm::vec2(1);
  addFill(*state_, share, color ? UiLook{*color} : skin.accent);
  close();
}

void Ui::space(const UiBox& box) { state_->add(box, "a space"); }

bool Ui::button(std::string_view label, const UiButton& options) {
  State& state = *state_;
  UiBox box = options.box;
  if (box.id.empty()) box.id = label;
  const UiId id = state.openWidget("", box);
  UiNode& node = state.lastWidget();
  node.look = options.selected ? skin.selected : state.buttonLookOf(id);
  node.padding = label.empty() ? glm::vec2(skin.inset.y) : skin.inset;
  if (options.image) {
    if (label.empty()) node.gap = 0;
    if (label.empty()) space();
    const glm::vec2 size = options.imageSize != glm::vec2(0)
                               ? options.imageSize
                               : glm::vec2(state.scene->imageSize(*options.image));
    state.add({.size = size}).image = options.image;
    if (label.empty()) space();
  }
  if (!label.empty())
    state.addText(label, skin.text, {.grow = 1}).style.align =
        options.image ? skin.text.align : render::Align::Center;
  close();
  return state.note(state.router.activated == id);
}

bool Ui::toggle(std::string_view label, bool& isOn, const UiBox& box) {
  State& state = *state_;
  const UiId id = state.openWidget(label, box);
  const bool flips = state.note(state.router.activated == id);
  isOn = isOn != flips;
  const float side = state.lineHeight();
  UiNode& track = state.open({.size = {2 * side, side}});
  track.look = skin.field;
  track.padding = glm::vec2(2);
  UiNode& knob = state.add({.anchor = glm::vec2(isOn ? 1 : 0, 0)});
  knob.span = 0.5f;
  knob.look = isOn ? skin.accent : state.buttonLookOf(id);
  close();
  close();
  return flips;
}

bool Ui::slider(std::string_view label, float& value, float least, float most, float step, const UiBox& box) {
  expect(least < most && step >= 0, "InvalidSlider",
         "a slider's least lies below its most, and its step is not negative");
  State& state = *state_;
  const UiRouter& router = state.router;
  const UiId id = state.openWidget(label, box, true);
  UiNode& track = state.openControl(label, skin.field);
  const UiId trackId = track.id;
  track.box.size.y = state.lineHeight();
  track.padding = glm::vec2(2);
  track.traits = {.takesPointer = true, .takesSideways = true};
  if (std::isnan(value)) value = least;
  float wanted = value;
  if (const UiRouter::Target* target = router.find(trackId);
      target != nullptr && router.pressed == trackId && !router.maySwipe) {
    wanted = std::lerp(
        least, most,
        (state.frame.input.mouse.x - target->rect.origin.x - 2) / std::max(target->rect.size.x - 4, 1.0f));
    if (router.topLayer != 0) state.router.focused = id;
  }
  if (router.focused == id)
    wanted += static_cast<float>(router.sideways) * (step > 0 ? step : (most - least) / 20);
  const float before = value;
  if (wanted != value)
    value = std::clamp(step > 0 ? least + (step * std::round((wanted - least) / step)) : wanted, least, most);
  addFill(state, (value - least) / (most - least), skin.accent);
  close();
  close();
  state.note(value != before && router.pressed != trackId);
  return value != before;
}

bool Ui::dropDown(std::string_view label, int& chosen, const std::vector<std::string_view>& choices,
                  const UiBox& box) {
  constexpr std::size_t kMostShown = 8;
  State& state = *state_;
  const UiId id = state.openWidget(label, box);
  const std::size_t widget = state.last;
  const bool opens = state.note(state.router.activated == id);
  if (opens) state.openDropDown = id;
  const UiRouter::Target* target = state.router.find(id);
  const float height = state.openControl(label, state.buttonLookOf(id)).box.size.y;
  state.addText(chosen >= 0 && chosen < std::ssize(choices) ? choices[chosen] : "", skin.text, {.grow = 1})
      .wraps = false;
  addArrow(state);
  close();
  const int before = chosen;
  if (state.openDropDown == id && target != nullptr) {
    render::Rect beside = target->rect;
    const float width = label.empty() ? beside.size.x : skin.controlWidth + (2 * skin.inset.x);
    beside.origin.x += beside.size.x - width;
    const float limit = choices.size() > kMostShown ? (static_cast<float>(kMostShown) + 0.5f) * height : 0;
    state.scrollsWith(state.openLayer({.size = {width, limit}, .gap = 1, .padding = skin.inset.y},
                                      {.isModal = true, .isPopup = true, .beside = beside}));
    for (int i = 0; i < std::ssize(choices); ++i) {
      if (button(choices[i], {.selected = i == before})) {
        chosen = i;
        state.openDropDown = 0;
      }
      if (opens && i == before) focus();
    }
    if (cancelled()) state.openDropDown = 0;
    close();
    if (state.openDropDown == 0)
      state.tree.layers.pop_back();  // The next frame's input then goes to what is under it.
  }
  close();
  state.last = widget;
  return chosen != before;
}

// Escape gives up, and so does waiting, since every button of a pad can be bound.
bool Ui::binding(std::string_view label, Actions& actions, std::string_view action, const UiBox& box) {
  constexpr float kPatience = 5;
  State& state = *state_;
  UiRouter& router = state.router;
  const UiId id = state.openWidget(label, box);
  bool hasChanged = false;
  if (router.capturing == id) {
    const std::optional<Button> choice = state.frame.input.anyPressed();
    hasChanged = state.note(choice && choice != Button::Escape &&
                            !(state.frame.input.isTouch && choice == Button::MouseLeft));
    if (hasChanged) actions.rebind(action, *choice);
    state.captureSeconds += static_cast<float>(state.frame.seconds);
    if (choice || state.captureSeconds > kPatience) router.capturing = 0;
  } else if (state.note(router.activated == id)) {
    router.capturing = id;
    state.captureSeconds = 0;
  }
  std::string shown;
  for (const bool isOfPad : {false, true}) {
    const std::vector<Button>& buttons = actions.buttons(action);
    const auto first =
        std::ranges::find(buttons, isOfPad, [](Button it) { return deviceOf(it) == InputDevice::Gamepad; });
    if (first != buttons.end())
      shown +=
          (shown.empty() ? "" : ", ") + (state.app != nullptr ? state.app->labelOf(*first) : labelOf(*first));
  }
  state.openControl(label, router.capturing == id ? skin.selected : state.buttonLookOf(id));
  UiNode& text = state.addText(router.capturing == id ? skin.awaitingButton : shown, skin.text, {.grow = 1});
  text.style.align = render::Align::Center;
  text.wraps = false;
  close();
  close();
  return hasChanged;
}

}  // namespace relief::game
