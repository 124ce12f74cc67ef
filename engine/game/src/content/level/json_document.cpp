#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "content/level/comments.hpp"
#include "content/level/json_reader.hpp"

namespace relief::game {
namespace {

using Json = nlohmann::json;

// Puts a space for each comma that only closes a list, so that offsets stay as they are.
std::string withoutTrailingCommas(std::string text) {
  std::size_t comma = std::string::npos;
  char last = 0;
  for (std::size_t i = 0; i < text.size();) {
    const char letter = text[i];
    const std::size_t next = std::max(skipOpaque(text, i), i + 1);
    if (letter != '/' && static_cast<unsigned char>(letter) > ' ') {
      if ((letter == ']' || letter == '}') && comma != std::string::npos) text[comma] = ' ';
      comma = letter == ',' && last != '[' && last != '{' ? i : std::string::npos;
      last = letter;
    }
    i = next;
  }
  return text;
}

// Walks the text for what the tree cannot tell: where each value stands, and whether a key came twice.
class Walker final : public nlohmann::json_sax<Json> {
 public:
  Walker(const Source& source, const std::string& text, std::size_t deepest,
         std::map<std::string, std::size_t>* offsets)
      : source_(source), stream_(text), size_(text.size()), deepest_(deepest), offsets_(offsets) {}

  void walk() { Json::sax_parse(stream_, this, Json::input_format_t::json, true, true); }

  std::vector<std::string> keysOf(const std::string& member) {
    listed_ = member;
    walk();
    return std::move(keys_);
  }

  bool null() override { return element(); }
  bool boolean(bool /*value*/) override { return element(); }
  bool number_integer(number_integer_t /*value*/) override { return element(true); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return element(true); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return element(true); }
  bool string(string_t& /*value*/) override { return element(); }
  bool binary(binary_t& /*value*/) override { return element(); }
  bool start_object(std::size_t /*size*/) override { return open(false); }
  bool start_array(std::size_t /*size*/) override { return open(true); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    Scope& scope = scopes_.back();
    if (!scope.keys.insert(name).second) {
      source_.placeAt(offset()).refuse(fmt::format("the key {} is given twice; keep one", inQuotes(name)));
    }
    if (scopes_.size() == 2 && scope.path == listed_) keys_.push_back(name);
    note(scope.path.empty() ? name : scope.path + "." + name);
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const Json::exception& error) override {
    const Place place = source_.placeAt(std::min(position > 0 ? position - 1 : 0, size_));
    if (position > size_ && !scopes_.empty()) place.refuse("the file is cut short: it ends inside the JSON");
    // The library's message starts with its own name for the error and its own count of lines.
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
    place.refuse(fmt::format("not valid JSON: {}", cause.substr(0, 200)));
  }

 private:
  struct Scope {
    std::string path;
    bool isArray;
    std::size_t count = 0;
    std::set<std::string> keys;
  };

  std::size_t offset() {
    return static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in)) - 1;
  }

  void note(std::string path) {
    path_ = std::move(path);
    if (offsets_ != nullptr) offsets_->emplace(path_, offset());
  }

  // A long list of numbers, such as a map's cells, has places only for its start.
  bool element(bool isNumber = false) {
    constexpr std::size_t kNumbersPlaced = 256;
    if (scopes_.empty() || !scopes_.back().isArray) return true;
    const std::size_t index = scopes_.back().count++;
    if (!isNumber || index < kNumbersPlaced) note(fmt::format("{}[{}]", scopes_.back().path, index));
    return true;
  }

  bool open(bool isArray) {
    if (scopes_.size() == deepest_) {
      source_.placeAt(offset()).refuse(fmt::format("nested more than {} deep", deepest_),
                                       ErrorCode::Unsupported);
    }
    element();
    scopes_.push_back({path_, isArray});
    return true;
  }

  bool close() {
    scopes_.pop_back();
    return true;
  }

  const Source& source_;
  std::istringstream stream_;
  std::size_t size_, deepest_;
  std::map<std::string, std::size_t>* offsets_;
  std::vector<Scope> scopes_;
  std::string path_;
  std::optional<std::string> listed_;
  std::vector<std::string> keys_;
};

}  // namespace

JsonDocument::JsonDocument(const Source& source, std::size_t deepest)
    : source_(source), deepest_(deepest), text_(withoutTrailingCommas(source.text())) {
  // The parser would take a zero byte for the end of the file, and say nothing of what follows.
  if (const std::size_t zero = text_.find('\0'); zero != std::string::npos) {
    source.placeAt(zero).refuse("not valid JSON: a zero byte");
  }
  Walker(source, text_, deepest_, nullptr).walk();
  root_ = std::make_unique<Json>(Json::parse(text_, nullptr, true, true));
  canonical_ = std::make_unique<Json>();
}

JsonDocument::~JsonDocument() = default;

bool JsonDocument::has(const std::string& key) const { return root_->is_object() && root_->contains(key); }

std::vector<std::string> JsonDocument::keysOf(const std::string& member) const {
  return Walker(source_, text_, deepest_, nullptr).keysOf(member);
}

Place JsonDocument::placeOf(const std::string& path) const {
  if (offsets_.empty()) Walker(source_, text_, deepest_, &offsets_).walk();
  auto found = offsets_.find(path);
  if (found == offsets_.end()) found = offsets_.find(path.substr(0, path.rfind('[')));
  const std::size_t line = source_.lineAt(found != offsets_.end() ? found->second : 0);
  return {source_.file(), fmt::format("line {}{}{}", line, path.empty() ? "" : ", ", path)};
}

}  // namespace relief::game
