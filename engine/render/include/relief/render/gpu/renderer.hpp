// Draws scenes. A Renderer keeps the GPU's copy of the scene that it last drew, and sends only what changed.
// Renderers on one Device share their programs, and their copy of each asset store. None may outlive it.
#pragma once

#include <functional>
#include <memory>
#include <relief/render/gpu/device.hpp>
#include <relief/render/scene.hpp>
#include <relief/render/stats.hpp>
#include <relief/render/viewport.hpp>

namespace relief::render {

// What a frame shows in place of its colours, over black.
enum class Show : std::uint8_t {
  Picture,
  Depth,     // white is near
  Normal,    // x, y and z of the world, from -1 to 1, as red, green and blue
  Shadow,    // white where the sun reaches
  Cascades,  // which one a pixel's shadow comes from: red, green, blue, yellow, and so on
  Overdraw,  // the more quads and triangles cover a pixel, the hotter: red, yellow, white
};

inline constexpr float kLeastResolution = 0.25f;
inline constexpr std::size_t kDefaultSplatBudget = 1'500'000;

class Renderer {
 public:
  [[nodiscard]] static Result<Renderer> create(const Device& device);
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  ~Renderer();

  // Draws into the renderer's own target. A view with no width or height draws nothing. Once a frame of this
  // much work has been drawn, nothing is allocated.
  [[nodiscard]] Result<void> draw(const Scene& scene, const View& view);

  // Builds the shaders for all that is in the scene, in view or not, so that no later frame stalls, and then
  // draws. On a GPU those also serve every view, and any light, decal, cutaway, highlight or pick that comes
  // later. A software driver gets shaders for just what the scene has now, and builds more as they are
  // needed.
  [[nodiscard]] Result<void> prepare(const Scene& scene, const View& view, bool alsoPicks = false);
  // Does the same, and now and then tells `progress` the share that is done, from 0 to 1. That may call
  // presentProgress() and swap the window's buffers, and must not use OpenGL or this renderer otherwise.
  [[nodiscard]] Result<void> prepareWithProgress(const Scene& scene, const View& view,
                                                 const std::function<void(float)>& progress,
                                                 bool alsoPicks = false);
  // Fills a framebuffer of that size with a progress bar. It needs no shader.
  void presentProgress(float share, glm::ivec2 size, unsigned framebuffer = 0);

  // Copies what draw() drew to an OpenGL framebuffer (0 is the window), and leaves that bound.
  void present(unsigned framebuffer = 0);
  // The same into a viewport, with black bars round it.
  void present(const Viewport& viewport, unsigned framebuffer = 0);

  // What that pixel of the picture shows: the nearest thing that is at least half opaque there, or for a
  // splat a quarter. It draws that pixel again and waits for the GPU. The last picture and the stats stay.
  [[nodiscard]] Result<std::optional<Pick>> pick(const Scene& scene, const View& view, glm::vec2 pixel);
  // The same for each pixel of a rectangle, row by row.
  [[nodiscard]] Result<std::vector<std::optional<Pick>>> pick(const Scene& scene, const View& view,
                                                              PixelRect area);

  // Render to texture. From now on this renderer shows the image or texture of `scene` as `source` last drew
  // it, stretched to its size. Both need one device. An image must have been added opaque.
  void copyInto(const Scene& scene, std::variant<ImageId, TextureId> canvas, const Renderer& source);

  // Draws, and returns the picture. It may be larger than the GPU's largest target, and keeps a transparent
  // background.
  [[nodiscard]] Result<Pixels> capture(const Scene& scene, const View& view);

  // For work on the engine's shaders: takes them from a copy of shaders/, whose contents may change from
  // release to release. After a failure it draws with those that it had.
  [[nodiscard]] Result<void> loadShaders(const std::filesystem::path& folder);

  // draw() then draws the scene at this share of the view's width and height, from kLeastResolution to 1, and
  // magnifies it. The overlay stays sharp, and capture() and pick() are not affected.
  void setResolution(float share);
  // While a scene's clouds have more splats than this, large sets are drawn at levels of detail that keep
  // those in view under it. 0 is no limit.
  void setSplatBudget(std::size_t splats);
  [[nodiscard]] std::size_t splatBudget() const;

  void setShow(Show show);
  // Times each pass with a query of the GPU, and waits for that, so that the pass's own time includes the
  // drawing. It slows the frame.
  void setTimesGpu(bool enabled);

  // Returns the figures of the last draw() or capture(). A large capture is drawn in pieces, which add up.
  [[nodiscard]] const FrameStats& stats() const;

 private:
  struct State;
  explicit Renderer(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace relief::render
