// What every test includes: Catch2, of either version, and a few helpers.
#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <ostream>
#include <random>
#include <relief/core/assert.hpp>
#include <relief/core/jobs.hpp>
#include <relief/core/pixels.hpp>
#include <relief/core/result.hpp>
#include <string>

namespace relief {
std::ostream& operator<<(std::ostream& out, Color color);
}

template <glm::length_t N, class T>
struct Catch::StringMaker<glm::vec<N, T>> {
  static std::string convert(const glm::vec<N, T>& vector) {
    std::string text;
    for (glm::length_t i = 0; i < N; ++i) text += (i == 0 ? "(" : ", ") + std::to_string(vector[i]);
    return text + ")";
  }
};

namespace relief::test {

// The value; an error fails the test with its message.
template <class T>
T take(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message());
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

// The error's message; a value fails the test.
template <class T>
std::string errorOf(const Result<T>& result) {
  if (result) throw std::runtime_error("expected an error");
  return result.error().message();
}

// The name of the Misuse that `call` throws, or "none".
template <class Call>
std::string misuseOf(Call call) {
  try {
    static_cast<void>(call());
  } catch (const Misuse& misuse) {
    return std::string(misuse.name());
  }
  return "none";
}

// For CHECK(a == Near(b)), of numbers and of vectors.
template <class T>
struct Near {
  explicit Near(T wanted, double within = 1e-4) : value(wanted), margin(within) {}
  template <class U>
  friend bool operator==(const U& actual, const Near& near) {
    if constexpr (std::is_integral_v<T>) {
      return std::abs(static_cast<T>(actual) - near.value) <= near.margin;
    } else {
      return glm::distance(static_cast<T>(actual), near.value) <= near.margin;
    }
  }
  friend std::ostream& operator<<(std::ostream& out, const Near& near) {
    return out << Catch::StringMaker<T>::convert(near.value) << " within " << near.margin;
  }
  T value;
  double margin;
};

// For CHECK(text == Containing{"part"}).
struct Containing {
  std::string part;
  friend bool operator==(const std::string& text, const Containing& wanted) {
    return text.find(wanted.part) != std::string::npos;
  }
  friend std::ostream& operator<<(std::ostream& out, const Containing& wanted) {
    return out << "text with \"" << wanted.part << '"';
  }
};

// The same numbers with every standard library, which its distributions do not give.
class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}
  int below(int end) { return static_cast<int>(engine_() % end); }
  bool oneIn(int count) { return below(count) == 0; }
  float between(float low, float high) {
    return low + ((high - low) * static_cast<float>(below(1 << 24)) / (1 << 24));
  }
  glm::vec3 inside(glm::vec3 low, glm::vec3 high) {
    return {between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
  }

 private:
  std::mt19937 engine_;
};

// The pool has so many threads while this lives.
struct JobThreads {
  explicit JobThreads(int count) { setJobThreads(count); }
  JobThreads(const JobThreads&) = delete;
  JobThreads& operator=(const JobThreads&) = delete;
  ~JobThreads() { setJobThreads(0); }
};

// How many times this thread has called operator new.
std::size_t allocations();
// And for how many bytes in all.
std::size_t allocatedBytes();
// How many bytes of operator new are held, by all threads and the driver too.
std::ptrdiff_t liveBytes();

}  // namespace relief::test
