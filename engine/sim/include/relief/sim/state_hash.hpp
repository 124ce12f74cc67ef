// A 64-bit hash of values, by which two runs are compared. It reads fields and not bytes, so padding never
// counts.
#pragma once

#include <bit>
#include <cstdint>
#include <glm/gtc/quaternion.hpp>
#include <ranges>
#include <relief/core/handle.hpp>
#include <relief/sim/detail/plain_data.hpp>
#include <type_traits>

namespace relief::sim {

class SaveWriter;
class SaveReader;

class StateHash {
 public:
  // It takes numbers, enumerations, GLM's types, ranges, optionals, and plain structs of those.
  template <class T>
  StateHash& add(const T& value) {
    if constexpr (std::is_floating_point_v<T>) {
      mix(std::bit_cast<std::uint64_t>(static_cast<double>(value) + 0.0));  // -0 counts as 0
    } else if constexpr (std::is_same_v<T, char>) {
      mix(static_cast<unsigned char>(value));  // whether it has a sign depends on the processor
    } else if constexpr (detail::AssetId<T>) {
      mix(hashedNumberOf(value));
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      mix(static_cast<std::uint64_t>(value));
    } else if constexpr (std::ranges::sized_range<T>) {
      mix(std::ranges::size(value));
      for (const auto& element : value) add(element);
    } else if constexpr (detail::kIsOptional<T>) {
      mix(value ? 1 : 0);
      if (value) add(*value);
    } else if constexpr (detail::GlmValue<T>) {
      for (typename T::length_type i = 0; i < T::length(); ++i) add(value[i]);
    } else if constexpr (detail::PlainStruct<T>) {
      detail::forEachField(value, [this](const auto& field) { this->add(field); });
    } else {
      static_cast<void>(detail::NotPlainData<T>{});
    }
    return *this;
  }

  // GLM's order of a quaternion's parts depends on its version.
  template <class Number>
  StateHash& add(const glm::qua<Number>& rotation) {
    return add(rotation.w).add(rotation.x).add(rotation.y).add(rotation.z);
  }

  // What decides the handles to come.
  template <class Tag>
  StateHash& addFree(const HandlePool<Tag>& pool) {
    for (const std::uint32_t index : pool.freed()) add(pool.at(index));
    return add(pool.end());
  }

  [[nodiscard]] std::uint64_t value() const { return state_; }

 private:
  // Each step can be undone, so no one changed value goes unseen.
  void mix(std::uint64_t word) {
    state_ = (state_ ^ word) * 0x9e3779b97f4a7c15U;
    state_ = (state_ ^ (state_ >> 32U)) * 0xd6e8feb86659fd93U;
    state_ = (state_ ^ (state_ >> 29U)) + 0x2545f4914f6cdd1dU;
  }

  std::uint64_t state_ = 0x243f6a8885a308d3U;
};

}  // namespace relief::sim
