// An OpenGL context that needs no display, through EGL: for tests, servers and the command line. On Windows
// and macOS it is a hidden window's, so create and destroy it on the main thread.
#pragma once

#include <memory>
#include <optional>
#include <relief/render/gpu/device.hpp>

namespace relief::game {

class Headless {
 public:
  // Takes a GPU if there is one, and otherwise Mesa's software rasteriser. The context is left current on
  // this thread. The error says what to install.
  [[nodiscard]] static Result<Headless> create(std::optional<render::GlPath> path = {});
  Headless(Headless&&) noexcept;
  Headless& operator=(Headless&&) noexcept;
  ~Headless();

  [[nodiscard]] const render::Device& device() const;

  // For a thread that takes turns between contexts.
  void makeCurrent() const;
  void release() const;

 private:
  struct State;
  explicit Headless(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace relief::game
