#include "gpu/timer.hpp"

#include "gpu/context.hpp"

namespace relief::render::gpu {

Timer::Timer(Context& context) : query_(context, ObjectKind::Query) {
  context.gl.BeginQuery(GL_TIME_ELAPSED, query_.id());
}

double Timer::stopInMilliseconds() const {
  const GladGLContext& gl = query_.context().gl;
  gl.EndQuery(GL_TIME_ELAPSED);
  gl.Finish();
  GLuint64 nanoseconds = 0;
  gl.GetQueryObjectui64v(query_.id(), GL_QUERY_RESULT, &nanoseconds);
  return static_cast<double>(nanoseconds) / 1e6;
}

}  // namespace relief::render::gpu
