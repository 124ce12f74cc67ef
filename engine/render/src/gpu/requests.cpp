#include "gpu/requests.hpp"

#include <fmt/format.h>

#include <relief/core/log.hpp>

#include "gpu/context.hpp"

namespace relief::render::gpu {
namespace {

// Without the debug callback, which OpenGL 4.1 lacks, errors are found by asking.
void pollErrors(Context& context) {
  constexpr int kMostFlags = 8;  // a lost context reports errors for ever
  for (int i = 0; i < kMostFlags; ++i) {
    const GLenum error = context.gl.GetError();
    if (error == GL_NO_ERROR) return;
    if (context.reportsErrors && context.errors > 0) continue;
    ++context.debugMessages;
    ++context.errors;
    context.lastError = error == GL_OUT_OF_MEMORY ? "out of memory" : fmt::format("error {:#06x}", error);
    log(LogLevel::Error, "OpenGL: " + context.lastError);
  }
}

}  // namespace

void flush(const Context& context) { context.gl.Flush(); }
int maxTargetSide(const Context& context) { return context.maxTargetSide; }
int liveObjects(const Context& context) { return context.liveObjects; }

ErrorWatch::ErrorWatch(Context& context) : context_(context) {
  pollErrors(context);  // those that a game's own calls left are logged, and are not the frame's
  before_ = context.errors;
}

Result<void> ErrorWatch::check() const {
  pollErrors(context_);
  if (context_.errors == before_) return {};
  return fail(ErrorCode::Device, "", "", "OpenGL could not draw the frame: " + context_.lastError);
}

}  // namespace relief::render::gpu
