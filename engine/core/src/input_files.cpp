#include <algorithm>
#include <mutex>
#include <relief/core/detail/input_files.hpp>

namespace relief::detail {
namespace {

constexpr std::string_view kRefusal = "it was read as art or input, so writing it would lose something";

struct Listeners {
  std::mutex mutex;
  std::set<InputFiles*> all;
};

Listeners& listeners() {
  static Listeners instance;
  return instance;
}

}  // namespace

InputFiles::InputFiles() { listen(true); }
InputFiles::~InputFiles() { listen(false); }

void InputFiles::listen(bool listens) {
  const std::scoped_lock lock(listeners().mutex);
  listeners().all.erase(this);
  if (listens) listeners().all.insert(this);
}

void InputFiles::note(const std::filesystem::path& file) {
  const std::scoped_lock lock(listeners().mutex);
  for (InputFiles* listener : listeners().all) listener->files_.insert(file);
}

Result<void> InputFiles::checkOutput(const std::filesystem::path& file) const {
  const std::scoped_lock lock(listeners().mutex);
  std::error_code ignored;
  // Folders that are missing would be made, and a ".." after one of them then leads back.
  const std::filesystem::path target =
      std::filesystem::weakly_canonical(std::filesystem::absolute(file, ignored), ignored);
  const auto isTarget = [&](const std::filesystem::path& input) {
    return std::filesystem::equivalent(input, target, ignored);
  };
  if (std::ranges::none_of(files_, isTarget)) return {};
  return fail(ErrorCode::InvalidArgument, file, "", std::string(kRefusal));
}

bool InputFiles::isRefusal(const Error& error) { return error.cause() == kRefusal; }

}  // namespace relief::detail
