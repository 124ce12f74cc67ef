#include "gpu/requests.hpp"

#include <fmt/format.h>

#include <relief/core/log.hpp>
#include <utility>

#include "gpu/context.hpp"

namespace relief::render::gpu {
namespace {

// Only a debug context is sure to call back, so errors are also found by asking. A flag that the callback has
// explained since the last poll is not counted twice.
void pollErrors(Context& context) {
  constexpr int kMostFlags = 8;  // A lost context reports errors for ever.
  constexpr GLenum kContextLostWebGl = 0x9242;
  if (!std::exchange(context.hasAllocated, false) && context.caps.errorsStall) return;
  const bool isExplained = context.errors > context.errorsWhenPolled;
  for (int i = 0; i < kMostFlags; ++i) {
    const GLenum error = context.gl.GetError();
    if (error == GL_NO_ERROR) break;
    context.isLost = context.isLost || error == kContextLostWebGl;
    if (isExplained || context.isLost) continue;
    ++context.debugMessages;
    ++context.errors;
    context.lastError = error == GL_OUT_OF_MEMORY ? "out of memory" : fmt::format("error {:#06x}", error);
    log(LogLevel::Error, "OpenGL: " + context.lastError);
  }
  context.errorsWhenPolled = context.errors;
}

}  // namespace

std::weak_ptr<void>& sharedEntry(Context& context, SharingKey key) {
  std::erase_if(context.shared, [](const auto& entry) { return entry.second.expired(); });
  key.generation = context.generation;
  return context.shared[key];
}

void flush(const Context& context) { context.gl.Flush(); }
int maxTargetSide(const Context& context) { return context.maxTargetSide; }
const Caps& capsOf(const Context& context) { return context.caps; }
int shadowMapBinds(const Context& context) { return context.shadowMapBinds; }
int liveObjects(const Context& context) { return context.liveObjects; }
bool isLost(const Context& context) { return context.isLost; }
int generationOf(const Context& context) { return context.generation; }

bool findsLost(Context& context) {
  context.hasAllocated = true;
  pollErrors(context);
  return context.isLost;
}

ErrorWatch::ErrorWatch(Context& context) : context_(context) {
  pollErrors(context);  // Those that a game's own calls left are logged, and are not the frame's.
  before_ = context.errors;
}

Result<void> ErrorWatch::check() const {
  pollErrors(context_);
  if (context_.errors == before_) return {};
  return fail(ErrorCode::Device, "", "", "OpenGL could not draw the frame: " + context_.lastError);
}

}  // namespace relief::render::gpu
