#include "content/io/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <relief/core/log.hpp>

#include "content/io/read_real.hpp"
#include "content/io/utf8.hpp"

namespace relief::game {
namespace {

namespace fs = std::filesystem;

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
  const auto unitAt = [&](std::size_t i) {
    const std::uint32_t first = static_cast<unsigned char>(bytes[i]);
    const std::uint32_t second = static_cast<unsigned char>(bytes[i + 1]);
    return bigEndian ? (first << 8U) | second : (second << 8U) | first;
  };
  std::string text;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    std::uint32_t point = unitAt(i);
    if (point >> 10U == 0x36 && i + 3 < bytes.size() && unitAt(i + 2) >> 10U == 0x37) {
      i += 2;
      point = 0x10000 + ((point & 0x3ffU) << 10U) + (unitAt(i) & 0x3ffU);
    }
    text += utf8Of(point);
  }
  return text;
}

bool isLatin1Xml(std::string_view bytes) {
  const std::string start = lowerCase(bytes.substr(0, std::min<std::size_t>(bytes.find('>'), 100)));
  return start.starts_with("<?xml") &&
         (start.find("iso-8859-1\"") != std::string::npos || start.find("iso-8859-1'") != std::string::npos ||
          start.find("windows-1252") != std::string::npos);
}

std::string toUtf8(std::string bytes) {
  if (isLatin1Xml(bytes)) {
    std::string text;
    // Windows has letters where Latin-1 has control codes, and says Latin-1 all the same.
    constexpr std::u16string_view kFrom80 = u"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    for (const char byte : bytes) {
      const std::uint32_t code = static_cast<unsigned char>(byte);
      text += utf8Of(code - 0x80 < kFrom80.size() ? kFrom80[code - 0x80] : code);
    }
    return text;
  }
  if (bytes.size() >= 2) {
    // Every format here starts in ASCII, so without a mark a zero byte gives UTF-16 away.
    const bool bigEndian = bytes.starts_with("\xfe\xff") || bytes[0] == 0;
    if (bigEndian || bytes.starts_with("\xff\xfe") || bytes[1] == 0) bytes = fromUtf16(bytes, bigEndian);
  }
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
  return bytes;
}

}  // namespace

void Place::refuse(std::string cause, ErrorCode code) const {
  throw Refusal(Error(code, file, text, std::move(cause)));
}

void Place::refuseWithout(std::string_view option, std::string_view what) const {
  refuse(fmt::format("{} cannot be read: Relief was built with {} off", what, option),
         ErrorCode::Unsupported);
}

void Place::warn(std::string cause) const {
  log(LogLevel::Warning, Error(ErrorCode::Unsupported, file, text, std::move(cause)).message());
}

Source::Source(fs::path file, std::string bytes)
    : file_(std::move(file)), text_(toUtf8(std::move(bytes))), lineStarts_{0} {
  for (std::size_t i = 0; i < text_.size(); ++i) {
    const bool loneReturn = text_[i] == '\r' && text_[i + 1] != '\n';
    if (text_[i] == '\n' || loneReturn) lineStarts_.push_back(i + 1);
  }
}

std::size_t Source::lineAt(std::size_t offset) const {
  return std::ranges::upper_bound(lineStarts_, offset) - lineStarts_.begin();
}

Place Source::placeAt(std::size_t offset) const {
  const std::size_t line = lineAt(offset);
  return {file_, fmt::format("line {}, column {}", line, offset - lineStarts_[line - 1] + 1)};
}

std::string lowerCase(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::string inQuotes(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  return fmt::format("\"{}{}\"", text.substr(0, kLongest), text.size() > kLongest ? "..." : "");
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::optional<double> parseNumber(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  if (!readReal(text, value) || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string otherSize(std::string_view name, const Pixels& map, const Pixels& image) {
  return fmt::format("{} is {}x{}, but a map must have the size of its image, {}x{}", name, map.width(),
                     map.height(), image.width(), image.height());
}

}  // namespace relief::game
