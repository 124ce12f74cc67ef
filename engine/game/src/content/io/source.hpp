// What the readers of all formats share: text as people save it, places in it, and the files that it names.
// Inside content/ a fault is thrown as a Refusal, which `guardedLoad` turns into a Result.
#pragma once

#include <exception>
#include <filesystem>
#include <new>
#include <optional>
#include <relief/core/assert.hpp>
#include <relief/core/pixels.hpp>
#include <relief/core/result.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "content/load_steps.hpp"

namespace relief::game {

struct Refusal : std::exception {
  explicit Refusal(Error fault) : error(std::move(fault)) {}
  Error error;
};

struct Cancellation : std::exception {};

// The value, or a refusal with the error as it is.
template <class T>
[[nodiscard]] T valueOf(Result<T> result) {
  if (!result) throw Refusal(result.error());
  return std::move(*result);
}

// A place in a file, for a message that may come later.
struct Place {
  std::filesystem::path file;
  std::string text;

  [[noreturn]] void refuse(std::string cause, ErrorCode code = ErrorCode::Malformed) const;
  // Says that `what` needs a CMake option that this build has off.
  [[noreturn]] void refuseWithout(std::string_view option, std::string_view what) const;
  void warn(std::string cause) const;

  // The value; or a refusal from here that quotes the error, such as that of a file which this place names.
  template <class T>
  [[nodiscard]] T take(Result<T> result) const {
    if (!result) refuse(result.error().message(), result.error().code());
    return std::move(*result);
  }
};

// What `load` returns, or why `file` was refused.
template <class Load>
auto guardedLoad(const std::filesystem::path& file, const Load& load) -> decltype(load()) {
  try {
    return load();
  } catch (const Refusal& refusal) {
    return fail(refusal.error);
  } catch (const Cancellation&) {
    return fail(ErrorCode::Cancelled, file, "", "its load was cancelled");
  } catch (const Misuse& misuse) {
    // The readers check each value, but only the scene can tell when all of them together are too much.
    return fail(ErrorCode::Unsupported, file, "", misuse.what());
  } catch (const std::bad_alloc&) {
    return fail(ErrorCode::Unsupported, file, "", "there is not enough memory to load it");
  }
}

// A text file, in UTF-8 whatever it was saved in: UTF-8 or UTF-16, with or without a byte-order mark, or XML
// that says it is in Latin-1.
class Source {
 public:
  Source(std::filesystem::path file, std::string bytes);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] std::size_t lineAt(std::size_t offset) const;
  // "line 3, column 14".
  [[nodiscard]] Place placeAt(std::size_t offset) const;

  // The file that this one names. Backslashes, the wrong letter case and accents that are stored apart from
  // their letters are forgiven.
  [[nodiscard]] std::filesystem::path resolve(std::string_view reference) const;

 private:
  std::filesystem::path file_;
  std::string text_;
  std::vector<std::size_t> lineStarts_;
};

// Whether that reference has a scheme, as "https://" is.
[[nodiscard]] bool isUrl(std::string_view reference);
[[nodiscard]] std::string lowerCase(std::string_view text);
[[nodiscard]] std::string_view trimmed(std::string_view text);
// In quotes, and cut short if it is long.
[[nodiscard]] std::string inQuotes(std::string_view text);
// "1 map", "2 maps".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);
// A finite number and nothing else, whatever the locale.
[[nodiscard]] std::optional<double> parseNumber(std::string_view text);
// Says that the normal or emissive map of this name does not fit its image.
[[nodiscard]] std::string otherSize(std::string_view name, const Pixels& map, const Pixels& image);

}  // namespace relief::game
