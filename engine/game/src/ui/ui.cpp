// A Ui's frame, its containers, and what applies to any widget.
#include <cmath>
#include <relief/game/app.hpp>

#include "ui/ui_state.hpp"

namespace relief::game {
namespace {

UiId childId(UiId parent, const auto& name) { return sim::StateHash().add(parent).add(name).value() | 1U; }

Input::Buttons buttonsTakenBy(const UiRouter& router) {
  Input::Buttons buttons;
  for (int bit = 0; bit < kButtonCount; ++bit)
    buttons[bit] =
        deviceOf(static_cast<Button>(bit)) == InputDevice::Mouse ? router.tookPointer : router.tookButtons;
  return buttons;
}

void makeContainer(UiNode& node, const UiSkin& skin) {
  node.gap = node.box.gap.value_or(skin.gap);
  node.padding = glm::vec2(node.box.padding.value_or(node.box.framed ? skin.padding : 0));
  node.traits.takesPointer = node.box.framed;
  if (node.box.framed) node.look = skin.panel;
}

// What is dragged is drawn once more: at the pointer, or a little off the widget that has the focus.
void drawDragged(Ui::State& state, render::Overlay& overlay) {
  const UiRouter& router = state.router;
  if (!router.drag) return;
  const auto source = std::ranges::find(state.tree.nodes, router.drag->source, &UiNode::id);
  const UiRouter::Target* over = router.find(router.focused);
  if (source == state.tree.nodes.end() || (!router.drag->followsPointer && over == nullptr)) return;
  const glm::vec2 size = source->rect.size;
  const glm::vec2 place = router.drag->followsPointer ? state.frame.input.mouse - (size / 2.0f)
                                                      : over->rect.origin - (size.y / 3);
  overlay.begin({.offset = place - source->rect.origin, .opacity = 0.85f});
  drawNode(state.tree, *source, *state.skin, 0, overlay);
  overlay.end();
}

}  // namespace

UiId Ui::State::idFor(std::string_view name) {
  expect(!opened.empty(), "NoUiFrame", "a widget must come between Ui::begin and Ui::end");
  const UiId first = childId(tree.nodes[opened.back()].id, name);
  return childId(first, namesakes[first]++);
}

UiNode& Ui::State::add(const UiBox& box, std::string_view label) {
  UiNode node{idFor(box.id.empty() ? label : box.id), box};
  node.parent = opened.back();
  UiNode& parent = tree.nodes[node.parent];
  node.box.enabled = box.enabled && parent.box.enabled;
  if (parent.id == 0 && !box.anchor) node.box.anchor = {0, 0};
  parent.children.push_back(tree.nodes.size());
  return tree.nodes.emplace_back(std::move(node));
}

UiNode& Ui::State::open(const UiBox& box, std::string_view label) {
  UiNode& node = add(box, label);
  opened.push_back(tree.nodes.size() - 1);
  return node;
}

UiNode& Ui::State::openLayer(const UiBox& box, UiLayer layer) {
  const UiId id = idFor(box.id.empty() ? "a layer" : box.id);
  layer.root = tree.nodes.size();
  tree.layers.push_back(layer);
  tree.nodes.emplace_back().children = {layer.root + 1};
  opened.push_back(layer.root + 1);
  UiNode& node = tree.nodes.emplace_back(UiNode{id, box});
  node.parent = layer.root;
  node.box.anchor = box.anchor.value_or(glm::vec2(layer.beside ? 0 : 0.5f));
  node.box.framed = true;
  makeContainer(node, *skin);
  return node;
}

void Ui::State::scrollsWith(UiNode& node) {
  node.clips = node.scrolls = true;
  node.scroll = router.scrolls[node.id].place;
}

UiNode& Ui::State::lastWidget() {
  expect(!opened.empty() && last != 0, "NoWidget", "this applies to the last widget, so it must follow one");
  return tree.nodes[last];
}

Ui::Ui(UiSkin chosen) : skin(std::move(chosen)), state_(std::make_unique<State>()) {}
Ui::Ui(Ui&&) noexcept = default;
Ui& Ui::operator=(Ui&&) noexcept = default;
Ui::~Ui() = default;

void Ui::begin(App& app, render::Scene& scene) {
  const Input& input = app.input();
  const bool hasStepped = std::exchange(state_->ticks, app.ticks()) != app.ticks();
  const Input::Buttons waiting = hasStepped ? Input::Buttons() : state_->takenSinceStep;
  const auto waitingOfPads = hasStepped ? decltype(state_->takenOfPads){} : state_->takenOfPadsSinceStep;
  begin({input, app.viewport().picture.size, app.viewport().scale, app.seconds()}, scene);
  state_->takenSinceStep = (waiting | input.pressedButtons) & state_->taken;
  for (std::size_t i = 0; i < kMaxGamepads; ++i)
    state_->takenOfPadsSinceStep.at(i) =
        (waitingOfPads.at(i) | input.pads.at(i).pressed) & state_->takenOfPads.at(i);
  state_->app = &app;
}

void Ui::begin(const UiFrame& frame, render::Scene& scene) {
  State& state = *state_;
  state.skin = &skin;
  state.scene = &scene;
  state.app = nullptr;
  state.frame = frame;
  scene.overlay().setScale(frame.scale * zoom);
  state.frame.scale = scene.overlay().scale();
  state.frame.size /= state.frame.scale;
  state.frame.input.mouse /= state.frame.scale;
  state.tree.nodes.assign(1, {});
  state.tree.layers.assign(1, {});
  state.opened.assign(1, 0);
  state.namesakes.clear();
  state.last = 0;
  state.wasUsed = false;
  state.lastReveals = std::exchange(state.reveals, {});
  state.router.route(state.frame.input, static_cast<float>(frame.seconds));
  const Input::Buttons& pressed = frame.input.pressedButtons;
  state.taken = (state.taken & ~pressed) | (pressed & buttonsTakenBy(state.router));
  state.takenSinceStep.reset();
  state.takenOfPadsSinceStep = {};
  for (std::size_t i = 0; i < kMaxGamepads; ++i) {
    auto& taken = state.takenOfPads.at(i);
    taken = tookButtons() ? taken | frame.input.pads.at(i).pressed : taken & ~frame.input.pads.at(i).pressed;
  }
}

void Ui::end() {
  State& state = *state_;
  expect(state.opened.size() == 1, "NoUiFrame", "Ui::end must follow Ui::begin, outside any container");
  state.opened.clear();
  render::Overlay overlay = state.scene->overlay();
  overlay.setScale(state.frame.scale);
  layOut(state.tree, state.frame.size, overlay);
  UiRouter& router = state.router;
  router.learn(state.tree);
  if (router.find(state.openDropDown) == nullptr) state.openDropDown = 0;
  // Under the mouse only a text field shows that it has the focus.
  const UiId marked =
      router.device != InputDevice::Mouse || router.editing == router.focused ? router.focused : 0;
  for (const UiLayer& layer : state.tree.layers) {
    if (layer.dims) overlay.fill({{0, 0}, state.frame.size}, skin.dimming);
    drawNode(state.tree, state.tree.nodes[layer.root], skin, marked, overlay);
  }
  drawDragged(state, overlay);
}

bool Ui::tookPointer() const { return state_->router.tookPointer; }
bool Ui::tookButtons() const { return state_->router.tookButtons; }
bool Ui::wasUsed() const { return state_->wasUsed; }

Input Ui::untaken(const Input& input) const {
  Input rest = input;
  const Input::Buttons takenNow = buttonsTakenBy(state_->router);
  rest.heldButtons &= ~takenNow;
  rest.repeatedButtons &= ~takenNow;
  rest.pressedButtons &= ~(takenNow | state_->takenSinceStep);
  rest.releasedButtons &= ~(state_->taken | input.pressedButtons) | rest.pressedButtons;
  for (std::size_t i = 0; i < kMaxGamepads; ++i) {
    Input::Pad& pad = rest.pads.at(i);
    pad.pressed &= ~state_->takenOfPadsSinceStep.at(i);
    pad.released &= ~state_->takenOfPads.at(i) | pad.pressed;
  }
  if (tookPointer()) rest.wheel = 0;
  if (state_->router.topLayer != 0) rest.mouseMoved = {0, 0};
  if (tookButtons()) {
    rest.tilts = {};
    rest.text.clear();
    rest.pasted.clear();
    for (Input::Pad& pad : rest.pads) pad = {.released = pad.released, .isConnected = pad.isConnected};
  }
  return rest;
}

void Ui::openLine(const UiBox& box, bool isRow) {
  UiNode& node = state_->open(box, isRow ? "a row" : "a column");
  node.flow = isRow ? UiNode::Flow::Row : UiNode::Flow::Column;
  makeContainer(node, skin);
}

void Ui::openGrid(int columns, const UiBox& box) {
  expect(columns > 0, "InvalidGrid", "a grid has at least one column");
  UiNode& node = state_->open(box, "a grid");
  node.flow = UiNode::Flow::Grid;
  node.columns = columns;
  makeContainer(node, skin);
}

void Ui::openScroller(const UiBox& box) {
  UiNode& node = state_->open(box, "a scroller");
  makeContainer(node, skin);
  state_->scrollsWith(node);
}

void Ui::openModal(const UiBox& box, bool dims) {
  state_->scrollsWith(state_->openLayer(box, {.isModal = true, .dims = dims}));
}

// It has a row to spare at either end of the view and of where the view is going, for the focus to move to.
std::pair<std::size_t, std::size_t> Ui::openList(std::size_t count, float rowHeight, const UiBox& box) {
  expect(rowHeight >= 1, "InvalidList", "a list's rows are at least 1 high");
  openScroller(box);
  UiNode& node = state_->tree.nodes.back();
  const UiRouter::Scroll& scroll = state_->router.scrolls[node.id];
  // The layout may make it higher than its box asks.
  const double height = box.size.y > 0 ? std::max(box.size.y, scroll.rect.size.y) : state_->frame.size.y;
  const double pitch = rowHeight + node.gap;
  const double goal = std::clamp(scroll.goal, scroll.place - height, scroll.place + height);
  const auto rowAt = [&](double place) {
    return static_cast<std::size_t>(std::clamp(std::floor(place / pitch), 0.0, static_cast<double>(count)));
  };
  const std::size_t first = rowAt(std::min(scroll.place, goal) - node.padding.y - pitch);
  const std::size_t end = rowAt(std::max(scroll.place, goal) + height + (2 * pitch));
  node.before = static_cast<double>(first) * pitch;
  node.after = static_cast<double>(count - end) * pitch;
  return {first, end};
}

void Ui::openListRow(std::size_t index, float rowHeight) {
  const std::string name = std::to_string(index);
  openLine({.id = name, .size = {0, rowHeight}}, true);
}

void Ui::close() { state_->close(); }

bool Ui::cancelled() {
  State& state = *state_;
  UiId layer = 0;
  for (const std::size_t index : state.opened) {
    const UiNode& node = state.tree.nodes[index];
    if (node.parent != 0 && state.tree.nodes[node.parent].id == 0) layer = node.id;
  }
  return layer == state.router.topLayer && state.note(std::exchange(state.router.cancels, false));
}

void Ui::tooltip(std::string_view text) {
  constexpr float kDelay = 0.45f;
  State& state = *state_;
  UiNode& widget = state.lastWidget();
  widget.traits.takesPointer = true;
  const UiRouter::Target* target = state.router.find(widget.id);
  // A slider's track takes the pointer itself.
  const auto isRestedOn = [&](std::size_t node) { return state.tree.nodes[node].id == state.router.resting; };
  const auto isTrack = [&](std::size_t node) {
    return isRestedOn(node) && !state.tree.nodes[node].traits.takesFocus &&
           state.tree.nodes[node].traits.takesSideways;
  };
  if (target == nullptr || state.router.restSeconds < kDelay ||
      !(isRestedOn(state.last) || std::ranges::any_of(widget.children, isTrack)))
    return;
  const bool isLong = state.scene->overlay().measure(text, skin.text).x > 1.5f * skin.controlWidth;
  const render::Rect beside{target->rect.origin - glm::vec2(0, skin.gap),
                            target->rect.size + glm::vec2(0, 2 * skin.gap)};
  state.openLayer({.padding = skin.inset.x}, {.beside = beside});
  state.addText(text, skin.text, {.size = {isLong ? 1.5f * skin.controlWidth : 0, 0}});
  state.close();
}

void Ui::draggable(std::uint64_t payload) {
  UiNode& widget = state_->lastWidget();
  widget.traits.takesPointer = widget.traits.takesFocus = widget.traits.isDraggable = true;
  widget.payload = payload;
}

std::optional<std::uint64_t> Ui::dropped() {
  UiNode& widget = state_->lastWidget();
  widget.traits.takesPointer = widget.traits.takesFocus = widget.traits.isDropTarget = true;
  return state_->note(state_->router.droppedOn == widget.id) ? std::optional(state_->router.droppedPayload)
                                                             : std::nullopt;
}

void Ui::focus() { state_->router.focusOn(state_->lastWidget().id); }
bool Ui::isFocused() const { return state_->router.focused == state_->lastWidget().id; }

std::optional<render::Rect> Ui::rect() const {
  UiNode& widget = state_->lastWidget();
  widget.traits.isMeasured = true;
  const UiRouter::Target* target = state_->router.find(widget.id);
  return target != nullptr ? std::optional(target->rect) : std::nullopt;
}

}  // namespace relief::game
