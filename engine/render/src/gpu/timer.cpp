#include "gpu/timer.hpp"

#include <chrono>

#include "gpu/context.hpp"

namespace relief::render::gpu {
namespace {

// The GPU's clock, once it has done all that it was given. llvmpipe gives nonsense for GL_TIME_ELAPSED when a
// clear comes first. With no timestamps, the processor's clock stands in.
GLuint64 nanosecondsWhenDone(const Name& query) {
  const GladGLContext& gl = query.context().gl;
  if (!query.context().caps.timestamps) {
    gl.Finish();
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
  }
  gl.QueryCounter(query.id(), GL_TIMESTAMP);
  GLuint64 nanoseconds = 0;
  gl.GetQueryObjectui64v(query.id(), GL_QUERY_RESULT, &nanoseconds);
  return nanoseconds;
}

}  // namespace

Timer::Timer(Context& context) : query_(context, ObjectKind::Query), start_(nanosecondsWhenDone(query_)) {}

double Timer::stopInMilliseconds() const {
  return static_cast<double>(nanosecondsWhenDone(query_) - start_) / 1e6;
}

}  // namespace relief::render::gpu
