// For the engine's own use: runs the parts of a job side by side. See relief/core/jobs.hpp.
#pragma once

#include <algorithm>
#include <cstddef>

namespace relief::detail {

void runParts(const char* name, std::size_t parts, void (*run)(const void*, std::size_t), const void* work);

// Calls work(part) once for each part, in any order, and returns when all are done. It allocates nothing once
// the threads have started. If a part throws, the rest may be skipped, and this throws the same. While the
// pool is busy with another job, the caller does all the parts itself. `name` is for the trace.
template <class Work>
void forEachPart(const char* name, std::size_t parts, const Work& work) {
  runParts(
      name, parts, [](const void* own, std::size_t part) { (*static_cast<const Work*>(own))(part); }, &work);
}

[[nodiscard]] constexpr std::size_t rangesIn(std::size_t count, std::size_t length) {
  return (count + length - 1) / length;
}

// Calls work(first, end) for each range of `length` among `count` things. The ranges are the same on any
// number of threads.
template <class Work>
void forEachRange(const char* name, std::size_t count, std::size_t length, const Work& work) {
  forEachPart(name, rangesIn(count, length),
              [&](std::size_t part) { work(part * length, std::min((part + 1) * length, count)); });
}

}  // namespace relief::detail
