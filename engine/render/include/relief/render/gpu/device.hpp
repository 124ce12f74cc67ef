// Relief's hold on an OpenGL context. The context is the caller's: it must be current whenever the device, or
// a renderer made from it, is used or destroyed.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <relief/core/result.hpp>
#include <string>
#include <string_view>

namespace relief::render {

// All give the same pictures, but for the edges of art under MSAA on the last.
enum class GlPath : std::uint8_t {
  Gl41,  // nothing past OpenGL 4.1 core
  Gl43,  // also storage buffers, immutable textures, and compute shaders for particles and splats
  Es30,  // OpenGL ES 3.0, which is what WebGL 2 offers
};

// The names are "4.1", "4.3" and "es3.0".
[[nodiscard]] std::string_view nameOf(GlPath path);
[[nodiscard]] std::optional<GlPath> glPathNamed(std::string_view name);

namespace gpu {
struct Context;
}

class Device {
 public:
  using GlFunction = void (*)();
  using GlLoader = GlFunction (*)(const char* name);  // such as glfwGetProcAddress

  // With no `path`, takes the faster one that the driver has.
  [[nodiscard]] static Result<Device> create(GlLoader loader, std::optional<GlPath> path = {});
  Device(Device&&) noexcept;
  Device& operator=(Device&&) noexcept;
  ~Device();

  [[nodiscard]] GlPath path() const;
  [[nodiscard]] const std::string& rendererName() const;
  [[nodiscard]] const std::string& versionName() const;

  // Whether the processor does the drawing, as with Mesa's llvmpipe.
  [[nodiscard]] bool isSoftware() const;

  // How many errors and warnings the driver has reported. Each is also in the log.
  [[nodiscard]] int debugMessageCount() const;

  // Waits until the GPU has done all that it was given.
  void finish() const;

  // Call this when a browser has restored a context that it took away. Each renderer then sends its scene
  // again. Between the loss and this call, drawing succeeds and does nothing.
  void restore();
  // A game that has OpenGL objects of its own makes them again when this count changes.
  [[nodiscard]] int restorations() const;

  // For the renderer.
  [[nodiscard]] gpu::Context& context() const { return *context_; }

 private:
  explicit Device(std::unique_ptr<gpu::Context> context);
  std::unique_ptr<gpu::Context> context_;
};

}  // namespace relief::render
