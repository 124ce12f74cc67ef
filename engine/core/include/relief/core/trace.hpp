// Records when each frame, pass and job ran and on which thread, as a file that Perfetto opens.
#pragma once

#include <cstdint>
#include <filesystem>
#include <relief/core/result.hpp>

namespace relief {

// A trace keeps only the latest spans past this many.
inline constexpr std::size_t kMaxTraceSpans = std::size_t{1} << 20U;

// Begins a new trace. Any thread may call these two.
void startTrace();
// Ends the trace and writes it, in the JSON of the Trace Event Format. After a failure it can be saved again.
[[nodiscard]] Result<void> saveTrace(const std::filesystem::path& file);

// Shows in the trace from its making to its end. While no trace is recorded it costs one read of a flag.
class TraceSpan {
 public:
  // The name must last until the trace is saved, as a literal does.
  explicit TraceSpan(const char* name);
  TraceSpan(const TraceSpan&) = delete;
  TraceSpan& operator=(const TraceSpan&) = delete;
  ~TraceSpan();

 private:
  const char* name_;
  std::int64_t start_;  // It counts nanoseconds, and is negative if no trace was recorded then.
};

}  // namespace relief
