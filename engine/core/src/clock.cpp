#include <relief/core/detail/clock.hpp>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#else
#include <chrono>
#endif

namespace relief::detail {

double millisecondsNow() {
#ifdef __EMSCRIPTEN__
  // The standard clock gives the same, but by way of two more calls into JavaScript and a BigInt.
  return emscripten_get_now();
#else
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch())
      .count();
#endif
}

}  // namespace relief::detail
