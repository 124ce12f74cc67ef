// A hash of values in their order, for telling whether anything has changed since the last frame.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

namespace relief::render {

struct Fingerprint {
  // The values must have no padding.
  template <class... Values>
  Fingerprint& add(const Values&... values) {
    (addOne(values), ...);
    return *this;
  }
  friend bool operator==(Fingerprint, Fingerprint) = default;

  std::uint64_t bits = 1;

 private:
  template <class Value>
  void addOne(const Value& value) {
    std::array<std::uint64_t, (sizeof(Value) + 7) / 8> words{};
    std::memcpy(words.data(), &value, sizeof(Value));
    for (const std::uint64_t word : words) {
      bits = (bits ^ word) * 0x9e3779b97f4a7c15;
      bits ^= bits >> 29U;
    }
  }
};

}  // namespace relief::render
