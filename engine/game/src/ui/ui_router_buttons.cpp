// How the keyboard and the gamepad move the focus, and work the widget that has it.
#include <algorithm>
#include <limits>

#include "ui/ui_router.hpp"

namespace relief::game {

// The repeat is timed here, so that it is the same for keys, pads and scripts.
glm::ivec2 UiRouter::repeatedWay(const Input& input, float seconds) {
  using enum Button;
  constexpr float kDelay = 0.35f;
  constexpr float kPeriod = 0.07f;
  constexpr std::array<std::pair<glm::ivec2, std::array<Button, 3>>, 4> kDirections{
      {{{-1, 0}, {Left, PadLeft, StickLeft}},
       {{1, 0}, {Right, PadRight, StickRight}},
       {{0, -1}, {Up, PadUp, StickUp}},
       {{0, 1}, {Down, PadDown, StickDown}}}};
  bool isStillHeld = false;
  for (const auto& [way, buttons] : kDirections) {
    for (const Button button : buttons) {
      if (input.pressed(button)) {
        untilRepeat_ = kDelay;
        return heldWay_ = way;
      }
      isStillHeld = isStillHeld || (way == heldWay_ && input.held(button));
    }
  }
  if (!isStillHeld) heldWay_ = {0, 0};
  untilRepeat_ -= seconds;
  if (untilRepeat_ > 0) return {0, 0};
  untilRepeat_ = kPeriod;
  return heldWay_;
}

void UiRouter::cycleFocus(int step) {
  std::vector<UiId> ids;
  for (const Target& target : targets_) {
    if (isFocusable(target)) ids.push_back(target.id);
  }
  if (step < 0) std::ranges::reverse(ids);
  const auto own = std::ranges::find(ids, focused);
  if (!ids.empty()) focusOn(own != ids.end() && own + 1 != ids.end() ? own[1] : ids.front());
}

bool UiRouter::liesIn(UiId inner, UiId scroller) {
  while (inner != 0 && inner != scroller) inner = scrolls[inner].outer;
  return inner == scroller;
}

bool UiRouter::showsInScroller(const Target& target, double shift, bool isWhole) {
  if (target.scroller == 0) return target.shown.size.y > 0;
  const render::Rect& view = scrolls[target.scroller].rect;
  const double top = target.rect.origin.y - view.origin.y + shift;
  const double bottom = top + target.rect.size.y;
  return isWhole ? top >= 0 && bottom <= view.size.y : bottom > 0 && top < view.size.y;
}

// It goes to the nearest widget that lies wholly that way. One that is off to the side counts as farther, and
// so does one outside its scroller. Past the last it wraps round, or scrolls if it is in something that does.
void UiRouter::moveFocus(glm::ivec2 way) {
  constexpr float kFar = 1e5f;
  constexpr double kLine = 24;
  const Target* from = find(focused);
  if (from == nullptr) return;
  const int axis = way.x != 0 ? 0 : 1;
  if (const auto own = scrolls.find(focused); own != scrolls.end() && axis == 1) {
    Scroll& scroll = own->second;
    const double goal = std::clamp(scroll.goal + (kLine * way.y), 0.0, scroll.most);
    if (std::exchange(scroll.goal, goal) != goal) return;
  }
  const auto gapAlong = [&](const render::Rect& to, int along, int sign) {
    const render::Rect& first = sign > 0 ? from->rect : to;
    return (sign > 0 ? to : from->rect).origin[along] - first.origin[along] - first.size[along];
  };
  float least = std::numeric_limits<float>::infinity();
  UiId best = 0;
  for (const Target& target : targets_) {
    if (!isFocusable(target) || &target == from ||
        (!showsInScroller(target, 0, false) && !liesIn(from->scroller, target.scroller)))
      continue;
    const float ahead = gapAlong(target.rect, axis, way[axis]);
    const float aside =
        std::max({gapAlong(target.rect, 1 - axis, 1), gapAlong(target.rect, 1 - axis, -1), -1.0f}) + 1;
    const bool wraps = ahead < -1;
    if (wraps && (aside > 0 || scrollFor(from) != nullptr || gapAlong(target.rect, axis, -way[axis]) < -1))
      continue;
    const glm::vec2 apart =
        glm::abs(target.rect.origin - from->rect.origin + ((target.rect.size - from->rect.size) / 2.0f));
    const float score = ahead + (4 * aside) + (apart[1 - axis] / 64) + (wraps ? 2 * kFar : 0) +
                        (liesIn(target.scroller, from->scroller) ? 0 : kFar);
    if (score < least) std::tie(least, best) = std::pair(score, target.id);
  }
  if (best != 0) {
    focusOn(best);
  } else if (Scroll* scroll = scrollFor(from)) {
    scroll->goal += kLine * way.y;
  }
}

// The focus goes to the first widget that will be in view. A list may not have that row yet, and then
// settleFocus() finds it once the old one is gone.
void UiRouter::scrollByButtons(const Input& input, float seconds) {
  using enum Button;
  constexpr double kStickSpeed = 600;
  const Target* from = find(focused);
  Scroll* scroll = scrollFor(from);
  if (scroll == nullptr) return;
  const double drawnPlace = scroll->place;
  const double lastGoal = scroll->goal;
  if (input.repeated(PageUp) || input.pressed(PadLeftBumper)) scroll->goal -= scroll->rect.size.y;
  if (input.repeated(PageDown) || input.pressed(PadRightBumper)) scroll->goal += scroll->rect.size.y;
  if (input.pressed(Home)) scroll->place = scroll->goal = 0;
  if (input.pressed(End)) scroll->place = scroll->goal = scroll->most;
  scroll->goal += (input.strength(RightStickDown) - input.strength(RightStickUp)) * kStickSpeed * seconds;
  if (scroll->goal == lastGoal) return;
  const double shift = drawnPlace - std::clamp(scroll->goal, 0.0, scroll->most);
  const auto willShow = [&](const Target& target) {
    return isFocusable(target) && target.scroller != 0 && &scrolls[target.scroller] == scroll &&
           showsInScroller(target, shift, true);
  };
  if (const auto next = std::ranges::find_if(targets_, willShow); next != targets_.end() && !willShow(*from))
    focused = next->id;
}

void UiRouter::routeButtons(const Input& input, float seconds) {
  using enum Button;
  const bool tabs = input.repeated(Tab) && !input.held(LeftAlt);
  // A text field takes the keys itself, unless the keyboard on the screen is open over it.
  const bool isTyping = editing != 0 && editing == focused;
  if (tabs || (input.pressed(PadBack) && focused == 0)) {
    if (isTyping) editing = 0;
    cycleFocus(holdsShift(input) ? -1 : 1);
    tookButtons = tookButtons || focused != 0;
    return;
  }
  const Target* target = find(focused);
  if (isTyping && !input.pressed(PadA)) return;
  if (input.pressed(Escape) || input.pressed(PadB)) {
    cancels = !drag;
    if (!drag && topLayer == 0) focused = 0;
    drag.reset();
    return;
  }
  if (target == nullptr) return;
  const bool lifts = input.pressed(Space) || input.pressed(PadX);
  const bool accepts = input.pressed(Enter) || input.pressed(PadA);
  if (drag && (lifts || accepts)) {
    drop(focused);
  } else if (lifts && target->traits.isDraggable) {
    drag = {focused, target->payload, false};
  } else if (accepts || input.pressed(Space)) {
    activated = focused;
  }
  scrollByButtons(input, seconds);
  if (const glm::ivec2 way = repeatedWay(input, seconds); way.x != 0 && target->traits.takesSideways) {
    sideways = way.x;
  } else if (way != glm::ivec2(0)) {
    moveFocus(way);
  }
}

}  // namespace relief::game
