// For the engine's own use.
#pragma once

namespace relief::detail {

// Reads a clock that never goes back. Only the difference of two readings has a meaning.
[[nodiscard]] double millisecondsNow();

}  // namespace relief::detail
