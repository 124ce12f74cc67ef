// Values that each thread has to itself. A browser page has one thread, on which background loads take turns
// as tasks, so there each task has them to itself.
#pragma once

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
#define RELIEF_SLICES_LOADS
#include <map>
#endif

namespace relief::detail {

#ifdef RELIEF_SLICES_LOADS
inline int currentTask = 0;  // The game's own code is task 0.
#endif

// Returns the one value of this type that belongs to the caller's thread or task.
template <class T>
T& taskLocal() {
#ifdef RELIEF_SLICES_LOADS
  static std::map<int, T> values;
  return values[currentTask];
#else
  static thread_local T value{};
  return value;
#endif
}

}  // namespace relief::detail
