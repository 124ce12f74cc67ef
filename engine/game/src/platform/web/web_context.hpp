// A WebGL 2 context on a canvas, and the device that holds it.
#pragma once

#include <emscripten/html5_webgl.h>

#include <memory>
#include <optional>
#include <relief/render/gpu/device.hpp>

namespace relief::game {

class WebContext {
 public:
  // `canvas` is a CSS selector, or a key of Emscripten's specialHTMLTargets. The context is left current.
  [[nodiscard]] static Result<std::unique_ptr<WebContext>> create(std::string canvas,
                                                                  std::optional<render::GlPath> path);
  WebContext(const WebContext&) = delete;
  WebContext& operator=(const WebContext&) = delete;
  ~WebContext();

  [[nodiscard]] const render::Device& device() const { return device_.value(); }
  void makeCurrent() const { emscripten_webgl_make_context_current(handle_); }

  [[nodiscard]] bool isLost() const;
  // If the browser has restored the context since the last call, this makes it usable again.
  void takeUpIfRestored();

 private:
  explicit WebContext(std::string canvas) : canvas_(std::move(canvas)) {}

  std::string canvas_;
  EMSCRIPTEN_WEBGL_CONTEXT_HANDLE handle_ = 0;
  std::optional<render::Device> device_;
  bool wasLost_ = false;
};

}  // namespace relief::game
