#include <fmt/format.h>

#include <cmath>

#include "content/sheets/sheet_formats.hpp"
#include "content/world_motion.hpp"

namespace relief::game {
namespace {

// Puts rectangles side by side in rows, from the top left.
class Shelves {
 public:
  explicit Shelves(int width) : width_(width) {}

  glm::ivec2 add(glm::ivec2 size) {
    if (next_.x + size.x > width_) startRow();
    whole_ = glm::max(whole_, next_ + size);
    return std::exchange(next_, next_ + glm::ivec2(size.x, 0));
  }
  void startRow() { next_ = {0, whole_.y}; }
  [[nodiscard]] glm::ivec2 whole() const { return whole_; }

 private:
  int width_;
  glm::ivec2 next_{0}, whole_{0};
};

}  // namespace

// Every frame at 1:1, and under those each clip that has more than one, playing for ever.
World sheetWorld(const render::Assets& store,
                 const std::function<render::SpriteSheet(render::Scene&)>& read) {
  constexpr std::size_t kMostClipsShown = 1024;
  World world{
      .kind = FileKind::Sheet,
      .scene = render::Scene({.background = kTransparent, .blending = render::Blending::Gamma}, store),
      .camera = {.mode = render::ProjectionMode::TopDown}};
  const auto sheet = std::make_shared<render::SpriteSheet>(read(world.scene));
  world.summary = fmt::format("a sprite sheet with {}, {} and {}", counted(sheet->frames.size(), "frame"),
                              counted(sheet->clips.size(), "clip"), counted(sheet->slices.size(), "slice"));
  const auto sizeOf = [&](const render::Clip::Step& step) {
    return world.scene.imageSize(sheet->frames[step.frame].image);
  };
  double area = 0;
  for (const render::Clip::Step& step : sheet->all.steps) area += 1.0 * sizeOf(step).x * sizeOf(step).y;
  Shelves shelves(static_cast<int>(std::sqrt(2 * area)));
  const auto spriteFor = [&](glm::ivec2 size) {
    const glm::vec2 corner = glm::vec2(shelves.add(size)) / world.camera.pixelsPerUnit;
    // A baked frame would take its size from the model's.
    const auto units =
        sheet->artView ? std::optional(glm::vec2(size) / world.camera.pixelsPerUnit) : std::nullopt;
    return render::Sprite{
        .position = {corner.x, -corner.y, 0}, .size = units, .pivot = {0, 1}, .shape = render::Shape::Flat};
  };

  sheet->scale = {1, 1};
  for (const render::Clip::Step& step : sheet->all.steps) {
    sheet->frames[step.frame].pivot.reset();
    world.scene.addSprite(sheet->sprite(step.frame, spriteFor(sizeOf(step))));
  }
  shelves.startRow();
  if (sheet->clips.empty()) sheet->clips.push_back(sheet->all);
  for (render::Clip& clip : std::span(sheet->clips).first(std::min(sheet->clips.size(), kMostClipsShown))) {
    if (clip.steps.size() < 2) continue;
    glm::ivec2 size(0);
    for (const render::Clip::Step& step : clip.steps) size = glm::max(size, sizeOf(step));
    clip.repeats = 0;
    addActor(world, {.sheet = sheet, .sprite = spriteFor(size)}, clip);
  }
  world.wholeSize = shelves.whole();
  world.camera.center =
      glm::dvec3(shelves.whole().x, -shelves.whole().y, 0) / (2.0 * world.camera.pixelsPerUnit);
  return world;
}

}  // namespace relief::game
