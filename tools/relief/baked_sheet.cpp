#include "baked_sheet.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <nlohmann/json.hpp>
#include <numeric>
#include <relief/core/file.hpp>
#include <relief/render/image_file.hpp>

namespace relief::cli {
namespace {

using Json = nlohmann::ordered_json;

// These follow the order of BakedFrame::images.
constexpr std::array kImageEndings{"-color.png", "-normal.png", "-depth.png", "-back-depth.png",
                                   "-emissive.png"};
constexpr std::array kImageKeys{"image", "normalMap", "depthMap", "backDepthMap", "emissiveMap"};

glm::ivec2 sizeOf(const BakedFrame& frame) { return frame.images[BakedFrame::kColor].size(); }

// Puts the frames on shelves, the tallest first and a pixel apart, and returns the size of the page.
glm::ivec2 pack(const std::vector<BakedFrame>& frames, std::vector<glm::ivec2>& places) {
  double area = 0;
  for (const BakedFrame& frame : frames) area += (sizeOf(frame).x + 1.0) * (sizeOf(frame).y + 1.0);
  const auto width = static_cast<int>(std::sqrt(1.2 * area));
  std::vector<std::size_t> order(frames.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return -sizeOf(frames[i]).y; });
  places.resize(frames.size());
  glm::ivec2 next(0);
  glm::ivec2 page(0);
  for (const std::size_t i : order) {
    if (next.x > 0 && next.x + sizeOf(frames[i]).x > width) next = {0, page.y + 1};
    places[i] = next;
    page = glm::max(page, next + sizeOf(frames[i]));
    next.x += sizeOf(frames[i]).x + 1;
  }
  return page;
}

Json rectJson(glm::ivec2 origin, glm::ivec2 size) {
  return {{"x", origin.x}, {"y", origin.y}, {"w", size.x}, {"h", size.y}};
}
Json sizeJson(glm::ivec2 size) { return {{"w", size.x}, {"h", size.y}}; }

Json describe(const BakedSheet& sheet, std::span<const glm::ivec2> places, glm::ivec2 page) {
  Json json;
  const glm::dvec2 pivot = glm::dvec2(sheet.pivot) / glm::dvec2(sheet.frameSize);
  for (std::size_t i = 0; const BakedFrame& frame : sheet.frames) {
    json["frames"].push_back({{"filename", frame.name},
                              {"frame", rectJson(places[i++], sizeOf(frame))},
                              {"rotated", false},
                              {"trimmed", sizeOf(frame) != sheet.frameSize},
                              {"spriteSourceSize", rectJson(frame.offset, sizeOf(frame))},
                              {"sourceSize", sizeJson(sheet.frameSize)},
                              {"pivot", {{"x", pivot.x}, {"y", pivot.y}}},
                              {"duration", 1000 * sheet.frameSeconds}});
  }
  json["meta"] = {{"app", "relief bake"},
                  {"relief", 1},
                  {"format", "RGBA8888"},
                  {"size", sizeJson(page)},
                  {"scale", "1"},
                  {"view", sheet.view},
                  {"directions", sheet.directions},
                  {"pixelsPerUnit", sheet.pixelsPerUnit},
                  {"depthRange", {sheet.depthRange.x, sheet.depthRange.y}}};
  for (const BakedSheet::Tag& tag : sheet.tags)
    json["meta"]["frameTags"].push_back(
        {{"name", tag.name}, {"from", tag.from}, {"to", tag.to}, {"direction", "forward"}});
  return json;
}

}  // namespace

void BakedFrame::trim() {
  const Pixels& color = images[kColor];
  glm::ivec2 low = color.size();
  glm::ivec2 high(0);
  for (int y = 0; y < color.height(); ++y) {
    for (int x = 0; x < color.width(); ++x) {
      if (color.at(x, y).a == 0) continue;
      low = glm::min(low, {x, y});
      high = glm::max(high, {x + 1, y + 1});
    }
  }
  offset = high.x > 0 ? low : glm::ivec2(0);
  for (Pixels& image : images) {
    if (image.width() == 0) continue;
    Pixels kept(glm::max(high - offset, 1));
    kept.paste(image, {offset, kept.size()}, {0, 0});
    image = std::move(kept);
  }
}

std::filesystem::path BakedSheet::fileOf(const std::filesystem::path& sheet, std::size_t image) {
  return sheet.parent_path() / (sheet.stem().string() + kImageEndings.at(image));
}

Result<void> BakedSheet::write(const std::filesystem::path& file) const {
  std::vector<glm::ivec2> places;
  const glm::ivec2 size = pack(frames, places);
  if (std::max(size.x, size.y) > render::kMaxImageSide ||
      std::int64_t{size.x} * size.y > render::kMaxImagePixels)
    return fail(ErrorCode::Unsupported, file, "", "its frames do not fit one image; lower --pixels-per-unit");
  Json json = describe(*this, places, size);
  std::array<std::string, BakedFrame::kImages> bytes;
  std::vector<FileContent> files;
  for (std::size_t image = 0; image < BakedFrame::kImages; ++image) {
    if (std::ranges::none_of(frames,
                             [&](const BakedFrame& frame) { return frame.images.at(image).width() > 0; }))
      continue;
    Pixels page(size);
    for (std::size_t i = 0; const BakedFrame& frame : frames)
      page.paste(frame.images.at(image), {{0, 0}, frame.images.at(image).size()}, places[i++]);
    const bool isDepth = image == BakedFrame::kDepth || image == BakedFrame::kBackDepth;
    Result<std::string> encoded = isDepth ? render::encodeDepthMap(page) : render::encodePng(page);
    if (!encoded) return fail(encoded.error());
    bytes.at(image) = std::move(*encoded);
    files.push_back({fileOf(file, image), bytes.at(image)});
    json["meta"][kImageKeys.at(image)] = files.back().file.filename().string();
  }
  const std::string text = json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
  files.push_back({file, text});
  return writeFiles(files);
}

}  // namespace relief::cli
