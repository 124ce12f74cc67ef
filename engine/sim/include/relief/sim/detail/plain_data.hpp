// For the engine's own use. It tells the kinds of value that the state hash and saves can walk.
#pragma once

#include <array>
#include <optional>
#include <relief/core/detail/fields.hpp>
#include <type_traits>

namespace relief::detail {

template <class T>
inline constexpr bool kIsOptional = false;
template <class T>
inline constexpr bool kIsOptional<std::optional<T>> = true;

template <class T>
inline constexpr bool kIsArray = std::is_bounded_array_v<T>;
template <class T, std::size_t Size>
inline constexpr bool kIsArray<std::array<T, Size>> = true;

template <class T>
concept GlmValue = requires { typename T::length_type; };

// An asset's id has a part that differs from run to run.
template <class T>
concept AssetId = std::is_enum_v<T> && requires(T id) { hashedNumberOf(id); };

template <class T>
struct AnyBaseOf {
  template <class Base>
    requires(std::is_base_of_v<Base, T> && !std::is_same_v<Base, T>)
  explicit(false) operator Base() const;
};

// The fields of a struct and of its base cannot be walked together.
template <class T>
concept MixesWithBase = fieldCount<T>() > 1 && requires { T{AnyBaseOf<T>{}}; };

template <class T>
concept PlainStruct =
    std::is_aggregate_v<T> && std::is_class_v<T> && fieldCount<T>() <= kMostFields && !MixesWithBase<T>;

// A compiler reports each of these once for a type, however many walks meet it.
template <class UnsupportedType>
struct NotPlainData {
  static_assert(sizeof(UnsupportedType*) == 0,
                "a component is plain data: numbers, enumerations, handles, GLM's types, arrays, optionals, "
                "and structs of up to 24 of those; it holds no pointer, string, vector, union or class, and "
                "has no base");
};

template <class UnsupportedType>
struct NotForSaving {
  static_assert(sizeof(UnsupportedType*) == 0,
                "an asset's id lasts for one run, so it cannot be saved; keep a number of your own instead");
};

}  // namespace relief::detail
