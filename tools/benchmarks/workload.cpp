#include "workload.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <random>
#include <relief/game/app.hpp>
#include <relief/render/image_file.hpp>

namespace relief::bench {
namespace {

constexpr int kSpriteSide = 32;
constexpr int kTallest = 256;
constexpr int kWidest = 128;

void addImage(Workload& workload, PixelRect whole, bool tall) {
  glm::ivec2 low = whole.origin + whole.size;
  glm::ivec2 high = whole.origin;
  for (int y = whole.origin.y; y < whole.origin.y + whole.size.y; ++y) {
    for (int x = whole.origin.x; x < whole.origin.x + whole.size.x; ++x) {
      if (workload.sheet.at(x, y).a == 0) continue;
      low = glm::min(low, {x, y});
      high = glm::max(high, {x + 1, y + 1});
    }
  }
  if (high.x <= low.x) return;
  workload.images.push_back(
      {whole, {low, high - low}, low - whole.origin - glm::ivec2(whole.size.x / 2, whole.size.y), tall});
}

// A disc with `kind` lobes, shaded so that no two images or halves look alike.
void paintCutOut(Pixels& sheet, int kind) {
  for (int y = 0; y < kSpriteSide; ++y) {
    for (int x = 0; x < kSpriteSide; ++x) {
      const double dx = x - 15.5;
      const double dy = y - 15.5;
      if (std::hypot(dx, dy) > 14 + (2 * std::cos(kind * std::atan2(dx, dy)))) continue;
      const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
      sheet.at((kind * kSpriteSide) + x, y) = {byte(40 + (kind * 28)), byte(250 - (y * 6)),
                                               byte((kind * 97) + (x * 4)), 255};
    }
  }
}

// Returns the range of the images that it added.
std::pair<int, int> addSheet(Workload& workload, const char* name, glm::ivec2 tile, int& top, bool tall) {
  const Pixels sheet = orThrow(render::readImage(game::asset("hamlet") / name));
  workload.sheet.paste(sheet, {{0, 0}, sheet.size()}, {0, top});
  const int first = static_cast<int>(workload.images.size());
  for (int y = 0; y + tile.y <= sheet.height(); y += tile.y) {
    for (int x = 0; x + tile.x <= sheet.width(); x += tile.x) addImage(workload, {{x, top + y}, tile}, tall);
  }
  top += sheet.height();
  return {first, static_cast<int>(workload.images.size())};
}

bool inView(glm::ivec2 corner, glm::ivec2 size) {
  return corner.x < kPicture.x && corner.y < kPicture.y && corner.x + size.x > 0 && corner.y + size.y > 0;
}

}  // namespace

void Workload::advance() {
  const glm::ivec2 range = kPicture + 2 * kMargin;
  for (Actor& actor : actors) actor.foot = (actor.foot + actor.velocity + kMargin + range) % range - kMargin;
  scroll += glm::ivec2(7, 5);
}

Workload movingSprites(int count, bool drawsFrame) {
  constexpr int kImages = 8;
  Workload workload{.sheet = Pixels({kImages * kSpriteSide, kSpriteSide}), .drawsFrame = drawsFrame};
  for (int kind = 0; kind < kImages; ++kind) {
    paintCutOut(workload.sheet, kind);
    addImage(workload, {{kind * kSpriteSide, 0}, {kSpriteSide, kSpriteSide}}, true);
  }
  std::mt19937 random(1);
  const auto below = [&](int end) { return static_cast<int>(random() % end); };
  for (int i = 0; i < count; ++i) {
    workload.actors.push_back(
        {{below(kPicture.x + (2 * kMargin)) - kMargin, below(kPicture.y + (2 * kMargin)) - kMargin},
         {below(7) - 3, below(7) - 3},
         below(kImages)});
  }
  return workload;
}

// A wood in the demo's own art, soft edges and all: a tree on one cell in five, and a prop on as many more.
Workload tallTileMap() {
  Workload workload{.sheet = Pixels({1024, 2048}), .mapSide = 256, .scroll = {-1500, 2000}};
  int top = 0;
  const auto ground = addSheet(workload, "ground.png", kCell, top, false);
  const auto props = addSheet(workload, "props.png", {64, 96}, top, true);
  const auto trees = addSheet(workload, "trees.png", {128, 208}, top, true);
  std::mt19937 random(1);
  const auto oneOf = [&](std::pair<int, int> range) {
    return range.first + static_cast<int>(random() % (range.second - range.first));
  };
  workload.layers.resize(2);
  for (int cell = 0; cell < workload.mapSide * workload.mapSide; ++cell) {
    workload.layers[0].push_back(oneOf(ground));
    const auto roll = random() % 5;
    workload.layers[1].push_back(roll < 2 ? oneOf(roll == 0 ? trees : props) : -1);
  }
  return workload;
}

void PeerOrder::findTiles(const Workload& workload, const std::vector<int>& layer) {
  tiles_.clear();
  const glm::ivec2 half = kCell / 2;
  const glm::ivec2 first = (workload.scroll - glm::ivec2(kWidest, kCell.y)) / half - 1;
  const glm::ivec2 last = (workload.scroll + kPicture + glm::ivec2(kWidest, kTallest)) / half + 1;
  for (int sum = first.y; sum <= last.y; ++sum) {
    for (int difference = first.x + ((first.x + sum) & 1); difference <= last.x; difference += 2) {
      const glm::ivec2 cell((sum + difference) / 2, (sum - difference) / 2);
      if (std::min(cell.x, cell.y) < 0 || std::max(cell.x, cell.y) >= workload.mapSide) continue;
      const int index = layer[(cell.y * workload.mapSide) + cell.x];
      if (index < 0) continue;
      const Image& image = workload.images[index];
      const glm::ivec2 corner = glm::ivec2(difference, sum + 2) * half + image.offset - workload.scroll;
      if (inView(corner, image.trimmed.size)) tiles_.push_back({corner, index});
    }
  }
}

void PeerOrder::sortActors(const Workload& workload) {
  keys_.clear();
  for (std::size_t i = 0; i < workload.actors.size(); ++i) {
    const Actor& actor = workload.actors[i];
    const Image& image = workload.images[actor.image];
    if (inView(actor.foot + image.offset, image.trimmed.size)) {
      keys_.push_back((static_cast<std::uint64_t>(actor.foot.y + kMargin) << 32U) | i);
    }
  }
  std::ranges::sort(keys_);
}

}  // namespace relief::bench
