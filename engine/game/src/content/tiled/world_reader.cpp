#include "content/tiled/world_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <relief/core/detail/watched_reads.hpp>
#include <relief/core/file.hpp>
#include <set>

#include "content/io/name_pattern.hpp"

namespace relief::game {
namespace {

// Tiled says so at the start of a map's file, in XML and in JSON.
bool startsAsInfinite(const std::filesystem::path& file) {
  std::string start(1024, ' ');
  if (std::error_code code; std::filesystem::is_regular_file(file, code))
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  std::erase(start, ' ');
  return start.find(R"(infinite="1")") != std::string::npos ||
         start.find(R"("infinite":true)") != std::string::npos;
}

class WorldReader {
 public:
  explicit WorldReader(const Source& source) : source_(source) {}

  MapSet read(JsonDocument& json) {
    constexpr std::size_t kMostPatterns = 256;
    json.allowOtherKeys();
    JsonObject::readRoot(json, [&](JsonObject& root) {
      if (root.lengthOf("maps") > kMaxMapsInSet) refuseCount(root.placeOf("maps"));
      if (root.lengthOf("patterns") > kMostPatterns) {
        root.fault("patterns", fmt::format("a world has at most {} patterns", kMostPatterns),
                   ErrorCode::Unsupported);
      }
      root.eachElement("maps", [this](JsonObject& entry) { readListed(entry); });
      root.eachElement("patterns", [this](JsonObject& entry) { readPattern(entry); });
    });
    const Place place{source_.file(), ""};
    if (entries_.empty()) place.refuse("the world lists no map, and has no pattern that matches a file");
    // A name is resolved only when its map is read, since a wrong one costs a search of the folder.
    auto readMap = [world = Source(source_.file(), ""), names = std::move(references_)](
                       std::size_t entry, SharedImages& images) {
      const std::filesystem::path file = world.resolve(names[entry]);
      return readTiledMap(Source(file, valueOf(readFile(file))), {}, &images);
    };
    return {FileKind::TiledWorld, "a Tiled world", place, std::move(entries_), std::move(readMap)};
  }

 private:
  static constexpr NumberRange kAnyPixels{-kLargestNumber, kLargestNumber};

  [[noreturn]] static void refuseCount(const Place& place) {
    place.refuse(fmt::format("a world has at most {} maps", kMaxMapsInSet), ErrorCode::Unsupported);
  }

  static glm::dvec2 readPair(JsonObject& entry, const char* x, const char* y, NumberRange range,
                             glm::ivec2 fallback) {
    return {entry.integer(x, range).value_or(fallback.x), entry.integer(y, range).value_or(fallback.y)};
  }

  // A map that is both listed and matched at one place would have its objects twice.
  void add(const std::string& reference, const Place& place, glm::dvec2 corner, glm::dvec2 size) {
    if (!known_.emplace(reference, corner.x, corner.y).second) return;
    if (entries_.size() == kMaxMapsInSet) refuseCount(place);
    // The cells of an infinite map can start anywhere, which its entry has no way to say.
    if (startsAsInfinite(source_.file().parent_path() / reference)) size = {0, 0};
    entries_.push_back({reference.substr(reference.find_last_of("/\\") + 1), place, corner, size});
    references_.push_back(reference);
  }

  void readListed(JsonObject& entry) {
    const std::string name = entry.text("fileName").value_or("");
    if (name.empty()) entry.fault("", R"(a map needs a "fileName")");
    const glm::dvec2 corner = readPair(entry, "x", "y", kAnyPixels, {0, 0});
    add(name, entry.placeOf(), corner, readPair(entry, "width", "height", {0, kLargestNumber}, {0, 0}));
  }

  // Tiled goes through them by name, whatever their letter case, and passes over hidden ones.
  const std::vector<std::string>& filesBeside(const Place& place) {
    if (files_) return *files_;
    namespace fs = std::filesystem;
    const fs::path folder = source_.file().has_parent_path() ? source_.file().parent_path() : ".";
    relief::detail::noteRead(folder);
    std::vector<std::pair<std::string, std::string>> found;
    std::error_code code;
    for (fs::directory_iterator entry(folder, code); !code && entry != fs::directory_iterator();
         entry.increment(code)) {
      const std::string name = entry->path().filename().string();
      std::error_code ignored;
      if (!name.starts_with('.') && !entry->is_directory(ignored)) found.emplace_back(lowerCase(name), name);
    }
    if (code) place.refuse("the world's folder cannot be listed: " + code.message(), ErrorCode::Io);
    std::ranges::sort(found);
    std::vector<std::string>& files = files_.emplace();
    for (auto& [folded, name] : found) files.push_back(std::move(name));
    return files;
  }

  // As in Tiled, a group that has captured nothing counts as 0.
  static std::optional<double> wholeNumberOf(std::string_view text) {
    if (text.empty()) return 0;
    return text.find_first_not_of("+-0123456789") == std::string_view::npos ? parseNumber(text)
                                                                            : std::nullopt;
  }

  void readPattern(JsonObject& entry) {
    const Place place = entry.placeOf("regexp");
    const std::optional<std::string> text = entry.text("regexp");
    if (!text) entry.fault("", R"(a pattern needs a "regexp")");
    const NamePattern pattern(text.value_or(""), place);
    if (pattern.groups() != 2)
      place.refuse(
          fmt::format("it has {}, and needs two: for x and for y", counted(pattern.groups(), "group")));
    const glm::dvec2 step = readPair(entry, "multiplierX", "multiplierY", kAnyPixels, {1, 1});
    if (step.x == 0 || step.y == 0)
      entry.fault(step.x == 0 ? "multiplierX" : "multiplierY", "a multiplier cannot be 0");
    const glm::dvec2 offset = readPair(entry, "offsetX", "offsetY", kAnyPixels, {0, 0});
    glm::dvec2 size = readPair(entry, "mapWidth", "mapHeight", {1, kLargestNumber}, glm::abs(step));
    // Names that give pixels say nothing of sizes.
    if (size.x == 1 || size.y == 1) size = {0, 0};

    bool hasMatched = false;
    LoadSteps steps(filesBeside(place).size());
    for (const std::string& name : filesBeside(place)) {
      steps.nextOfMany();
      const auto groups = pattern.search(name, stepsLeft_);
      if (!groups) continue;
      hasMatched = true;
      const std::optional<double> x = wholeNumberOf((*groups)[0]);
      const std::optional<double> y = wholeNumberOf((*groups)[1]);
      const glm::dvec2 corner = (glm::dvec2(x.value_or(0), y.value_or(0)) * step) + offset;
      if (x && y && std::max(std::abs(corner.x), std::abs(corner.y)) <= kLargestNumber) {
        add(name, place, corner, size);
      } else {
        place.warn(
            fmt::format("{} and {} are not whole numbers that lead to a place within {} pixels, so {} is "
                        "left out",
                        inQuotes((*groups)[0]), inQuotes((*groups)[1]), kLargestNumber, name));
      }
    }
    if (!hasMatched) place.warn("it matches no file in the world's folder");
  }

  const Source& source_;
  std::vector<MapSet::Entry> entries_;
  std::vector<std::string> references_;
  std::set<std::tuple<std::string, double, double>> known_;
  std::optional<std::vector<std::string>> files_;
  std::int64_t stepsLeft_ = std::int64_t{1} << 29;  // All the patterns share these.
};

}  // namespace

// Old worlds have no "type", and a level has "maps" too. Most JSON is not a world, and is not parsed here.
std::unique_ptr<JsonDocument> parseTiledWorld(const Source& source) {
  const std::string& text = source.text();
  const auto mentions = [&](const char* key) { return text.find(key) != std::string::npos; };
  const bool isNamedSo = lowerCase(source.file().extension().string()) == ".world";
  const bool hasItsKeys =
      mentions(R"("fileName")") || mentions(R"("regexp")") || mentions(R"("onlyShowAdjacentMaps")");
  if (trimmed(text).find_first_of("{/") != 0 || (!isNamedSo && (!hasItsKeys || mentions(R"("tilewidth")"))))
    return nullptr;
  auto json = std::make_unique<JsonDocument>(source, kDeepestTiledJson);
  if (json->has("relief") || json->has("tilewidth")) return nullptr;
  const bool isWorld =
      json->has("maps") || json->has("patterns") || (json->has("type") && json->root().at("type") == "world");
  return isWorld ? std::move(json) : nullptr;
}

MapSet readTiledWorld(const Source& source, JsonDocument& json) { return WorldReader(source).read(json); }

}  // namespace relief::game
