// Repairs numbers that only affect look or sound, so that a rounding error does not end a game. A number that
// is out of range is clamped, and a NaN gives way to the value that was there before. Each field gets one
// warning in its owner's life. This header is for the engine.
#pragma once

#include <cmath>
#include <glm/fwd.hpp>
#include <limits>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace relief::detail {

// The fields that an owner, such as a scene, has been warned of. The texts are string literals.
using WarnedFields = std::vector<std::pair<std::string_view, std::string_view>>;

// For small values that are copied about, such as cameras: those of one thread share their warnings.
[[nodiscard]] WarnedFields& warnedOnThisThread();

// Checks the fields of one value, and gives at most one warning.
class Repair {
 public:
  // The square of a number up to this still fits a float.
  static constexpr float kLargest = 1e18f;

  // `subject` is such as "a light".
  Repair(WarnedFields& warned, const char* subject) : warned_(warned), subject_(subject) {}

  template <class Number>
  void clamp(Number& value, const char* field, std::type_identity_t<Number> least,
             std::type_identity_t<Number> most, std::type_identity_t<Number> before) {
    if (value >= least && value <= most) [[likely]]
      return;
    const bool isNumber = value < least || value > most;
    const Number nearest = value < least ? least : most;
    const Number repaired = isNumber ? nearest : before;
    note(field, static_cast<double>(value), static_cast<double>(repaired));
    value = repaired;
  }
  void amount(float& value, const char* field, float before) { clamp(value, field, 0, kLargest, before); }
  void share(float& value, const char* field, float before) { clamp(value, field, 0, 1, before); }

  // For a place or a time, where infinity means as little as NaN does.
  template <class Number>
  void finite(Number& value, const char* field, const Number& before) {
    if (isFinite(value)) [[likely]]
      return;
    reject(field, "is not finite");
    value = before;
  }
  // Warns that the field is not used. `fault` is such as "is not finite".
  void reject(const char* field, const char* fault);

  // Whether a field had no value that could be used. What has no earlier value is then best left out.
  [[nodiscard]] bool hasRejected() const { return hasRejected_; }

 private:
  template <class Number>
  static bool isFinite(const Number& value) {
    if constexpr (std::is_floating_point_v<Number>) {
      return std::abs(value) <= kLargest;
    } else {
      for (glm::length_t i = 0; i < Number::length(); ++i) {
        if (!isFinite(value[i])) return false;
      }
      return true;
    }
  }

  void note(const char* field, double value, double repaired);
  // Returns whether the warning is to be given.
  bool isNews(const char* field);

  WarnedFields& warned_;
  const char* subject_;
  bool hasRejected_ = false, hasWarned_ = false;
};

// Seconds that run backwards or are not finite count as none.
[[nodiscard]] double repairedSeconds(double seconds, WarnedFields& warned, const char* subject);

}  // namespace relief::detail
