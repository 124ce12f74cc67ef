// In a browser, a context with no display is that of a canvas which is not in the page.
#include <emscripten/emscripten.h>

#include <relief/game/headless.hpp>

#include "platform/web/web_context.hpp"

namespace relief::game {
namespace {

// clang-format off
EM_JS_DEPS(reliefHeadless, "$specialHTMLTargets,$UTF8ToString");
EM_JS(void, reliefMakeCanvas, (const char* key), {
  specialHTMLTargets[UTF8ToString(key)] = document.createElement('canvas');
});
// clang-format on

}  // namespace

struct Headless::State {
  std::unique_ptr<WebContext> context;
};

Result<Headless> Headless::create(std::optional<render::GlPath> path) {
  static int count = 0;
  const std::string key = "!headless" + std::to_string(count++);
  reliefMakeCanvas(key.c_str());
  return WebContext::create(key, path).map([](std::unique_ptr<WebContext>&& context) {
    return Headless(std::make_unique<State>(std::move(context)));
  });
}

Headless::Headless(std::unique_ptr<State> state) : state_(std::move(state)) {}
Headless::Headless(Headless&&) noexcept = default;
Headless& Headless::operator=(Headless&&) noexcept = default;
Headless::~Headless() = default;

const render::Device& Headless::device() const { return state_->context->device(); }
void Headless::makeCurrent() const { state_->context->makeCurrent(); }
void Headless::release() const { emscripten_webgl_make_context_current(0); }

}  // namespace relief::game
