#include <relief/core/result.hpp>

namespace relief {

struct Error::Text {
  std::string file, place, cause;
};

Error::Error(ErrorCode code, const std::filesystem::path& file, std::string place, std::string cause)
    : code_(code), text_(std::make_shared<Text>(Text{file.string(), std::move(place), std::move(cause)})) {}

std::string_view Error::file() const noexcept { return text_ ? text_->file : std::string_view{}; }
std::string_view Error::place() const noexcept { return text_ ? text_->place : std::string_view{}; }
std::string_view Error::cause() const noexcept { return text_ ? text_->cause : std::string_view{literal_}; }

std::string Error::message() const {
  std::string result;
  for (const std::string_view part : {file(), place()}) {
    if (!part.empty()) result.append(part).append(": ");
  }
  return result.append(cause());
}

}  // namespace relief
