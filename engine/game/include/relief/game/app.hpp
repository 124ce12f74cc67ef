// A game's loop: a window, input, a fixed step and sound. Given --screenshot it needs no display, so any game
// can have golden tests. Use it from the main thread.
//
//   while (app.frame()) {
//     while (app.step()) { ... }
//     app.draw(scene, camera);
//   }
//   return app.status();
#pragma once

#include <relief/game/audio.hpp>
#include <relief/game/golden.hpp>
#include <relief/game/window.hpp>
#include <relief/render/gpu/renderer.hpp>

namespace relief::game {

// What the game chooses.
struct AppSettings {
  std::string title = "Relief";
  glm::ivec2 size{1280, 720};
  // With a canvas the picture always has its shape, between bars, and cameras and the overlay count its
  // pixels.
  std::optional<glm::ivec2> canvas;
  render::Fit fit = render::Fit::Largest;
  bool vsync = true;
  std::string folder;  // This names the player's folder of saves and settings. Left empty, the title does.
};

// What the command line chooses: --ticks, --screenshot, --expect, --tolerance, --mask, --input,
// --record-input, --user-folder, --size, --gl and --trace.
struct AppOptions {
  // Those are taken out of `arguments`, and the rest stay for the game.
  [[nodiscard]] static Result<AppOptions> take(std::vector<std::string>& arguments);

  std::uint64_t ticks = 0;  // that run first, unseen, one to a frame
  // With either, the run ends after them, and opens no window. The picture is saved as one, and must match
  // the other.
  std::filesystem::path screenshot, expect;
  std::optional<glm::ivec2> size;
  std::optional<render::GlPath> glPath;
  // The picture is compared with `expect` by this tolerance, except where the mask is not black.
  Tolerance tolerance;
  std::filesystem::path mask;
  // The first is an input script to play, and the second gets one when the game ends. With either, each frame
  // is one step. With no window and no `ticks`, the run lasts as long as the script.
  std::filesystem::path input, recordInput;
  std::filesystem::path userFolder;
  std::filesystem::path trace;  // It gets a trace of the run when the game ends. See relief/core/trace.hpp.
};

class App {
 public:
  // For a game with no arguments of its own. Wrong usage ends the program with status 2.
  App(int argc, const char* const* argv, AppSettings settings = {});
  explicit App(AppSettings settings = {}, AppOptions options = {});
  App(const App&) = delete;
  App& operator=(const App&) = delete;
  ~App();

  // Shows the last frame and begins the next. False once the game is over, or drawing has failed. The first
  // call opens the window.
  [[nodiscard]] bool frame();
  // True once for each step of 1/60 s that is due in this frame.
  [[nodiscard]] bool step();
  // In a window, a scene that is new to it goes through Renderer::prepare.
  void draw(const render::Scene& scene, const render::Camera& camera = {});
  void draw(const render::Scene& scene, const render::View& view);
  // Draws the view into an image of the scene, which must have been added opaque, as for a minimap. The image
  // keeps that picture until the next call. The view's overlay and post effects are left out. Unlike draw(),
  // it also draws in a frame that is not seen.
  void drawInto(render::ImageId image, const render::Scene& scene, render::View view);
  void quit();
  // What main returns: 0, or 1 after an error, which is in the log. It is 2 if a screenshot or recording
  // would replace a file that the game has read.
  [[nodiscard]] int status() const;

  // In a step its presses are those since the last step, so that none is lost or counted twice. Over the bars
  // the mouse is outside the picture, and its buttons are not pressed.
  [[nodiscard]] const Input& input() const;
  // Returns the length of this frame, without what a stall took.
  [[nodiscard]] double seconds() const;
  [[nodiscard]] float alpha() const;          // see FixedStep::alpha
  [[nodiscard]] std::uint64_t ticks() const;  // so far
  // False in the frames that --ticks runs through, and in those by which --input or --record-input catches up
  // with the clock. In them draw() does nothing.
  [[nodiscard]] bool isSeen() const;

  // For a slow driver. In a window with more, and no canvas, the picture is drawn smaller by a whole number
  // and magnified. 0 is no limit.
  void setMostPixels(int pixels);
  // While a window shows fewer frames a second than this, the scene is drawn at a lower resolution, down to
  // `least`. See Renderer::setResolution. 0 switches that off.
  void setTargetFrameRate(double framesPerSecond, float least = 0.5f);
  [[nodiscard]] const render::Viewport& viewport() const;
  // Returns the screen's pixels to one of that camera's. It is the viewport's scale, unless pixel art rounds
  // that.
  [[nodiscard]] float scaleOf(const render::Camera& camera) const;
  // What draw() uses: the camera, magnified by the viewport's scale. One that has no view ends the game.
  [[nodiscard]] render::View view(const render::Camera& camera);
  // What the mouse points at. It works with no window, and in unseen frames.
  [[nodiscard]] std::optional<render::Pick> pick(const render::Scene& scene, const render::View& view);

  // Returns the folder for the player's saves and settings. A run with no window or with an input script gets
  // an empty one that goes with it, unless --user-folder names one.
  [[nodiscard]] std::filesystem::path userFolder();
  // These pass on to the Window. Without one they do nothing, and a label is that of a US keyboard.
  void setClipboard(const std::string& text);
  void setCursor(Cursor cursor);
  void setCursor(const Pixels& image, glm::ivec2 hotSpot);
  [[nodiscard]] std::string labelOf(Button button);

  // It is silent when there is no window.
  [[nodiscard]] Audio& audio();
  // Before the first frame these open the window, or end the program if they cannot.
  [[nodiscard]] const render::Device& device();
  [[nodiscard]] render::Renderer& renderer();
  [[nodiscard]] Window* window();  // null with --screenshot or --expect

 private:
  friend class Inspector;
  struct State;
  std::unique_ptr<State> state_;
};

// The path of a file in the game's `assets` folder, whatever the working folder: beside the program, or else
// where it is installed, in ../share/PROGRAM/assets.
[[nodiscard]] std::filesystem::path asset(const std::filesystem::path& name);

// Reads an image file into the scene.
[[nodiscard]] Result<render::ImageId> loadImage(const std::filesystem::path& file, render::Scene& scene);

// Logs it, and ends the program with status 1.
[[noreturn]] void exitWith(const Error& error);

// Logs the error of what a game can go on without. Returns whether there was none.
bool orWarn(const Result<void>& result);

// For what a game cannot go on without.
template <class T>
T orExit(Result<T> result) {
  if (!result) exitWith(result.error());
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

}  // namespace relief::game
