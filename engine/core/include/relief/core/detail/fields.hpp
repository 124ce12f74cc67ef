// For the engine's own use. It visits the fields of a plain struct, which the language has no word for.
#pragma once

#include <cstddef>
#include <type_traits>

namespace relief::detail {

inline constexpr std::size_t kMostFields = 24;

// Returns how many pairs of empty braces its own braces take. Each pair fills one field, even a C array.
template <class T>
consteval std::size_t fieldCount() {
  std::size_t count = 0;
#define RELIEF_COUNT(...) count += requires { T{__VA_ARGS__}; } ? 1 : 0;
#define RELIEF_COUNT_5(...)             \
  RELIEF_COUNT(__VA_ARGS__)             \
  RELIEF_COUNT(__VA_ARGS__, {})         \
  RELIEF_COUNT(__VA_ARGS__, {}, {})     \
  RELIEF_COUNT(__VA_ARGS__, {}, {}, {}) \
  RELIEF_COUNT(__VA_ARGS__, {}, {}, {}, {})
  RELIEF_COUNT_5({})
  RELIEF_COUNT_5({}, {}, {}, {}, {}, {})
  RELIEF_COUNT_5({}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {})
  RELIEF_COUNT_5({}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {})
  RELIEF_COUNT_5({}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {})
#undef RELIEF_COUNT_5
#undef RELIEF_COUNT
  return count;
}

// Calls visit(field) on each field of `value`, which may be const. It has at most kMostFields.
template <class T, class Visit>
void forEachField(T& value, Visit visit) {
  constexpr std::size_t kCount = fieldCount<std::remove_const_t<T>>();
  [[maybe_unused]] const auto all = [&](auto&... fields) { (visit(fields), ...); };
#define RELIEF_FIELDS(count, ...)    \
  if constexpr (kCount == (count)) { \
    auto& [__VA_ARGS__] = value;     \
    all(__VA_ARGS__);                \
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
  RELIEF_FIELDS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
  RELIEF_FIELDS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
  RELIEF_FIELDS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
  RELIEF_FIELDS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
  RELIEF_FIELDS(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
  RELIEF_FIELDS(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
  RELIEF_FIELDS(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
  RELIEF_FIELDS(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
#undef RELIEF_FIELDS
}

}  // namespace relief::detail
