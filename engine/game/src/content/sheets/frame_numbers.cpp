#include "content/sheets/frame_numbers.hpp"

#include <algorithm>
#include <charconv>

namespace relief::game {
namespace {

struct NumberedName {
  std::string_view before, after;
  int number = -1;
};

// By the last number before the extension.
NumberedName splitName(std::string_view name) {
  constexpr std::string_view kDigits = "0123456789";
  const std::size_t end = name.substr(0, name.rfind('.')).find_last_of(kDigits) + 1;
  const std::size_t start = name.substr(0, end).find_last_not_of(kDigits) + 1;
  NumberedName split{name.substr(0, start), name.substr(end)};
  std::from_chars(name.data() + start, name.data() + end, split.number);
  return split;
}

// None unless the names differ in nothing else, and the numbers rise.
std::vector<int> numbersIn(std::span<const render::SheetFrame> frames) {
  std::vector<int> numbers;
  for (const render::SheetFrame& frame : frames) {
    const NumberedName first = splitName(frames.front().name);
    const NumberedName own = splitName(frame.name);
    if (own.before != first.before || own.after != first.after ||
        own.number <= (numbers.empty() ? -1 : numbers.back()))
      return {};
    numbers.push_back(own.number);
  }
  return numbers;
}

}  // namespace

FrameNumbers::FrameNumbers(std::span<const render::SheetFrame> frames, std::span<const SheetTag> tags,
                           const Place& place) {
  std::vector<int> numbers = numbersIn(frames);
  const auto count = static_cast<int>(numbers.size());
  if (numbers.empty() || numbers.back() + 1 == count) return;
  const bool hasGaps = numbers.back() - numbers.front() >= count;
  // Aseprite's own names count from 0, and an artist's may count from anywhere.
  const bool hasOwnNames = splitName(frames.front().name).after.starts_with(".ase");
  const bool tagsNeedMore = std::ranges::any_of(tags, [&](const SheetTag& tag) { return tag.to >= count; });
  const bool tagsFitPlaces = !tagsNeedMore && std::ranges::count(tags, 0, &SheetTag::from) > 0;
  if (hasOwnNames ? hasGaps || !tagsFitPlaces : tagsNeedMore && numbers.front() <= 1) {
    numbers_ = std::move(numbers);
  } else if (hasGaps && numbers.front() <= 1 && !tags.empty()) {
    place.warn(
        R"(the numbers in the frames' names have gaps. If it was exported with "Ignore Empty", its tags )"
        "show the wrong frames; export it without");
  }
}

int FrameNumbers::firstFrom(int frame) const {
  return numbers_.empty() ? frame
                          : static_cast<int>(std::ranges::lower_bound(numbers_, frame) - numbers_.begin());
}

}  // namespace relief::game
