// The inside of a Ui: the tree that a frame builds, and what lasts from one frame to the next.
#pragma once

#include <algorithm>
#include <relief/core/assert.hpp>
#include <relief/render/scene.hpp>
#include <relief/sim/state_hash.hpp>
#include <utility>

#include "ui/ui_router.hpp"

namespace relief::game {

struct Ui::State {
  // Returns the id of the next child with that name. The second of one name gets another.
  [[nodiscard]] UiId idFor(std::string_view name);
  // Adds a node to the open one. The reference lasts until the next node is added.
  UiNode& add(const UiBox& box, std::string_view label = {});
  UiNode& open(const UiBox& box, std::string_view label = {});
  // Opens a node that is the only one of a new layer.
  UiNode& openLayer(const UiBox& box, UiLayer layer);
  void close() { opened.pop_back(); }
  UiNode& addText(std::string_view text, const render::TextStyle& style, const UiBox& box = {});
  // Opens a row that takes the focus, with the label in it if there is one. It is then the last widget.
  UiId openWidget(std::string_view label, const UiBox& box, bool takesSideways = false);
  // Opens the part of a widget that has the skin's width for controls.
  UiNode& openControl(std::string_view label, const UiLook& look);
  void scrollsWith(UiNode& node);

  [[nodiscard]] const UiLook& buttonLookOf(UiId id) const;
  [[nodiscard]] float lineHeight() const { return scene->overlay().measure("", skin->text).y; }
  [[nodiscard]] UiNode& lastWidget();
  // Returns `has`, and notes that the player has worked a widget if so.
  bool note(bool has) {
    wasUsed = wasUsed || has;
    return has;
  }

  // These hold from begin() to end().
  const UiSkin* skin = nullptr;
  render::Scene* scene = nullptr;
  App* app = nullptr;
  UiFrame frame;  // Its mouse and size are in units.
  UiTree tree;
  std::vector<std::size_t> opened;
  std::map<UiId, int> namesakes;
  std::size_t last = 0;
  bool wasUsed = false;

  UiRouter router;
  UiId openDropDown = 0;
  float captureSeconds = 0;
  std::map<UiId, float> reveals, lastReveals;  // Each dialogue has typed out so many characters.
  // The interface took the last press of these, so it takes their release too. The second has those whose
  // press no step has been told yet.
  Input::Buttons taken, takenSinceStep;
  std::array<decltype(Input::Pad::released), kMaxGamepads> takenOfPads{}, takenOfPadsSinceStep{};
  std::uint64_t ticks = 0;
  // These belong to the text field that is being edited.
  struct Editing {
    std::size_t caret = 0, anchor = 0;  // The selection lies between these bytes.
    float scroll = 0, blinkSeconds = 0;
    bool hasKeyboard = false, isShifted = false;
  } edit;
};

}  // namespace relief::game
