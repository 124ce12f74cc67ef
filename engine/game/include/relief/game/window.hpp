// A resizable window with an OpenGL context. Use it from the main thread.
#pragma once

#include <memory>
#include <optional>
#include <relief/core/pixels.hpp>
#include <relief/game/input.hpp>
#include <relief/render/gpu/device.hpp>
#include <string>

namespace relief::game {

struct WindowSettings {
  std::string title = "Relief";
  glm::ivec2 size{1280, 720};  // before the display's scale
  bool vsync = true;
  std::optional<render::GlPath> glPath;
};

enum class Cursor : std::uint8_t { Arrow, Text, Crosshair, Hand, ResizeAcross, ResizeDown, Hidden };

class Window {
 public:
  // Whether there is a display to open a window on.
  [[nodiscard]] static bool hasDisplay();

  // The context is left current. The error says what to install.
  [[nodiscard]] static Result<Window> create(const WindowSettings& settings = {});
  Window(Window&&) noexcept;
  Window& operator=(Window&&) noexcept;
  ~Window();

  [[nodiscard]] const render::Device& device() const;

  // Takes in what has happened since the last call. While the window is minimised it waits a moment for that,
  // so that a game's loop does not spin.
  const Input& poll();
  // Shows what was presented.
  void swap();

  [[nodiscard]] bool closeRequested() const;
  // In pixels. Nothing while minimised.
  [[nodiscard]] glm::ivec2 size() const;
  // 1 on an ordinary display and 2 on a dense one. Multiply a camera's pixelsPerUnit by it.
  [[nodiscard]] float scale() const;

  void setTitle(const std::string& title);
  void setVsync(bool on);
  // Fills the monitor that holds most of the window.
  void setFullscreen(bool on);

  // Setting the cursor that is set already costs nothing. The hot spot counts from the image's top left.
  void setCursor(Cursor cursor);
  void setCursor(const Pixels& image, glm::ivec2 hotSpot);
  // What the player pastes arrives in Input::pasted.
  void setClipboard(const std::string& text);
  // Returns what is written on that key in the player's layout: Button::W is "Z" on a French keyboard.
  [[nodiscard]] std::string labelOf(Button button) const;
  // Adds or replaces the mappings of a file in the format of SDL's gamecontrollerdb.txt. A browser has its
  // own, so there it does nothing.
  [[nodiscard]] static Result<void> addGamepadMappings(const std::filesystem::path& file);

  // GLFW's, for libraries that want it.
  [[nodiscard]] void* handle() const;

 private:
  struct State;
  explicit Window(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace relief::game
