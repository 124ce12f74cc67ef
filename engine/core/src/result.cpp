#include <relief/core/result.hpp>

namespace relief {

struct Error::Text {
  std::string file, place, cause;
  std::vector<Error> faults;
};

Error::Error(ErrorCode code, const std::filesystem::path& file, std::string place, std::string cause)
    : code_(code), text_(std::make_shared<Text>(Text{file.string(), std::move(place), std::move(cause)})) {}

Error::Error(std::vector<Error> faults) : Error(faults.at(0)) {
  if (faults.size() > 1)
    text_ = std::make_shared<Text>(
        Text{std::string(file()), std::string(place()), std::string(cause()), std::move(faults)});
}

std::span<const Error> Error::faults() const noexcept {
  return text_ && !text_->faults.empty() ? std::span(text_->faults) : std::span(this, 1);
}

std::string_view Error::file() const noexcept { return text_ ? text_->file : std::string_view{}; }
std::string_view Error::place() const noexcept { return text_ ? text_->place : std::string_view{}; }
std::string_view Error::cause() const noexcept { return text_ ? text_->cause : std::string_view{literal_}; }

std::string Error::message() const {
  std::string result;
  for (const Error& fault : faults()) {
    if (!result.empty()) result += '\n';
    for (const std::string_view part : {fault.file(), fault.place()}) {
      if (!part.empty()) result.append(part).append(": ");
    }
    result.append(fault.cause());
  }
  return result;
}

}  // namespace relief
