#include "platform/web/web_context.hpp"

#include <emscripten/emscripten.h>

#include "platform/web/web_functions.hpp"

namespace relief::game {
namespace {

// A restored context has forgotten these. Every vertex of a triangle has the same flat values, and Metal and
// Direct3D take them from the first one without rewriting the indices.
// clang-format off
EM_JS(void, reliefEnableExtensions, (), {
  for (const name of ['EXT_color_buffer_float', 'KHR_parallel_shader_compile', 'WEBGL_debug_renderer_info'])
    GLctx.getExtension(name);
  const provoking = GLctx.getExtension('WEBGL_provoking_vertex');
  if (provoking) provoking['provokingVertexWEBGL'](provoking['FIRST_VERTEX_CONVENTION_WEBGL']);
});
// clang-format on

}  // namespace

Result<std::unique_ptr<WebContext>> WebContext::create(std::string canvas,
                                                       std::optional<render::GlPath> path) {
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  // The renderer draws into a target of its own, and copies that.
  attributes.alpha = attributes.depth = attributes.antialias = false;
  attributes.enableExtensionsByDefault = false;
  attributes.powerPreference = EM_WEBGL_POWER_PREFERENCE_HIGH_PERFORMANCE;
  std::unique_ptr<WebContext> context(new WebContext(std::move(canvas)));
  context->handle_ = emscripten_webgl_create_context(context->canvas_.c_str(), &attributes);
  if (context->handle_ == 0) {
    return fail(ErrorCode::Device,
                "this browser offers no WebGL 2; update it, or switch on its hardware acceleration");
  }
  context->makeCurrent();
  reliefEnableExtensions();
  auto device = render::Device::create(webGlFunctionNamed, path);
  if (!device) return fail(device.error());
  context->device_ = std::move(*device);
  // The browser restores a context only if this event is taken.
  emscripten_set_webglcontextlost_callback(context->canvas_.c_str(), context.get(), false,
                                           [](int, const void*, void* self) {
                                             static_cast<WebContext*>(self)->wasLost_ = true;
                                             return true;
                                           });
  return context;
}

WebContext::~WebContext() {
  if (handle_ == 0) return;
  emscripten_set_webglcontextlost_callback(canvas_.c_str(), nullptr, false, nullptr);
  makeCurrent();
  device_.reset();
  emscripten_webgl_destroy_context(handle_);
}

bool WebContext::isLost() const { return emscripten_is_webgl_context_lost(handle_); }

void WebContext::takeUpIfRestored() {
  if (!wasLost_ || isLost()) return;
  wasLost_ = false;
  makeCurrent();
  reliefEnableExtensions();
  device_->restore();
}

}  // namespace relief::game
