// For the engine's own use. It visits the fields of a plain struct, which the language has no word for.
#pragma once

#include <cstddef>

namespace relief::detail {

inline constexpr std::size_t kMostFields = 16;

struct AnyField {
  template <class T>
  operator T() const;
};

// The most values that its braces take.
template <class T, class... Fields>
consteval std::size_t fieldCount() {
  if constexpr (sizeof...(Fields) <= kMostFields && requires { T{Fields{}..., AnyField{}}; }) {
    return fieldCount<T, Fields..., AnyField>();
  } else {
    return sizeof...(Fields);
  }
}

template <class T, class Visit>
void forEachField(const T& value, Visit visit) {
  constexpr std::size_t kCount = fieldCount<T>();
  static_assert(kCount <= kMostFields,
                "at most 16 fields, and std::array in place of a C array; nest structs for more");
  [[maybe_unused]] const auto all = [&](const auto&... fields) { (visit(fields), ...); };
#define RELIEF_FIELDS(count, ...)      \
  if constexpr (kCount == (count)) {   \
    const auto& [__VA_ARGS__] = value; \
    all(__VA_ARGS__);                  \
  }
  RELIEF_FIELDS(1, a)
  RELIEF_FIELDS(2, a, b)
  RELIEF_FIELDS(3, a, b, c)
  RELIEF_FIELDS(4, a, b, c, d)
  RELIEF_FIELDS(5, a, b, c, d, e)
  RELIEF_FIELDS(6, a, b, c, d, e, f)
  RELIEF_FIELDS(7, a, b, c, d, e, f, g)
  RELIEF_FIELDS(8, a, b, c, d, e, f, g, h)
  RELIEF_FIELDS(9, a, b, c, d, e, f, g, h, i)
  RELIEF_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
  RELIEF_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
  RELIEF_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
  RELIEF_FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  RELIEF_FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  RELIEF_FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  RELIEF_FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
#undef RELIEF_FIELDS
}

}  // namespace relief::detail
