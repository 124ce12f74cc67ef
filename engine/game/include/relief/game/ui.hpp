// An immediate-mode interface on a scene's overlay. A game describes it anew in each frame, and each widget
// returns what the player did with it by mouse, touch, keyboard or gamepad. Use it from one thread.
//
//   ui.begin(app, scene);
//   if (paused) ui.modal({.id = "pause"}, [&] {
//     ui.heading("Paused");
//     if (ui.button("Resume") || ui.cancelled()) paused = false;
//     ui.slider("Music", volume);
//   });
//   ui.end();
#pragma once

#include <memory>
#include <relief/game/actions.hpp>
#include <relief/render/overlay.hpp>

namespace relief::render {
class Scene;
}

namespace relief::game {

class App;

// How one part of a widget is drawn. With no image of the game's own it is a plain rectangle.
struct UiLook {
  Color color = kTransparent;  // It tints the image.
  std::optional<render::NineSlice> slice;
  Color border = kTransparent;  // It lies inside the edge.
  float borderWidth = 1;
};

// Lengths are in the overlay's units. The default needs only a font in the scene.
struct UiSkin {
  render::TextStyle text{.color = {236, 232, 222}};
  render::TextStyle heading{.size = 24, .color = {255, 214, 130}, .align = render::Align::Center};
  UiLook panel{{26, 28, 40, 240}, {}, {84, 88, 116}};
  UiLook button{{58, 62, 88}}, hovered{{78, 84, 118}}, pressed{{42, 45, 66}};
  UiLook field{{14, 15, 22}, {}, {84, 88, 116}};  // It lies under typed text, a slider, a toggle and a bar.
  UiLook accent{{226, 170, 74}};                  // It fills those, and is a scroll bar's thumb.
  UiLook selected{{112, 88, 48}};                 // It marks a chosen button, and selected text.
  UiLook focus{kTransparent, {}, {255, 240, 200}, 2};
  Color dimming{0, 0, 0, 140};  // It covers what is behind a modal.
  float padding = 12;           // It lies inside a panel.
  glm::vec2 inset{8, 4};        // It lies inside a widget.
  float gap = 6;
  float controlWidth = 160;  // A slider, drop-down, text field or binding is this wide.
  // These are on the keyboard that a player gets who edits text by touch or gamepad: ten to a row, then the
  // labels of its last row.
  std::string keys = "1234567890qwertyuiopasdfghjkl'zxcvbnm,.-",
              shiftedKeys = "!?#&@+=:()QWERTYUIOPASDFGHJKL\"ZXCVBNM;/_";
  std::array<std::string, 4> keyLabels{"Shift", "Space", "Erase", "Done"};
  std::string awaitingButton = "Press a button";
};

// Where a widget or a container goes, and how large it is.
struct UiBox {
  // A widget is known from frame to frame by its label and its containers. Give an id to one whose label
  // changes, and to a container that comes and goes.
  std::string_view id;
  glm::vec2 size{
      0.0f};       // Along an axis where it is 0, it fits what it holds, or stretches across its container.
  float grow = 0;  // It takes this many shares of the room that is left along its row or column.
  // With this it leaves the flow, and this point of it lies on the same point of its container: {1, 0} is the
  // top right. At the top level the container is the window.
  std::optional<glm::vec2> anchor;
  glm::vec2 offset{0.0f};
  float align = 0;  // In a container, what is too small for it lies this share of the way across.
  std::optional<float> gap, padding;
  bool framed = false;  // A container is drawn as a panel.
  bool enabled = true;  // If not, it and all in it are faded and take no input.
};

struct UiButton {
  std::optional<render::ImageId> image;  // It comes before the label.
  glm::vec2 imageSize{0.0f};             // Left at 0, it is the image's own.
  bool selected = false;
  UiBox box;
};

// What Ui::begin takes from an App, for a game that has none.
struct UiFrame {
  Input input;                // Its mouse counts pixels.
  glm::vec2 size{1280, 720};  // This is in pixels too.
  float scale = 1;
  double seconds = 1.0 / 60;
};

class Ui {
 public:
  explicit Ui(UiSkin chosen = {});
  Ui(Ui&&) noexcept;
  Ui& operator=(Ui&&) noexcept;
  ~Ui();

  // All other calls of a frame come between these, or else they throw Misuse. Input goes to the widgets as
  // the last frame laid them out. end() draws them, so it comes after Scene::clearSubmitted.
  void begin(App& app, render::Scene& scene);
  void begin(const UiFrame& frame, render::Scene& scene);
  void end();

  // ---- What the interface has taken. These hold from begin() until the next.

  [[nodiscard]] bool tookPointer() const;
  // It takes the keyboard and the gamepad while a modal is open or a widget has the focus.
  [[nodiscard]] bool tookButtons() const;
  // Returns the input without those, for the rest of the game.
  [[nodiscard]] Input untaken(const Input& input) const;
  // Returns whether the player has worked any widget in this frame, as for a click's sound.
  [[nodiscard]] bool wasUsed() const;

  // ---- Containers. Each calls `content`, which adds what it holds.

  template <class Content>
  void row(const UiBox& box, Content&& content) {
    openLine(box, true);
    fill(content);
  }
  template <class Content>
  void column(const UiBox& box, Content&& content) {
    openLine(box, false);
    fill(content);
  }
  // Its cells have one size, and fill it row by row.
  template <class Content>
  void grid(int columns, const UiBox& box, Content&& content) {
    openGrid(columns, box);
    fill(content);
  }
  // It is a column that scrolls if it is higher than its size or the window.
  template <class Content>
  void scroller(const UiBox& box, Content&& content) {
    openScroller(box);
    fill(content);
  }
  // It is a framed scroller over all that came before, in the middle of the window unless it has an anchor.
  // It takes all input, and its first widget gets the focus.
  template <class Content>
  void modal(const UiBox& box, Content&& content, bool dims = true) {
    openModal(box, dims);
    fill(content);
  }
  // It is a scroller of `count` rows of one height. It calls content(index) only for those in view.
  template <class Content>
  void list(std::size_t count, float rowHeight, const UiBox& box, Content&& content) {
    for (auto [index, end] = openList(count, rowHeight, box); index < end; ++index) {
      openListRow(index, rowHeight);
      content(index);
      close();
    }
    close();
  }
  // Returns whether the player has asked to leave the modal that this is called in, by Escape or PadB.
  [[nodiscard]] bool cancelled();

  // ---- Widgets. Those that take a value return whether the player has changed it.

  void label(std::string_view text, const UiBox& box = {},
             const std::optional<render::TextStyle>& style = {});
  void heading(std::string_view text) { label(text, {}, skin.heading); }
  void richLabel(std::span<const render::TextRun> runs, const UiBox& box = {});
  // It types the text out. The first click, Enter or PadA shows the rest, and the next makes it return true.
  bool dialogue(std::span<const render::TextRun> runs, const UiBox& box = {}, float charactersPerSecond = 50);
  void image(render::ImageId image, const UiBox& box = {}, Color tint = kWhite);
  // It is filled to that share, as for health.
  void bar(float share, std::optional<Color> color = {}, const UiBox& box = {});
  // It takes up room, and by default all that is left.
  void space(const UiBox& box = {.grow = 1});
  bool button(std::string_view label, const UiButton& options = {});
  bool toggle(std::string_view label, bool& isOn, const UiBox& box = {});
  // With a step of 0 the pointer sets any value, and a key moves it by a twentieth.
  bool slider(std::string_view label, float& value, float least = 0, float most = 1, float step = 0,
              const UiBox& box = {});
  bool dropDown(std::string_view label, int& chosen, const std::vector<std::string_view>& choices,
                const UiBox& box = {});
  // It edits one line of at most so many characters.
  bool textField(std::string_view label, std::string& text, std::size_t most = 256, const UiBox& box = {});
  // It shows an action's first key and first button of a pad, and lets the player choose another of either.
  bool binding(std::string_view label, Actions& actions, std::string_view action, const UiBox& box = {});

  // ---- These apply to the last widget.

  // It shows after a moment under the pointer, a finger or the focus.
  void tooltip(std::string_view text);
  // The pointer drags it, and Space or PadX picks it up. `payload` is the game's own number for what it
  // holds.
  void draggable(std::uint64_t payload);
  // Returns the payload of what has been dropped on it.
  [[nodiscard]] std::optional<std::uint64_t> dropped();
  // Gives it the focus, as Tab or PadBack does for the first widget outside a modal.
  void focus();
  [[nodiscard]] bool isFocused() const;
  // Returns where the last frame drew it, in the overlay's units.
  [[nodiscard]] std::optional<render::Rect> rect() const;

  UiSkin skin;
  float zoom = 1;  // It magnifies the whole interface, on top of the display's scale.

  struct State;  // This is for the engine.

 private:
  template <class Content>
  void fill(Content& content) {
    content();
    close();
  }
  void openLine(const UiBox& box, bool isRow);
  void openGrid(int columns, const UiBox& box);
  void openScroller(const UiBox& box);
  void openModal(const UiBox& box, bool dims);
  [[nodiscard]] std::pair<std::size_t, std::size_t> openList(std::size_t count, float rowHeight,
                                                             const UiBox& box);
  void openListRow(std::size_t index, float rowHeight);
  void close();

  std::unique_ptr<State> state_;
};

}  // namespace relief::game
