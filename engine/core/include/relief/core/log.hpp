// The engine's log. It goes to standard error; RELIEF_LOG=debug, info, warning or error sets the threshold.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace relief {

enum class LogLevel : std::uint8_t { Debug, Info, Warning, Error };

void log(LogLevel level, std::string_view message);

// While it lives, the messages of the thread that made it go to `sink` instead, whatever their level.
class LogRedirect {
 public:
  using Sink = std::function<void(LogLevel, std::string_view)>;
  explicit LogRedirect(Sink sink);
  ~LogRedirect();
  LogRedirect(const LogRedirect&) = delete;
  LogRedirect& operator=(const LogRedirect&) = delete;

 private:
  Sink sink_;
  const Sink* outer_;
};

}  // namespace relief
