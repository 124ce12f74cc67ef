// The router's targets and scrolling, and its pointer. ui_router_buttons.cpp has the keyboard and the
// gamepad.
#include "ui/ui_router.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace relief::game {
namespace {

bool holds(const render::Rect& rect, glm::vec2 point) {
  return glm::all(glm::greaterThanEqual(point, rect.origin)) &&
         glm::all(glm::lessThan(point, rect.origin + rect.size));
}

render::Rect overlapOf(const render::Rect& a, const render::Rect& b) {
  const glm::vec2 low = glm::max(a.origin, b.origin);
  return {low, glm::max(glm::min(a.origin + a.size, b.origin + b.size) - low, 0.0f)};
}

}  // namespace

void UiRouter::collect(const UiTree& tree, const UiNode& node, Target within) {
  const std::size_t own = targets_.size();
  const bool stopsPointer = node.traits.takesPointer || node.scrolls;
  if (stopsPointer || node.traits.isMeasured) {
    targets_.push_back({node.id, within.layer, within.scroller, node.rect, overlapOf(node.rect, within.shown),
                        node.box.enabled ? node.traits : UiTraits{}, node.payload, stopsPointer});
  }
  if (node.scrolls) {
    Scroll& scroll = scrolls[node.id];
    scroll = {scroll.place,
              scroll.goal,
              std::max(node.contentHeight - node.rect.size.y, 0.0),
              scroll.speed,
              node.rect,
              thumbOf(node),
              std::exchange(within.scroller, node.id),
              true,
              node.box.enabled};
  }
  if (node.clips) within.shown = overlapOf(within.shown, node.rect);
  for (const std::size_t child : node.children) collect(tree, tree.nodes[child], within);
  // A scroller of mere text takes the focus itself, so that buttons can scroll it.
  if (node.scrolls && node.box.enabled && thumbOf(node))
    targets_[own].traits.takesFocus = std::ranges::none_of(
        std::span(targets_).subspan(own), [](const Target& it) { return it.traits.takesFocus; });
}

void UiRouter::learn(const UiTree& tree) {
  const Target* lastFocus = find(focused);
  const UiId lastScroller = lastFocus != nullptr ? lastFocus->scroller : 0;
  if (lastFocus != nullptr || focused == 0) focusByLayer_[topLayer] = focused;
  targets_.clear();
  const UiId lastTop = std::exchange(topLayer, 0);
  std::map<UiId, UiId> kept{{0, focusByLayer_[0]}};
  isTopPopup_ = false;
  for (const UiLayer& layer : tree.layers) {
    const UiNode& root = tree.nodes[layer.root];
    if (layer.isModal) {
      topLayer = tree.nodes[root.children.front()].id;
      isTopPopup_ = layer.isPopup;
      kept[topLayer] = focusByLayer_[topLayer];
    }
    if (layer.isModal || layer.root == 0) collect(tree, root, {.layer = topLayer, .shown = root.rect});
  }
  focusByLayer_ = std::move(kept);
  for (auto entry = scrolls.begin(); entry != scrolls.end();)
    entry = std::exchange(entry->second.isKept, false) ? std::next(entry) : scrolls.erase(entry);
  if (topLayer != lastTop) {
    drag.reset();
    heldWay_ = {0, 0};
    if (const Target* asked = find(focused); asked == nullptr || !isFocusable(*asked))
      focused = focusByLayer_[topLayer];
  }
  settleFocus(lastScroller);
}

// If the focused widget is gone, the first that is wholly shown takes over: in its list, or else in the
// modal.
void UiRouter::settleFocus(UiId lastScroller) {
  if (const Target* target = find(focused); target == nullptr || !isFocusable(*target)) {
    focused = 0;
    for (const bool isAnywhere : {false, true}) {
      for (const Target& other : targets_) {
        const bool suits = isAnywhere ? topLayer != 0 : lastScroller != 0 && other.scroller == lastScroller;
        if (focused == 0 && suits && isFocusable(other) && other.shown.size.y >= other.rect.size.y - 1)
          focused = other.id;
      }
    }
    // A modal may show no widget whole, as when a long text comes first. It then stays at its start.
    for (const Target& other : targets_)
      if (focused == 0 && topLayer != 0 && isFocusable(other)) focused = other.id;
  }
  for (UiId* busy : {&editing, &capturing}) {
    if (const Target* target = find(*busy); target == nullptr || !target->traits.takesPointer) *busy = 0;
  }
  if (editing != focused && !isTopPopup_) editing = 0;  // The keyboard on the screen is a popup.
  if (const UiId wanted = std::exchange(wantedInView_, 0); wanted == focused && wanted != 0) focusOn(wanted);
}

const UiRouter::Target* UiRouter::find(UiId id) const {
  const auto found = std::ranges::find(targets_, id, &Target::id);
  return found != targets_.end() ? &*found : nullptr;
}

void UiRouter::focusOn(UiId id) {
  constexpr double kMargin = 8;
  // A widget that is not laid out yet may be in a new modal. The focus comes back from there.
  if (find(focused) != nullptr) focusByLayer_[topLayer] = focused;
  focused = id;
  const Target* target = find(id);
  if (target == nullptr) wantedInView_ = id;
  double top = target != nullptr ? target->rect.origin.y : 0;
  for (UiId scroller = target != nullptr ? target->scroller : 0; scroller != 0;
       scroller = scrolls[scroller].outer) {
    Scroll& scroll = scrolls[scroller];
    const double inContent = top - scroll.rect.origin.y + scroll.place;
    scroll.goal =
        std::min(std::max(scroll.goal, inContent + target->rect.size.y + kMargin - scroll.rect.size.y),
                 inContent - kMargin);
    scroll.goal = std::clamp(scroll.goal, 0.0, scroll.most);
    scroll.speed = 0;
    top += scroll.place - scroll.goal;
  }
}

const UiRouter::Target* UiRouter::targetAt(glm::vec2 point) const {
  const Target* topmost = nullptr;
  for (const Target& target : targets_) {
    if (target.stopsPointer && target.layer == topLayer && holds(target.shown, point)) topmost = &target;
  }
  return topmost;
}

// Returns the innermost scroller round the target, or that is the target, which has anything to scroll.
UiRouter::Scroll* UiRouter::scrollFor(const Target* target) {
  if (target == nullptr) return nullptr;
  for (UiId id = scrolls.contains(target->id) ? target->id : target->scroller; id != 0;
       id = scrolls[id].outer) {
    if (scrolls[id].isEnabled && scrolls[id].most > 0) return &scrolls[id];
  }
  return nullptr;
}

void UiRouter::drop(UiId target) {
  if (const Target* found = find(target);
      found != nullptr && found->traits.isDropTarget && target != drag->source) {
    droppedOn = target;
    droppedPayload = drag->payload;
  }
  drag.reset();
}

void UiRouter::advanceScrolls(float seconds) {
  constexpr double kLag = 0.06;   // The place trails its goal by so many seconds.
  constexpr double kGlide = 0.3;  // A flick goes as far as it would in this time at its first speed.
  for (auto& [id, scroll] : scrolls) {
    if (hold_ != Hold::Content) {
      const double slowed = scroll.speed * std::exp(-seconds / kGlide);
      scroll.goal += (std::exchange(scroll.speed, slowed) - slowed) * kGlide;
    }
    scroll.goal = std::clamp(scroll.goal, 0.0, scroll.most);
    if (scroll.goal == 0 || scroll.goal == scroll.most) scroll.speed = 0;
    scroll.place = scroll.goal +
                   ((std::clamp(scroll.place, 0.0, scroll.most) - scroll.goal) * std::exp(-seconds / kLag));
    if (std::abs(scroll.place - scroll.goal) < 0.05) scroll.place = scroll.goal;
  }
}

void UiRouter::press(const Target* under, glm::vec2 point) {
  constexpr float kThumbSlack = 3;
  pressedAt_ = pointer_ = point;
  hold_ = under != nullptr || topLayer != 0 ? Hold::Widget : Hold::World;
  pressed = under != nullptr && under->traits.takesPointer ? under->id : 0;
  cancels = under == nullptr && isTopPopup_;
  if (!isTopPopup_ && pressed != editing) editing = 0;
  if (under != nullptr && under->traits.takesFocus && topLayer != 0) focused = pressed;
  if (topLayer == 0 && focused != editing) focused = 0;
  heldScroller_ = 0;
  for (auto& [id, scroll] : scrolls) {
    if (&scroll != scrollFor(under)) continue;
    heldScroller_ = id;
    if (std::abs(std::exchange(scroll.speed, 0)) > 60) pressed = 0;  // A tap that stops a flick does no more.
    if (!scroll.thumb || !scroll.isEnabled || point.x < scroll.thumb->origin.x - kThumbSlack) continue;
    hold_ = Hold::Thumb;
    pressed = 0;
    // A press beside the thumb takes it by its middle.
    if (!holds({{0, scroll.thumb->origin.y}, {point.x + 1, scroll.thumb->size.y}}, point))
      pointer_.y = scroll.thumb->origin.y + (scroll.thumb->size.y / 2);
  }
}

// In a scroller, a finger that goes up or down scrolls, and one that goes sideways drags.
void UiRouter::pull(glm::vec2 point, float seconds) {
  constexpr float kSlop = 6;  // A press may stray so far and still be a click.
  const Target* held = find(pressed);
  const bool strays = hold_ == Hold::Widget && !drag && glm::distance(point, pressedAt_) > kSlop;
  const glm::vec2 way = glm::abs(point - pressedAt_);
  const bool swipes = maySwipe && way.y > way.x;
  maySwipe = maySwipe && !strays;
  if (strays && !swipes && held != nullptr && held->traits.isDraggable) {
    drag = {std::exchange(pressed, 0), held->payload, true};
  } else if (strays && heldScroller_ != 0 && (swipes || held == nullptr || !held->traits.takesSideways)) {
    hold_ = Hold::Content;
    pressed = 0;
  }
  const auto scroll = scrolls.find(heldScroller_);
  if (scroll == scrolls.end() || (hold_ != Hold::Content && hold_ != Hold::Thumb)) return;
  Scroll& own = scroll->second;
  const double moved = point.y - std::exchange(pointer_, point).y;
  if (hold_ == Hold::Content && seconds > 0) own.speed = (own.speed - (moved / seconds)) / 2;
  const double track = own.thumb ? std::max(own.rect.size.y - own.thumb->size.y, 1.0f) : 1;
  own.place = own.goal =
      std::clamp(own.goal + (hold_ == Hold::Thumb ? moved * own.most / track : -moved), 0.0, own.most);
}

void UiRouter::routePointer(const Input& input, float seconds) {
  constexpr double kUnitsPerNotch = 48;
  if (hold_ == Hold::None) pressed = 0;
  const Target* under = targetAt(input.mouse);
  if (input.pressed(Button::MouseLeft)) {
    press(under, input.mouse);
    maySwipe = input.isTouch && heldScroller_ != 0;
  }
  if (hold_ > Hold::World) pull(input.mouse, seconds);
  tookPointer = hold_ != Hold::World && (under != nullptr || topLayer != 0 || hold_ != Hold::None);
  const bool isPointing = device == InputDevice::Mouse && (!input.isTouch || hold_ == Hold::Widget);
  hovered = under != nullptr && isPointing && hold_ != Hold::World && hold_ <= Hold::Widget ? under->id : 0;
  if (Scroll* scroll = scrollFor(under)) scroll->goal -= input.wheel * kUnitsPerNotch;
  if (hold_ == Hold::None || input.held(Button::MouseLeft)) return;
  hold_ = Hold::None;
  maySwipe = false;
  if (drag) {
    drop(under != nullptr ? under->id : 0);
  } else if (under != nullptr && under->id == pressed && under->traits.takesFocus) {
    activated = pressed;
  }
}

void UiRouter::route(const Input& input, float seconds) {
  hovered = activated = droppedOn = 0;
  sideways = 0;
  cancels = false;
  if (input.mouseMoved != glm::vec2(0) || input.wheel != 0) device = InputDevice::Mouse;
  if (const std::optional<Button> button = input.anyPressed()) device = deviceOf(*button);
  tookPointer = true;
  tookButtons = topLayer != 0 || focused != 0 || capturing != 0;
  if (capturing == 0) {
    routePointer(input, seconds);
    routeButtons(input, seconds);
  }
  advanceScrolls(seconds);
  const UiId now = device == InputDevice::Mouse ? hovered : focused;
  restSeconds = std::exchange(resting, now) == now && !drag && activated == 0 ? restSeconds + seconds : 0;
}

}  // namespace relief::game
