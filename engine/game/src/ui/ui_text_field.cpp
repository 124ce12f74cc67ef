// A field of one line of text, with a selection, the clipboard, and a keyboard on the screen.
#include <algorithm>
#include <cmath>
#include <relief/game/app.hpp>

#include "content/io/utf8.hpp"
#include "input/modifiers.hpp"
#include "ui/ui_state.hpp"

namespace relief::game {
namespace {

class LineEditor {
 public:
  LineEditor(Ui::State& state, std::string& text, std::size_t most)
      : state_(state), edit_(state.edit), input_(state.frame.input), text_(text), most_(most) {
    layOut();
    for (std::size_t* offset : {&edit_.caret, &edit_.anchor}) *offset = offsetOf(layout_.indexOf(*offset));
  }

  // What does not fit is left out.
  void insert(std::string_view typed) {
    const std::size_t first = std::min(edit_.caret, edit_.anchor);
    const std::size_t replaced = std::max(edit_.caret, edit_.anchor) - first;
    const std::size_t kept = count() - (layout_.indexOf(first + replaced) - layout_.indexOf(first));
    const render::TextLayout added = state_.scene->overlay().layOut(typed, state_.skin->text);
    const std::size_t room = most_ - std::min(kept, most_);
    if (added.characters.size() > room) typed = typed.substr(0, added.characters[room].offset);
    text_.replace(first, replaced, typed);
    layOut();
    moveTo(first + typed.size(), false);
  }

  void erase(int way, bool byWord) {
    if (edit_.caret == edit_.anchor) edit_.anchor = neighbour(way, byWord);
    insert("");
  }

  void moveTo(std::size_t offset, bool selects) {
    edit_.caret = offset;
    if (!selects) edit_.anchor = offset;
    edit_.blinkSeconds = 0;
  }

  void takeKeys() {
    using enum Button;
    const bool control = holdsControl(input_);
    const bool shift = holdsShift(input_);
    if (control) takeShortcuts();
    if (!input_.text.empty() || !input_.pasted.empty()) insert(input_.text + input_.pasted);
    if (input_.repeated(Backspace)) erase(-1, control);
    if (input_.repeated(Delete)) erase(1, control);
    if (input_.pressed(Home)) moveTo(0, shift);
    if (input_.pressed(End)) moveTo(text_.size(), shift);
    if (input_.repeated(Left) == input_.repeated(Right)) return;
    const bool isMirrored = !layout_.characters.empty() && layout_.characters.front().isRightToLeft;
    const int way = input_.repeated(Right) != isMirrored ? 1 : -1;
    const std::size_t end =
        way > 0 ? std::max(edit_.caret, edit_.anchor) : std::min(edit_.caret, edit_.anchor);
    moveTo(edit_.caret != edit_.anchor && !shift ? end : neighbour(way, control), shift);
  }

  [[nodiscard]] const render::TextLayout& layout() const { return layout_; }

 private:
  void layOut() { layout_ = state_.scene->overlay().layOut(text_, state_.skin->text); }
  [[nodiscard]] std::size_t count() const { return layout_.indexOf(text_.size()); }
  [[nodiscard]] std::size_t offsetOf(std::size_t index) const {
    return index < layout_.characters.size() ? layout_.characters[index].offset : text_.size();
  }

  [[nodiscard]] std::size_t neighbour(int way, bool byWord) const {
    std::size_t index = layout_.indexOf(edit_.caret);
    const auto startsWord = [&] {
      return index == 0 || index == count() ||
             (text_[offsetOf(index) - 1] == ' ' && text_[offsetOf(index)] != ' ');
    };
    while (index != (way < 0 ? 0 : count())) {
      index += way;
      if (!byWord || startsWord()) break;
    }
    return offsetOf(index);
  }

  // A shortcut goes by the letter on the key, and by the key's place in a layout that has no Latin letters.
  void takeShortcuts() {
    const std::optional<Button> key = input_.pressedButtons.any() ? pressedLetter() : std::nullopt;
    if (!key) return;
    const std::string own = state_.app != nullptr ? state_.app->labelOf(*key) : "";
    const std::string letter = own.size() == 1 ? own : labelOf(*key);
    if (letter == "A") {
      edit_.anchor = 0;
      moveTo(text_.size(), true);
    }
    if ((letter != "C" && letter != "X") || edit_.caret == edit_.anchor) return;
    const auto [first, end] = std::minmax(edit_.caret, edit_.anchor);
    if (state_.app != nullptr) state_.app->setClipboard(text_.substr(first, end - first));
    if (letter == "X") insert("");
  }

  [[nodiscard]] std::optional<Button> pressedLetter() const {
    for (int key = 0; key <= static_cast<int>(Button::Z); ++key) {
      if (input_.pressedButtons[key]) return static_cast<Button>(key);
    }
    return std::nullopt;
  }

  Ui::State& state_;
  Ui::State::Editing& edit_;
  const Input& input_;
  std::string& text_;
  std::size_t most_;
  render::TextLayout layout_;
};

// Adds the text, and in a field that is being edited the selection and the caret. The text slides to keep
// that in view.
void addFieldText(Ui::State& state, const std::string& text, const LineEditor* editor, float room) {
  const UiSkin& skin = *state.skin;
  Ui::State::Editing& edit = state.edit;
  const auto addMark = [&](render::Rect rect, const UiLook& look) {
    if (rect.size.x > 0)
      state
          .add({.size = rect.size, .anchor = glm::vec2(0), .offset = rect.origin - glm::vec2(edit.scroll, 0)})
          .look = look;
  };
  if (editor != nullptr) {
    const render::TextLayout& layout = editor->layout();
    const float caret = layout.caretAt(edit.caret).origin.x;
    edit.scroll =
        std::min(std::max(std::min(edit.scroll, std::max(layout.size.x - room, 0.0f)), caret - room), caret);
    for (const auto& [offset, box, isRightToLeft] : layout.characters) {
      if (offset >= std::min(edit.caret, edit.anchor) && offset < std::max(edit.caret, edit.anchor))
        addMark(box, {skin.selected.slice ? skin.dimming : skin.selected.color});
    }
  }
  UiNode& line = state.addText(text, skin.text,
                               {.anchor = glm::vec2(0), .offset = {editor != nullptr ? -edit.scroll : 0, 0}});
  line.wraps = false;
  line.style.align = render::Align::Left;
  if (editor == nullptr || std::fmod(edit.blinkSeconds, 1.0f) > 0.6f) return;
  render::Rect caret = editor->layout().caretAt(edit.caret);
  caret.size.x = std::max(std::round(skin.text.size / 16), 1.0f);
  addMark(caret, {skin.text.color});
}

// Returns whether the player is done.
bool addKeyboard(Ui& ui, Ui::State& state, LineEditor& editor, const std::string& text) {
  const UiSkin& skin = ui.skin;
  // The keys shrink until the keyboard fits the picture. A row of commands follows those of the letters.
  const auto letters = state.scene->overlay().layOut(skin.keys, skin.text).characters.size();
  const glm::vec2 counts(10, std::ceil(static_cast<float>(letters) / 10) + 1);
  const glm::vec2 room =
      state.frame.size - (2 * skin.padding) - glm::vec2(0, state.lineHeight() + (2 * skin.inset.y));
  const glm::vec2 fitting = glm::floor(room / counts) - 2.0f;
  const float side = std::max(std::min({2 * state.lineHeight(), fitting.x, fitting.y}), 1.0f);
  const float width = (10 * side) + (9 * 2);
  const auto isHit = [&](std::string_view label, const UiButton& options = {}) {
    const bool isWorked = ui.button(label, options);
    state.lastWidget().padding = glm::vec2(0);
    return isWorked;
  };
  bool isDone = false;
  state.openLayer({.id = "the keyboard", .anchor = glm::vec2(0.5f, 1), .gap = 2},
                  {.isModal = true, .dims = true, .isPopup = true});
  state.openControl("", skin.field).box.size.x = width;
  addFieldText(state, text, &editor, width - (2 * skin.inset.x));
  state.close();
  ui.grid(10, {.gap = 2}, [&] {
    for (std::string_view keys = state.edit.isShifted ? skin.shiftedKeys : skin.keys; !keys.empty();) {
      const std::string_view key = keys.substr(0, std::max<std::size_t>(utf8Length(keys), 1));
      if (isHit(key, {.box = {.id = "a key", .size = glm::vec2(side)}})) editor.insert(key);
      keys.remove_prefix(key.size());
    }
  });
  const Input& input = state.frame.input;
  ui.grid(4, {.size = {0, side}, .gap = 2}, [&] {
    if (isHit(skin.keyLabels[0], {.selected = state.edit.isShifted}))
      state.edit.isShifted = !state.edit.isShifted;
    if (isHit(skin.keyLabels[1]) || input.pressed(Button::PadY)) editor.insert(" ");
    if (isHit(skin.keyLabels[2]) || input.pressed(Button::PadX)) editor.erase(-1, false);
    isDone = isHit(skin.keyLabels[3]) || input.pressed(Button::PadStart) || ui.cancelled();
  });
  state.close();
  if (isDone) state.tree.layers.pop_back();
  return isDone;
}

}  // namespace

bool Ui::textField(std::string_view label, std::string& text, std::size_t most, const UiBox& box) {
  State& state = *state_;
  UiRouter& router = state.router;
  const Input& input = state.frame.input;
  const std::string before = text;
  const UiId id = state.openWidget(label, box, router.editing != 0);
  const std::size_t widget = state.last;
  const bool isWorked = router.activated == id;
  const bool isPointed = router.pressed == id && !input.isTouch;
  const bool isTypedIn = router.focused == id && !isWorked &&
                         (!input.text.empty() || !input.pasted.empty() || input.repeated(Button::Backspace) ||
                          input.repeated(Button::Delete) || holdsControl(input));
  const bool begins = router.editing != id && (isWorked || isPointed || isTypedIn);
  if (state.note(begins)) {
    state.edit = {text.size(), text.size()};
    router.editing = router.focused = id;
  }
  if (isWorked &&
      (router.device == InputDevice::Gamepad || (router.device == InputDevice::Mouse && input.isTouch)))
    state.edit.hasKeyboard = true;

  state.openControl(label, skin.field);
  const UiRouter::Target* target = router.find(id);
  if (router.editing != id || target == nullptr) {
    addFieldText(state, text, nullptr, 0);
    close();
  } else {
    LineEditor editor(state, text, most);
    const float room =
        (label.empty() ? target->rect.size.x - (2 * skin.inset.x) : skin.controlWidth) - (2 * skin.inset.x);
    const float left = target->rect.origin.x + target->rect.size.x - (2 * skin.inset.x) - room;
    state.edit.blinkSeconds += static_cast<float>(state.frame.seconds);
    if (isPointed)
      editor.moveTo(editor.layout().offsetAt({input.mouse.x - left + state.edit.scroll, 0}),
                    !input.pressed(Button::MouseLeft) || holdsShift(input));
    const bool takesKeys = !state.edit.hasKeyboard && !isWorked;
    if (takesKeys) editor.takeKeys();
    addFieldText(state, text, state.edit.hasKeyboard ? nullptr : &editor, room);
    close();
    constexpr std::array kLeaving{Button::Enter, Button::Escape, Button::Up, Button::Down, Button::PadB};
    if (state.edit.hasKeyboard
            ? addKeyboard(*this, state, editor, text)
            : takesKeys && std::ranges::any_of(kLeaving, [&](Button key) { return input.pressed(key); })) {
      router.editing = 0;
      if (router.topLayer == 0) router.focused = 0;
    }
  }
  close();
  state.last = widget;
  return text != before;
}

}  // namespace relief::game
