#include <fmt/format.h>

#include <algorithm>
#include <relief/core/detail/repair.hpp>
#include <relief/core/log.hpp>

namespace relief::detail {

WarnedFields& warnedOnThisThread() {
  static thread_local WarnedFields warned;
  return warned;
}

bool Repair::isNews(const char* field) {
  const WarnedFields::value_type key(subject_, field);
  if (std::ranges::find(warned_, key) != warned_.end()) return false;
  warned_.push_back(key);
  return !std::exchange(hasWarned_, true);
}

void Repair::reject(const char* field, const char* fault) {
  hasRejected_ = true;
  if (isNews(field))
    log(LogLevel::Warning, fmt::format("{}'s {} {}, so it is not used (said once)", subject_, field, fault));
}

void Repair::note(const char* field, double value, double repaired) {
  if (std::isnan(value)) {
    reject(field, "is not a number");
  } else if (isNews(field)) {
    log(LogLevel::Warning, fmt::format("{}'s {} is {:g}, which is out of range, so {:g} is used (said once)",
                                       subject_, field, value, repaired));
  }
}

double repairedSeconds(double seconds, WarnedFields& warned, const char* subject) {
  constexpr double kLongest = 1e9;
  Repair repair(warned, subject);
  repair.finite(seconds, "step of time", 0.0);
  repair.clamp(seconds, "step of time", 0, kLongest, 0);
  return seconds;
}

}  // namespace relief::detail
