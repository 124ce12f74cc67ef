// Misuse of the API is checked in every build and reported by name. Uncaught, it ends the program.
#pragma once

#include <stdexcept>
#include <string_view>

namespace relief {

class Misuse : public std::logic_error {
 public:
  Misuse(const char* name, const char* explanation);
  [[nodiscard]] std::string_view name() const noexcept { return name_; }

 private:
  const char* name_;
};

[[noreturn]] void throwMisuse(const char* name, const char* explanation);

// Throws Misuse unless `condition` holds. Both texts are string literals.
inline void expect(bool condition, const char* name, const char* explanation) {
  if (!condition) [[unlikely]] {
    throwMisuse(name, explanation);
  }
}

}  // namespace relief
