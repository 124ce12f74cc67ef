#ifndef __EMSCRIPTEN__
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#endif

#include <array>
#include <cstdio>
#include <cstdlib>
#include <relief/core/detail/task_local.hpp>
#include <relief/core/log.hpp>

namespace relief {
namespace {

const LogRedirect::Sink*& redirected() { return detail::taskLocal<const LogRedirect::Sink*>(); }

#ifdef __EMSCRIPTEN__
// A browser's console has its own colours and filters, and spdlog would be a twentieth of a game's download.
void printLine(LogLevel level, std::string_view message) {
  constexpr std::array kNames{"debug", "info", "warning", "error"};
  if (level == LogLevel::Debug) return;
  std::fprintf(stderr, "%s: %.*s\n", kNames.at(static_cast<std::size_t>(level)),
               static_cast<int>(message.size()), message.data());
}
#else
// Not in spdlog's registry, so a game's own use of spdlog is undisturbed.
spdlog::logger makeLogger() {
  spdlog::logger logger("relief", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
  logger.set_pattern("%^%l%$: %v");
  if (const char* name = std::getenv("RELIEF_LOG")) {
    // spdlog reads an unknown name as "off", which would hide errors.
    const auto level = spdlog::level::from_str(name);
    if (level != spdlog::level::off) logger.set_level(level);
  }
  return logger;
}

void printLine(LogLevel level, std::string_view message) {
  static spdlog::logger logger = makeLogger();
  constexpr std::array kLevels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                               spdlog::level::err};
  logger.log(kLevels.at(static_cast<std::size_t>(level)), spdlog::string_view_t(message));
}
#endif

}  // namespace

void log(LogLevel level, std::string_view message) {
  if (redirected() != nullptr) {
    (*redirected())(level, message);
  } else {
    printLine(level, message);
  }
}

LogRedirect::LogRedirect(Sink sink) : sink_(std::move(sink)), outer_(redirected()) { redirected() = &sink_; }

LogRedirect::~LogRedirect() { redirected() = outer_; }

}  // namespace relief
