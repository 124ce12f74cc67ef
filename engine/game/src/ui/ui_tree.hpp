// One frame of an interface, as a tree of boxes. Every widget is built of these, so layout and drawing know
// no kind of widget.
#pragma once

#include <relief/game/ui.hpp>

namespace relief::game {

using UiId = std::uint64_t;  // It is never 0.

struct UiTraits {
  bool takesPointer = false, takesFocus = false;
  bool takesSideways =
      false;  // Left and right go to it, and not to its neighbours. So do drags of the pointer.
  bool isDraggable = false, isDropTarget = false;
  bool isMeasured = false;  // The game has asked where it is.
};

struct UiNode {
  enum class Flow : std::uint8_t { Column, Row, Grid };

  UiId id = 0;
  UiBox box;  // Its id must not be read.
  Flow flow = Flow::Column;
  int columns = 1;
  glm::vec2 padding{0.0f};
  float gap = 0;
  std::optional<float> span;  // With an anchor, it is as high as its container and this share as wide.
  bool clips = false, scrolls = false;
  double before = 0, after = 0;  // The rows of a list that were left out take this much room above and below.
  double scroll = 0;

  UiLook look;
  std::optional<render::ImageId> image;
  Color tint = kWhite;
  std::vector<render::TextRun> runs;
  render::TextStyle style;
  bool wraps = true;
  UiTraits traits;
  std::uint64_t payload = 0;

  std::size_t parent = 0;
  std::vector<std::size_t> children;

  // Layout fills these.
  glm::vec2 wanted{0.0f};
  double contentHeight = 0;
  render::Rect rect;
};

// A tree that is drawn over those before it. The first is the window's own.
struct UiLayer {
  std::size_t root = 0;
  bool isModal = false, dims = false;
  bool isPopup = false;                // A press outside it cancels it.
  std::optional<render::Rect> beside;  // It lies under this, or over it if there is no room.
};

struct UiTree {
  std::vector<UiNode> nodes;
  std::vector<UiLayer> layers;
};

// Gives each node its rectangle in a window of that size.
void layOut(UiTree& tree, glm::vec2 window, const render::Overlay& overlay);

// Returns the thumb of a scroller's bar, if it needs one.
[[nodiscard]] std::optional<render::Rect> thumbOf(const UiNode& node);

// Draws a node and all that is in it, and marks the one whose id is `focused`.
void drawNode(const UiTree& tree, const UiNode& node, const UiSkin& skin, UiId focused,
              render::Overlay& overlay);

}  // namespace relief::game
