// Results of work that bad data can defeat. An error says which file, where in it, and why.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

namespace relief {

enum class ErrorCode : std::uint8_t {
  InvalidArgument,  // the question has no answer, such as where a ray meets a parallel plane
  Io,               // a file cannot be read or written
  Malformed,        // a file breaks its format
  Unsupported,      // valid input that Relief does not read, or that is past a limit
  Device,           // no usable OpenGL, or OpenGL reported an error
  Cancelled,        // a load was stopped on request
};

class Error {
 public:
  // An error that concerns no file. It keeps the pointer, so `literal` must outlive it; nothing is allocated.
  Error(ErrorCode code, const char* literal) noexcept : code_(code), literal_(literal) {}
  // `file` and `place` may be empty.
  Error(ErrorCode code, const std::filesystem::path& file, std::string place, std::string cause);
  // Several faults as one, whose code, file, place and cause are those of the first. There must be a first.
  explicit Error(std::vector<Error> faults);

  [[nodiscard]] ErrorCode code() const noexcept { return code_; }
  [[nodiscard]] std::string_view file() const noexcept;
  [[nodiscard]] std::string_view place() const noexcept;
  [[nodiscard]] std::string_view cause() const noexcept;
  // Each of its faults, which for most is just itself.
  [[nodiscard]] std::span<const Error> faults() const noexcept;
  // "file: place: cause", without the parts that are empty; a line for each fault.
  [[nodiscard]] std::string message() const;

 private:
  struct Text;
  ErrorCode code_;
  const char* literal_ = "";
  std::shared_ptr<const Text> text_;
};

template <class T>
using Result = tl::expected<T, Error>;

// `return fail(error)` or `return fail(code, ...)` from a function that returns any Result.
template <class... Args>
[[nodiscard]] tl::unexpected<Error> fail(Args&&... args) {
  return tl::unexpected<Error>(Error(std::forward<Args>(args)...));
}

}  // namespace relief
