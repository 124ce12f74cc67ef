// The JSON of TexturePacker, and that of Aseprite, which adds times, tags and slices to it.
#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <relief/core/file.hpp>
#include <relief/game/art_file.hpp>
#include <set>

#include "content/level/level_values.hpp"
#include "content/sheets/frame_numbers.hpp"
#include "content/sheets/packed_frame.hpp"
#include "content/yaw_strip.hpp"

namespace relief::game {
namespace {

namespace fs = std::filesystem;

constexpr NumberRange kSheetPlaces{-render::kMaxImageSide, render::kMaxImageSide};
constexpr NumberRange kSheetSides{0, render::kMaxImageSide};
constexpr NumberRange kFrameNumbers{0, 1e9};
// The third and fourth are depth maps.
constexpr std::array<const char*, 7> kMapKeys{"normalMap",    "emissiveMap",  "depthMap",    "backDepthMap",
                                              "occlusionMap", "roughnessMap", "metalnessMap"};
constexpr std::size_t kMostPages = 1024, kMostFrameTriangles = 4096;
// In the order of render::PlayOrder.
constexpr std::array<std::string_view, 4> kDirections{"forward", "reverse", "pingpong", "pingpong_reverse"};

glm::dvec2 pairIn(JsonObject& object, const char* first, const char* second, NumberRange range) {
  const auto needed = [&](const char* key) {
    const std::optional<double> number = object.number(key, range);
    if (!number) object.placeOf().refuse(fmt::format("{} is missing", inQuotes(key)));
    return *number;
  };
  return {needed(first), needed(second)};
}

// A sheet that was scaled has fractions. Each pixel that a rectangle reaches into is part of it.
constexpr double kSheetRounding = 1e-3;
glm::ivec2 placeIn(JsonObject& object) {
  return glm::floor(pairIn(object, "x", "y", kSheetPlaces) + kSheetRounding);
}
glm::ivec2 sizeIn(JsonObject& object) {
  return glm::ceil(pairIn(object, "w", "h", kSheetSides) - kSheetRounding);
}
PixelRect rectIn(JsonObject& object) {
  const glm::ivec2 origin = placeIn(object);
  const glm::dvec2 end = pairIn(object, "x", "y", kSheetPlaces) + pairIn(object, "w", "h", kSheetSides);
  return {origin, glm::max(glm::ivec2(glm::ceil(end - kSheetRounding)) - origin, 0)};
}

std::optional<PixelRect> rectAt(JsonObject& owner, const std::string& key) {
  std::optional<PixelRect> rect;
  owner.object(key, [&](JsonObject& value) { rect = rectIn(value); });
  return rect;
}

// The centre of a nine-slice, as TexturePacker gives it to Phaser or to PixiJS.
std::optional<PixelRect> centerOf(JsonObject& frame, glm::ivec2 size) {
  std::optional<PixelRect> center = rectAt(frame, "scale9Borders");
  frame.object("borders", [&](JsonObject& borders) {
    const glm::ivec2 before = glm::round(pairIn(borders, "left", "top", kSheetSides));
    const glm::ivec2 after = glm::round(pairIn(borders, "right", "bottom", kSheetSides));
    if (before.x + after.x > size.x || before.y + after.y > size.y)
      borders.fault("", fmt::format("they do not fit a frame of {}x{}", size.x, size.y));
    center = {before, size - before - after};
  });
  return center;
}

// Those of TexturePacker's polygon mode, in which the rectangles of frames overlap.
std::vector<std::array<glm::dvec2, 3>> trianglesOf(JsonObject& frame) {
  const std::vector<double> points = frame.rows("verticesUV", 2, kSheetPlaces);
  if (points.empty()) return {};
  const std::vector<double> corners =
      frame.rows("triangles", 3, {0, (static_cast<double>(points.size()) / 2) - 1});
  if (corners.size() > 3 * kMostFrameTriangles)
    frame.fault("triangles", fmt::format("a frame has at most {} triangles", kMostFrameTriangles),
                ErrorCode::Unsupported);
  std::vector<std::array<glm::dvec2, 3>> triangles(corners.size() / 3);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const auto vertex = static_cast<std::size_t>(corners[i]);
    triangles[i / 3].at(i % 3) = {points[2 * vertex], points[(2 * vertex) + 1]};
  }
  return triangles;
}

// Both tools put some numbers in quotes.
std::optional<double> numberOrText(JsonObject& owner, const std::string& key, NumberRange range) {
  if (!owner.isText(key)) return owner.number(key, range);
  const std::string text = owner.text(key).value_or("");
  const std::optional<double> number = parseNumber(text);
  if (!number || *number < range.least || *number > range.most)
    owner.fault(key, fmt::format("expected a number from {} to {}, found {}", range.least, range.most,
                                 inQuotes(text)));
  return number;
}

struct Page {
  const JsonDocument* json;
  std::string path;
  fs::path image;
  std::array<fs::path, kMapKeys.size()> maps;
  render::ImageMaps about;  // It has no pictures yet.
  int directions = 1;       // The frames of each follow those of the last.
  std::optional<glm::ivec2> size;
  std::vector<PackedFrame> frames;
};

// Old versions of Aseprite name the image by its whole path on the artist's machine.
fs::path imageNamed(const Source& source, const std::string& name) {
  std::error_code ignored;
  const fs::path beside = source.resolve(name.substr(name.find_last_of("/\\") + 1));
  const bool isAbsolute = name.starts_with('/') || name.find(':') == 1;
  return isAbsolute && fs::exists(beside, ignored) ? beside : source.resolve(name);
}

class SheetReader {
 public:
  explicit SheetReader(int yaws) : yaws_(yaws) {}

  render::SpriteSheet read(const Source& source, JsonDocument& json, render::Scene& scene) {
    std::error_code ignored;
    known_.insert(fs::weakly_canonical(source.file(), ignored));
    readFileOfPack(source, json);
    // Each file of a pack names all the others.
    for (; !waiting_.empty(); waiting_.pop_front()) {
      const auto& [file, place] = waiting_.front();
      if (!known_.insert(fs::weakly_canonical(file, ignored)).second) continue;
      if (known_.size() > kMostPages)
        place.refuse(fmt::format("a sheet has at most {} pages", kMostPages), ErrorCode::Unsupported);
      const Source& other = sources_.emplace_back(file, place.take(readFile(file)));
      readFileOfPack(other, documents_.emplace_back(other));
    }
    if (sheet_.frames.empty()) json.placeOf("frames").refuse("the sheet has no frames");
    addTags(std::move(tags_), sheet_);
    addAnimations();
    LoadSteps steps(pages_.size());
    for (const Page& page : pages_) {
      steps.next();
      addImages(page, scene);
    }
    return std::move(sheet_);
  }

 private:
  struct Animation {
    std::string name;
    std::vector<std::string> frames;
    Place place;
  };

  void readFileOfPack(const Source& source, JsonDocument& json) {
    json.allowOtherKeys();
    if (!isSheet(json)) source.placeAt(0).refuse(R"(not a sprite sheet: it has no "frames")");
    const std::size_t first = sheet_.frames.size();
    JsonObject::readRoot(json, [&](JsonObject& root) {
      root.eachElement("textures", [&](JsonObject& texture) {
        readFrames(texture, json);
        readPage(texture, source);
      });
      if (json.has("frames")) {
        readFrames(root, json);
        pages_.back().image = source.resolve(source.file().stem().string() + ".png");
      }
      root.object("meta", [&](JsonObject& meta) {
        if (json.has("frames")) readPage(meta, source);
        readAsepriteParts(meta, static_cast<int>(first));
        for (const std::string& name : meta.texts("related_multi_packs"))
          waiting_.emplace_back(source.resolve(name), meta.placeOf("related_multi_packs"));
      });
      root.object("animations", [&](JsonObject& lists) {
        for (const std::string& name : json.keysOf("animations"))
          animations_.push_back({name, lists.texts(name), lists.placeOf(name)});
      });
    });
  }

  void readPage(JsonObject& about, const Source& source) {
    Page& page = pages_.back();
    page.path = about.pathOf("image");
    if (const std::string name = about.text("image").value_or(""); !name.empty())
      page.image = imageNamed(source, name);
    if (page.image.empty()) about.fault("", "the page names no image");
    for (std::size_t i = 0; i < kMapKeys.size(); ++i) {
      if (const auto name = about.text(kMapKeys.at(i))) page.maps.at(i) = imageNamed(source, *name);
    }
    if (!page.maps[2].empty()) readBakedParts(about, page);
    about.object("size", [&](JsonObject& size) { page.size = sizeIn(size); });
    sheet_.scale = glm::vec2(static_cast<float>(1 / numberOrText(about, "scale", {1e-3, 1e3}).value_or(1)));
  }

  // Other tools may use these keys otherwise, so they count only beside a depth map.
  void readBakedParts(JsonObject& about, Page& page) {
    if (about.integer("relief", {1, 1e9}).value_or(1) > 1)
      about.fault("relief", "the sheet was baked by a later version of Relief", ErrorCode::Unsupported);
    sheet_.hasDepth = true;
    page.about.depthRange = vectorOr<2>(about, "depthRange", {-1e12, 1e12}, {-1, 1});
    page.about.pixelsPerUnit = about.number("pixelsPerUnit", {1e-9, 1e9});
    page.directions = about.integer("directions", {1, 360}).value_or(1);
    if (const auto mode = about.choice("view", std::span(kViewModes).first(3)))
      sheet_.artView = {.mode = static_cast<render::ProjectionMode>(*mode)};
  }

  // Tags count frames by their places in the file, even where each has a name for its key.
  void readFrames(JsonObject& owner, const JsonDocument& json) {
    pages_.push_back({&json});
    if (!owner.isObject("frames") || !owner.pathOf("").empty()) {
      owner.eachElement("frames",
                        [&](JsonObject& frame) { readFrame(frame, frame.text("filename").value_or("")); });
      return;
    }
    owner.object("frames", [&](JsonObject& frames) {
      for (const std::string& name : json.keysOf("frames"))
        frames.neededObject(name, [&](JsonObject& frame) { readFrame(frame, name); });
    });
  }

  void readFrame(JsonObject& entry, const std::string& name) {
    if (sheet_.frames.size() == kMaxSheetFrames)
      entry.fault("", fmt::format("a sheet has at most {} frames", kMaxSheetFrames), ErrorCode::Unsupported);
    PackedFrame frame{
        .path = entry.pathOf("frame"), .rotated = flag(entry, "rotated"), .triangles = trianglesOf(entry)};
    entry.neededObject("frame", [&](JsonObject& rect) { frame.rect = rectIn(rect); });
    const PixelRect kept = rectAt(entry, "spriteSourceSize").value_or(PixelRect{{0, 0}, frame.rect.size});
    // Aseprite's inner padding widens the frame on every side.
    const glm::ivec2 padding = frame.rect.size - kept.size;
    frame.offset = kept.origin - (padding.x == padding.y && padding.x > 0 ? padding.x / 2 : 0);
    frame.wholeSize = kept.origin + kept.size;
    entry.object("sourceSize", [&](JsonObject& size) { frame.wholeSize = sizeIn(size); });
    // A frame that was cropped is whole, and only says where it once lay.
    if (kept.size == frame.wholeSize) frame.offset -= kept.origin;
    frame.wholeSize = glm::clamp(frame.wholeSize, 1, render::kMaxImageSide);
    pixels_ += std::int64_t{frame.wholeSize.x} * frame.wholeSize.y;
    if (pixels_ > render::kMaxImagePixels) expectSheetPixels(pixels_, entry.placeOf());

    const auto index = static_cast<std::uint32_t>(sheet_.frames.size());
    render::SheetFrame& told = sheet_.frames.emplace_back(render::SheetFrame{name});
    for (const char* key : {"pivot", "anchor"}) {
      entry.object(key, [&](JsonObject& point) {
        told.pivot = {numberOr(point, "x", {-1000, 1000}, 0), 1 - numberOr(point, "y", {-1000, 1000}, 0)};
      });
    }
    if (const auto center = centerOf(entry, frame.wholeSize))
      sheet_.slices.push_back({name, "", {{index, {{0, 0}, frame.wholeSize}, center}, {index + 1}}});
    sheet_.all.steps.push_back({index, entry.number("duration", {0, 1e9}).value_or(100) / 1000});
    pages_.back().frames.push_back(std::move(frame));
  }

  static std::vector<SheetTag> readTags(JsonObject& meta) {
    std::vector<SheetTag> tags;
    meta.eachElement("frameTags", [&](JsonObject& tag) {
      tags.push_back({{.name = tag.text("name").value_or(""),
                       .order = choose<render::PlayOrder>(tag, "direction", kDirections),
                       .repeats = static_cast<int>(numberOrText(tag, "repeat", kFrameNumbers).value_or(0))},
                      tag.neededInteger("from", kFrameNumbers),
                      tag.neededInteger("to", kFrameNumbers),
                      tag.placeOf()});
    });
    return tags;
  }

  void readAsepriteParts(JsonObject& meta, int first) {
    std::vector<SheetTag> tags = readTags(meta);
    const FrameNumbers numbers(std::span(sheet_.frames).subspan(first), tags, meta.placeOf("frameTags"));
    for (SheetTag& tag : tags) {
      const auto [from, end] = numbers.rangeOf(tag);
      if (from == end && tag.from <= tag.to) {
        tag.place.warn(
            fmt::format("the tag {} is left out: none of its frames was exported", inQuotes(tag.clip.name)));
      } else {
        tags_.push_back({std::move(tag.clip), first + from, first + end - 1, tag.place});
      }
    }
    meta.eachElement("slices", [&](JsonObject& entry) {
      render::Slice slice{entry.text("name").value_or(""), entry.text("data").value_or("")};
      entry.eachElement("keys", [&](JsonObject& key) {
        render::Slice::Key& made = slice.keys.emplace_back();
        made.frame = first + numbers.firstFrom(key.neededInteger("frame", kFrameNumbers));
        made.bounds = rectAt(key, "bounds").value_or(PixelRect{});
        made.center = rectAt(key, "center");
        key.object("pivot", [&](JsonObject& pivot) { made.pivot = placeIn(pivot); });
      });
      std::ranges::stable_sort(slice.keys, {}, &render::Slice::Key::frame);
      sheet_.slices.push_back(std::move(slice));
    });
    meta.eachElement("layers", [&](JsonObject& layer) {
      layer.eachElement("cels", [&](JsonObject& cel) {
        const int number = cel.neededInteger("frame", kFrameNumbers);
        const int frame = first + numbers.firstFrom(number);
        const std::string event = cel.text("data").value_or("");
        if (!event.empty() && numbers.isExported(number) && frame < std::ssize(sheet_.frames))
          sheet_.all.steps[frame].events.push_back(event);
      });
    });
  }

  // Each file of a pack may list the same ones.
  void addAnimations() {
    std::map<std::string_view, std::size_t> frames;
    for (std::size_t i = 0; i < sheet_.frames.size(); ++i) frames.emplace(sheet_.frames[i].name, i);
    std::set<std::string_view> names;
    for (const Animation& animation : animations_) {
      if (animation.frames.empty() || !names.insert(animation.name).second) continue;
      render::Clip& clip = sheet_.clips.emplace_back(render::Clip{animation.name});
      for (const std::string& name : animation.frames) {
        if (!frames.contains(name))
          animation.place.refuse(fmt::format("no frame is named {}", inQuotes(name)));
        const render::Clip::Step& step = sheet_.all.steps[frames.at(name)];
        clip.steps.push_back({step.frame, step.seconds});
      }
    }
  }

  void addImages(const Page& page, render::Scene& scene) {
    const Place place = page.json->placeOf(page.path);
    const Pixels color = place.take(readArtFile(page.image));
    std::array<Pixels, kMapKeys.size()> maps;
    for (std::size_t i = 0; i < maps.size(); ++i) {
      const fs::path& file = page.maps.at(i);
      if (file.empty()) continue;
      maps.at(i) = place.take(i == 2 || i == 3 ? render::readDepthMap(file) : readArtFile(file));
      if (maps.at(i).size() != color.size())
        place.refuse(otherSize(file.filename().string(), maps.at(i), color));
    }
    const auto& [normal, emissive, depth, backDepth, occlusion, roughness, metalness] = maps;
    const bool hasPbrMap = occlusion.width() + roughness.width() + metalness.width() > 0;
    const Pixels pbrMap =
        hasPbrMap ? packedPbrMap(mapOrNull(occlusion), mapOrNull(roughness), mapOrNull(metalness)) : Pixels();
    if (yaws_ > 1) expectYaws(page, place);
    for (const PackedFrame& frame : page.frames) {
      const auto& [origin, size] = frame.rect;
      if (color.contains(frame.rectOnPage())) continue;
      page.json->placeOf(frame.path)
          .refuse(fmt::format("{}x{} pixels at ({}, {}) do not lie inside {}, which is {}x{}", size.x, size.y,
                              origin.x, origin.y, page.image.filename().string(), color.width(),
                              color.height()));
    }
    if (page.size.value_or(color.size()) != color.size()) {
      place.warn(fmt::format("the sheet was made for an image of {}x{}, but {} is {}x{}", page.size->x,
                             page.size->y, page.image.filename().string(), color.width(), color.height()));
    }
    LoadSteps steps(page.frames.size());
    const std::size_t count = page.frames.size();
    for (std::size_t index = 0; index < count; ++index) {
      steps.next();
      // A camera that goes one way round sees what it would if the thing had turned the other way.
      const auto cut = [&](const Pixels& whole) {
        return whole.width() == 0 ? Pixels() : yawStrip(yaws_, [&](int yaw) {
          return page.frames[(index + count - (count * yaw / yaws_)) % count].unpackedFrom(whole);
        });
      };
      const std::array own{cut(color), cut(normal), cut(emissive), cut(depth), cut(backDepth), cut(pbrMap)};
      sheet_.frames[added_++].image = place.take(scene.assets().shareImage(
          own[0], {{0, 0}, own[0].size()},
          {mapOrNull(own[1]), mapOrNull(own[2]), mapOrNull(own[3]), page.about.depthRange, mapOrNull(own[4]),
           page.about.pixelsPerUnit, yaws_, GivenPbr{}.pbr(hasPbrMap, metalness.width() > 0),
           mapOrNull(own[5])}));
    }
  }

  void expectYaws(const Page& page, const Place& place) const {
    const auto hasOtherSize = [&](const PackedFrame& frame) {
      return frame.wholeSize != page.frames.front().wholeSize;
    };
    if (page.directions % yaws_ != 0 || page.frames.size() % page.directions != 0 ||
        std::ranges::any_of(page.frames, hasOtherSize)) {
      place.refuse(fmt::format(
          "{0} yaws need a sheet that was baked in a multiple of {0} directions, and this has {1}", yaws_,
          page.directions));
    }
    expectSheetPixels(pixels_ * yaws_, place);
  }

  int yaws_;
  render::SpriteSheet sheet_;
  std::vector<Page> pages_;
  std::vector<SheetTag> tags_;
  std::vector<Animation> animations_;
  std::int64_t pixels_ = 0;
  std::size_t added_ = 0;

  std::set<fs::path> known_;
  std::deque<std::pair<fs::path, Place>> waiting_;
  std::deque<Source> sources_;
  std::deque<JsonDocument> documents_;
};

}  // namespace

bool isSheet(const JsonDocument& json) {
  return !json.has("asset") && (json.has("frames") || json.has("textures"));
}

render::SpriteSheet readSheetJson(const Source& source, JsonDocument& json, render::Scene& scene, int yaws) {
  return SheetReader(yaws).read(source, json, scene);
}

}  // namespace relief::game
