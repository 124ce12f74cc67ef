// Decides what a frame's input means for the widgets that the last frame laid out: which one is under the
// pointer, has the focus, is worked, dragged or scrolled.
#pragma once

#include <map>

#include "input/modifiers.hpp"
#include "ui/ui_tree.hpp"

namespace relief::game {

class UiRouter {
 public:
  // It takes input, or hides what is under it from the pointer.
  struct Target {
    UiId id = 0, layer = 0, scroller = 0;
    render::Rect rect, shown;  // The second is what its scrollers leave of the first.
    UiTraits traits;
    std::uint64_t payload = 0;
    bool stopsPointer = true;  // One that is listed only for its place does not.
  };
  struct Scroll {
    double place = 0, goal = 0, most = 0;
    double speed = 0;  // A flick leaves it this many units a second.
    render::Rect rect;
    std::optional<render::Rect> thumb;
    UiId outer = 0;
    bool isKept = false, isEnabled = true;
  };
  struct Drag {
    UiId source = 0;
    std::uint64_t payload = 0;
    bool followsPointer = false;
  };

  // Takes the targets of a tree that has been laid out.
  void learn(const UiTree& tree);
  // The input's mouse is in units.
  void route(const Input& input, float seconds);
  // Moves the focus, and scrolls it into view.
  void focusOn(UiId id);
  [[nodiscard]] const Target* find(UiId id) const;

  // These hold for one frame.
  UiId hovered = 0, activated = 0, droppedOn = 0;
  std::uint64_t droppedPayload = 0;
  int sideways = 0;  // The focused widget, which takes left and right, is to go this way.
  bool cancels = false, tookPointer = false, tookButtons = false;
  InputDevice device = InputDevice::Keyboard;  // The player last used this one.

  UiId focused = 0, pressed = 0;
  bool maySwipe = false;  // A finger has come down in a scroller, and has neither moved nor lifted yet.
  UiId topLayer = 0;      // It is 0 with no modal.
  // A widget that edits text has the keyboard to itself, and one that waits for a binding has everything.
  UiId editing = 0, capturing = 0;
  std::optional<Drag> drag;
  UiId resting = 0;  // The pointer or the focus has been on this one for so long.
  float restSeconds = 0;
  std::map<UiId, Scroll> scrolls;

 private:
  void collect(const UiTree& tree, const UiNode& node, Target within);
  void settleFocus(UiId lastScroller);
  [[nodiscard]] bool isFocusable(const Target& target) const {
    return target.layer == topLayer && target.traits.takesFocus;
  }
  [[nodiscard]] const Target* targetAt(glm::vec2 point) const;
  [[nodiscard]] Scroll* scrollFor(const Target* target);
  // Returns whether `inner` is that scroller or lies in it. Everything lies in 0.
  [[nodiscard]] bool liesIn(UiId inner, UiId scroller);
  // Returns whether its own scroller would show some of the target if that were `shift` lower, or all of it.
  [[nodiscard]] bool showsInScroller(const Target& target, double shift, bool isWhole);
  void drop(UiId target);
  void advanceScrolls(float seconds);

  void routePointer(const Input& input, float seconds);
  void press(const Target* under, glm::vec2 point);
  void pull(glm::vec2 point, float seconds);

  void routeButtons(const Input& input, float seconds);
  [[nodiscard]] glm::ivec2 repeatedWay(const Input& input, float seconds);
  void cycleFocus(int step);
  void moveFocus(glm::ivec2 way);
  void scrollByButtons(const Input& input, float seconds);

  std::vector<Target> targets_;  // They are in the order of drawing.
  std::map<UiId, UiId> focusByLayer_;
  bool isTopPopup_ = false;
  UiId wantedInView_ = 0;

  // These tell of the press of the pointer that is under way.
  enum class Hold : std::uint8_t { None, World, Widget, Content, Thumb };
  Hold hold_ = Hold::None;
  UiId heldScroller_ = 0;
  glm::vec2 pressedAt_{0.0f}, pointer_{0.0f};

  glm::ivec2 heldWay_{0};
  float untilRepeat_ = 0;
};

}  // namespace relief::game
