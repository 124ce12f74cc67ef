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

// Aseprite names a frame "title #tag 3.aseprite", with no number if the tag has only one.
const SheetTag* tagNamedBy(std::string_view name, const std::map<std::string_view, const SheetTag*>& tags) {
  const std::size_t mark = name.find(" #");
  if (mark == std::string_view::npos) return nullptr;
  const std::string_view rest = name.substr(0, name.rfind('.')).substr(std::min(mark + 2, name.rfind('.')));
  for (const std::string_view own : {rest.substr(0, rest.rfind(' ')), rest}) {
    if (const auto tag = tags.find(own); tag != tags.end()) return tag->second;
  }
  return nullptr;
}

}  // namespace

bool FrameNumbers::numberByTags(std::span<const render::SheetFrame> frames, std::span<const SheetTag> tags,
                                const Place& place) {
  std::map<std::string_view, const SheetTag*> byName;
  for (const SheetTag& tag : tags) {
    if (!byName.emplace(tag.clip.name, &tag).second) return false;
  }
  std::vector<int> numbers;
  decltype(runs_) runs;
  bool isSplit = false;
  for (const render::SheetFrame& frame : frames) {
    const SheetTag* tag = tagNamedBy(frame.name, byName);
    if (tag == nullptr) return false;
    const auto at = static_cast<int>(numbers.size());
    isSplit = isSplit || at < tag->from || at > tag->to;
    auto& [first, end] = runs.try_emplace(tag->clip.name, at, at).first->second;
    if (end++ != at) return false;  // Each layer has its own copy of the tag.
    const int own = splitName(frame.name).number;
    numbers.push_back(tag->from + (own >= 0 && own <= tag->to - tag->from ? own : at - first));
  }
  if (!isSplit) return false;
  if (std::ranges::adjacent_find(numbers, std::greater_equal()) != numbers.end()) {
    place.warn(
        "its tags overlap and were exported apart, so only the first copy of a frame has its events and "
        "slices");
    for (std::size_t i = 1; i < numbers.size(); ++i) numbers[i] = std::max(numbers[i], numbers[i - 1]);
  }
  numbers_ = std::move(numbers);
  runs_ = std::move(runs);
  return true;
}

FrameNumbers::FrameNumbers(std::span<const render::SheetFrame> frames, std::span<const SheetTag> tags,
                           const Place& place) {
  if (numberByTags(frames, tags, place)) return;
  std::vector<int> numbers = numbersIn(frames);
  const auto count = static_cast<int>(numbers.size());
  if (numbers.empty() || numbers.back() + 1 == count) return;
  const bool hasGaps = numbers.back() - numbers.front() >= count;
  // Aseprite's own names count from 0, and an artist's may count from anywhere.
  const bool hasOwnNames = splitName(frames.front().name).after.starts_with(".ase");
  const bool tagsNeedMore = std::ranges::any_of(tags, [&](const SheetTag& tag) { return tag.to >= count; });
  const bool tagsFitPlaces = !tagsNeedMore && std::ranges::count(tags, 0, &SheetTag::from) > 0;
  if (hasOwnNames ? hasGaps || !tagsFitPlaces : tagsNeedMore && numbers.front() <= 1) {
    if (!hasOwnNames && numbers.front() == 1 && std::ranges::max(tags, {}, &SheetTag::to).to < numbers.back())
      place.warn(
          "the numbers in the frames' names are taken to count from 0. If they count from 1, its tags show "
          "the wrong frames");
    numbers_ = std::move(numbers);
  } else if (hasGaps && numbers.front() <= 1 && !tags.empty()) {
    place.warn(
        R"(the numbers in the frames' names have gaps. If it was exported with "Ignore Empty", its tags )"
        "show the wrong frames; export it without");
  }
}

std::pair<int, int> FrameNumbers::rangeOf(const SheetTag& tag) const {
  if (runs_.empty()) return {firstFrom(tag.from), firstFrom(tag.to + 1)};
  const auto run = runs_.find(tag.clip.name);
  return run != runs_.end() ? run->second : std::pair(0, 0);
}

int FrameNumbers::firstFrom(int frame) const {
  return numbers_.empty() ? frame
                          : static_cast<int>(std::ranges::lower_bound(numbers_, frame) - numbers_.begin());
}

}  // namespace relief::game
