#include "content/splats/ply.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstring>
#include <utility>

#include "content/io/read_real.hpp"

namespace relief::game {
namespace {

constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";
constexpr std::string_view kBlank = " \t\r\n";
constexpr std::size_t kMostHeaderLines = 10'000;

// Each type has two names. Both are in the order of PlyType.
constexpr std::array<std::string_view, 16> kTypeNames{
    "char", "uchar", "short", "ushort", "int",   "uint",   "float",   "double",
    "int8", "uint8", "int16", "uint16", "int32", "uint32", "float32", "float64"};

std::size_t sizeOf(PlyType type) {
  return std::array{1, 1, 2, 2, 4, 4, 4, 8}.at(static_cast<std::size_t>(type));
}

PlyType typeNamed(std::string_view name, const Place& place) {
  const auto found = std::ranges::find(kTypeNames, name);
  if (found == kTypeNames.end()) place.refuse(fmt::format("{} is not a PLY type", inQuotes(name)));
  return static_cast<PlyType>((found - kTypeNames.begin()) % 8);
}

std::vector<std::string_view> wordsOf(std::string_view line) {
  std::vector<std::string_view> words;
  while (!(line = trimmed(line)).empty())
    line.remove_prefix(words.emplace_back(line.substr(0, line.find_first_of(kBlank))).size());
  return words;
}

template <class Number>
bool parseWhole(std::string_view word, Number& value) {
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  return error == std::errc{} && end == word.data() + word.size();
}

template <class Number>
double numberAt(const char* bytes, bool bigEndian) {
  std::array<char, sizeof(Number)> copy{};
  std::memcpy(copy.data(), bytes, copy.size());
  if (bigEndian) std::ranges::reverse(copy);
  return static_cast<double>(std::bit_cast<Number>(copy));
}

}  // namespace

bool isPly(std::string_view bytes) {
  if (bytes.starts_with(kUtf8Mark)) bytes.remove_prefix(kUtf8Mark.size());
  return bytes.starts_with("ply") && bytes.find_first_of(kBlank) == 3;
}

double PlyColumn::operator[](std::size_t row) const {
  const char* bytes = first + (row * stride);
  switch (type) {
    case PlyType::Int8: return numberAt<std::int8_t>(bytes, bigEndian);
    case PlyType::Uint8: return numberAt<std::uint8_t>(bytes, bigEndian);
    case PlyType::Int16: return numberAt<std::int16_t>(bytes, bigEndian);
    case PlyType::Uint16: return numberAt<std::uint16_t>(bytes, bigEndian);
    case PlyType::Int32: return numberAt<std::int32_t>(bytes, bigEndian);
    case PlyType::Uint32: return numberAt<std::uint32_t>(bytes, bigEndian);
    case PlyType::Float: return numberAt<float>(bytes, bigEndian);
    case PlyType::Double: break;
  }
  return numberAt<double>(bytes, bigEndian);
}

bool PlyElement::has(std::string_view property) const {
  return std::ranges::find(properties, property, &Property::name) != properties.end();
}

PlyColumn PlyElement::column(std::string_view property) const {
  const auto found = std::ranges::find(properties, property, &Property::name);
  if (found == properties.end() || found->lengthType)
    place.refuse(fmt::format("the element {} needs a property {} that is one number", inQuotes(name),
                             inQuotes(property)));
  return {count > 0 ? rows.data() + found->offset : nullptr, stride,
          parsed.empty() ? found->type : PlyType::Double, bigEndian};
}

PlyFile::PlyFile(std::filesystem::path file, std::string_view bytes) : file_(std::move(file)), bytes_(bytes) {
  // The first line says how lines end. A binary body may well start with a line feed.
  const std::size_t firstEnd = std::min(bytes.find_first_of("\r\n"), bytes.size());
  const char ending = bytes.substr(firstEnd, 1) == "\r" && bytes.substr(firstEnd, 2) != "\r\n" ? '\r' : '\n';
  for (;;) {
    ++line_;
    const std::size_t end = bytes.find(ending, at_);
    if (end == std::string_view::npos) here().refuse(R"(the file is cut short before "end_header")");
    if (line_ > kMostHeaderLines) here().refuse(R"(there is no "end_header" in the first 10,000 lines)");
    const std::vector<std::string_view> words =
        wordsOf(bytes.substr(at_, std::min<std::size_t>(end - at_, 1024)));
    at_ = end + 1;
    if (line_ == 1 || words.empty()) continue;
    if (words[0] == "end_header") break;
    readHeaderLine(words);
  }
  if (!encoding_) here().refuse(R"(the header has no "format" line)");
  inHeader_ = false;
  ++line_;
}

Place PlyFile::here() const {
  const bool inLines = inHeader_ || encoding_ == Encoding::Text;
  return {file_, inLines ? fmt::format("line {}", line_) : fmt::format("byte {}", at_)};
}

void PlyFile::readHeaderLine(const std::vector<std::string_view>& words) {
  constexpr std::array<std::string_view, 3> kEncodings{"ascii", "binary_little_endian", "binary_big_endian"};
  if (words[0] == "format" && words.size() == 3) {
    const auto found = std::ranges::find(kEncodings, words[1]);
    if (found == kEncodings.end() || parseNumber(words[2]) != 1.0)
      here().refuse("expected the format ascii, binary_little_endian or binary_big_endian, of version 1.0");
    encoding_ = static_cast<Encoding>(found - kEncodings.begin());
  } else if (words[0] == "element" && words.size() == 3) {
    if (find(words[1]) != nullptr)
      here().refuse(fmt::format("the element {} is given twice", inQuotes(words[1])));
    PlyElement& element = elements_.emplace_back(PlyElement{here(), std::string(words[1])});
    if (!parseWhole(words[2], element.count))
      here().refuse(fmt::format("{} is not a count", inQuotes(words[2])));
  } else if (words[0] == "property" && !elements_.empty() && words.size() > 1 &&
             words.size() == (words[1] == "list" ? 5 : 3)) {
    if (elements_.back().has(words.back()))
      here().refuse(fmt::format("the property {} is given twice", inQuotes(words.back())));
    elements_.back().properties.push_back(
        {std::string(words.back()), typeNamed(words[words.size() - 2], here()),
         words.size() == 5 ? std::optional(typeNamed(words[2], here())) : std::nullopt});
  } else if (words[0] == "comment") {
    std::string& comment = comments_.emplace_back();
    for (const std::string_view word : std::span(words).subspan(1)) comment += lowerCase(word);
  } else if (words[0] != "obj_info") {
    here().refuse(
        fmt::format("this line, which starts with {}, is not one of a PLY header", inQuotes(words[0])));
  }
}

const PlyElement* PlyFile::find(std::string_view name) const {
  const auto found = std::ranges::find(elements_, name, &PlyElement::name);
  return found != elements_.end() ? &*found : nullptr;
}

void PlyFile::readRows(std::initializer_list<std::string_view> wanted) {
  const bool isText = encoding_ == Encoding::Text;
  for (PlyElement& element : elements_) {
    std::size_t leastBytes = 0;
    bool hasLists = false;
    for (PlyElement::Property& property : element.properties) {
      property.offset = leastBytes;
      leastBytes += isText ? 2 : sizeOf(property.lengthType.value_or(property.type));
      hasLists = hasLists || property.lengthType;
    }
    if (leastBytes == 0) continue;
    const std::size_t left = bytes_.size() - at_;
    if (const std::size_t most = (left + (isText ? 1 : 0)) / leastBytes; element.count > most) {
      element.place.refuse(
          fmt::format("the header claims {} of {}, but the file is cut short: its last {} hold at most {}",
                      counted(element.count, "row"), inQuotes(element.name), counted(left, "byte"), most));
    }
    if (isText || hasLists) {
      parseRows(element, std::ranges::find(wanted, element.name) != wanted.end());
    } else {
      element.rows = bytes_.substr(at_, element.count * leastBytes);
      element.stride = leastBytes;
      element.bigEndian = encoding_ == Encoding::BigEndian;
      at_ += element.rows.size();
    }
  }
  if (!trimmed(bytes_.substr(at_)).empty())
    here().warn(
        fmt::format("{} past what the header claims are not read", counted(bytes_.size() - at_, "byte")));
}

void PlyFile::parseRows(PlyElement& element, bool keeps) {
  for (PlyElement::Property& property : element.properties) {
    if (!property.lengthType)
      property.offset = std::exchange(element.stride, element.stride + sizeof(double));
  }
  const auto skipBlanks = [&](std::string_view blanks) {
    for (; encoding_ == Encoding::Text && at_ < bytes_.size() &&
           blanks.find(bytes_[at_]) != std::string_view::npos;
         ++at_)
      line_ +=
          bytes_[at_] == '\n' || (bytes_[at_] == '\r' && !bytes_.substr(at_).starts_with("\r\n")) ? 1 : 0;
  };
  for (std::size_t row = 0; row < element.count; ++row) {
    skipBlanks(kBlank);
    for (const PlyElement::Property& property : element.properties) {
      const double value = nextNumber(property.lengthType.value_or(property.type), element, row);
      skipBlanks(" \t");
      if (keeps && !property.lengthType) element.parsed.push_back(value);
      for (std::size_t i = 0; property.lengthType && static_cast<double>(i) < value; ++i, skipBlanks(" \t"))
        static_cast<void>(nextNumber(property.type, element, row));
    }
    if (encoding_ == Encoding::Text && at_ < bytes_.size() &&
        kBlank.find(bytes_[at_]) == std::string_view::npos)
      here().refuse(fmt::format("the line has more numbers than {} has properties", inQuotes(element.name)));
  }
  element.rows = {reinterpret_cast<const char*>(element.parsed.data()),
                  element.parsed.size() * sizeof(double)};
}

double PlyFile::nextNumber(PlyType type, const PlyElement& element, std::size_t row) {
  const bool isText = encoding_ == Encoding::Text;
  const std::string_view rest = bytes_.substr(at_);
  if (rest.size() < (isText ? 1 : sizeOf(type))) {
    here().refuse(fmt::format("the file is cut short: it has {} of the {} of {} that its header claims", row,
                              counted(element.count, "row"), inQuotes(element.name)));
  }
  if (!isText) {
    at_ += sizeOf(type);
    return PlyColumn{&rest.front(), 0, type, encoding_ == Encoding::BigEndian}[0];
  }
  const std::string_view word = rest.substr(0, rest.find_first_of(kBlank));
  if (word.empty())
    here().refuse(fmt::format("the line has fewer numbers than {} has properties", inQuotes(element.name)));
  double value = 0;
  if (!readReal(word.substr(word.starts_with('+') ? 1 : 0), value))
    here().refuse(
        fmt::format("{}{} is not a number", word == rest ? "the file is cut short: " : "", inQuotes(word)));
  at_ += word.size();
  return value;
}

}  // namespace relief::game
