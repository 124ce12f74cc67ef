// Finds the file that another names, however its system spelt that.
#include <algorithm>
#include <array>

#include "content/source.hpp"

namespace relief::game {
namespace {

namespace fs = std::filesystem;

// The letter's number, and how many bytes it takes. Past the letters of two bytes, each byte stands for
// itself.
std::pair<std::uint32_t, std::size_t> firstLetter(std::string_view text) {
  const std::uint32_t first = static_cast<unsigned char>(text[0]);
  if (first >> 5U != 6 || text.size() < 2) return {first < 0x80 ? first : first + 0x10000, 1};
  return {((first & 31U) << 6U) | (static_cast<unsigned char>(text[1]) & 63U), 2};
}

// Of Latin, Greek and Cyrillic.
std::uint32_t smallLetter(std::uint32_t point) {
  const auto within = [&](std::uint32_t first, std::uint32_t last) {
    return point >= first && point <= last;
  };
  if (within('A', 'Z') || (within(0xc0, 0xde) && point != 0xd7) || within(0x391, 0x3ab) ||
      within(0x410, 0x42f))
    return point + 32;
  if (within(0x100, 0x137) || within(0x14a, 0x177)) return point | 1U;
  if (within(0x139, 0x148) || within(0x179, 0x17e)) return point + (point & 1U);
  return within(0x400, 0x40f) ? point + 80 : point;
}

// The same for names that differ in letter case, or in whether an accent is part of its letter, as on macOS
// it is not.
std::u32string foldedName(std::string_view name) {
  // From U+00E0 on: each letter without its accent, and that accent's number past U+0300.
  constexpr std::string_view kBare = "aaaaaa-ceeeeiiii-nooooo--uuuuy-y";
  constexpr std::array<std::uint8_t, 32> kAccents{0, 1, 2, 3, 8, 10, 0, 39, 0, 1, 2, 8, 0, 1, 2, 8,
                                                  0, 3, 0, 1, 2, 3,  8, 0,  0, 0, 1, 2, 8, 1, 0, 8};
  std::u32string folded;
  while (!name.empty()) {
    const auto [point, bytes] = firstLetter(name);
    name.remove_prefix(bytes);
    const std::uint32_t row = smallLetter(point) - 0xe0;
    if (row < kBare.size() && kBare[row] != '-') {
      folded += {static_cast<char32_t>(kBare[row]), static_cast<char32_t>(0x300 + kAccents.at(row))};
    } else {
      folded += smallLetter(point);
    }
  }
  return folded;
}

// The one entry of `folder` whose name folds as this does; otherwise the name as it is.
fs::path matchCase(const fs::path& folder, const fs::path& name) {
  std::error_code code;
  if (fs::exists(folder / name, code)) return folder / name;
  std::vector<fs::path> matches;
  const std::u32string wanted = foldedName(name.string());
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, code);
       !code && entry != fs::directory_iterator(); entry.increment(code)) {
    if (foldedName(entry->path().filename().string()) == wanted) matches.push_back(entry->path().filename());
  }
  return folder / (matches.size() == 1 ? matches.front() : name);
}

}  // namespace

fs::path Source::resolve(std::string_view reference) const {
  if (isUrl(reference)) return reference;
  std::string slashed(reference);
  std::ranges::replace(slashed, '\\', '/');
  fs::path result = file_.parent_path();
  for (const fs::path& name : fs::path(slashed)) result = matchCase(result, name);
  return result;
}

bool isUrl(std::string_view reference) {
  const std::size_t colon = reference.find("://");
  return colon != std::string_view::npos && colon > 1 && reference.find_first_of("/\\") > colon;
}

}  // namespace relief::game
