// Sprite sheets, and what plays them: clips with a time for each frame, events, and sets of facings.
#pragma once

#include <array>
#include <functional>
#include <relief/render/camera.hpp>
#include <relief/render/sprite.hpp>
#include <relief/render/view.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace relief::render {

enum class PlayOrder : std::uint8_t { Forward, Reverse, PingPong, PingPongReverse };

struct Clip {
  struct Step {
    std::uint32_t frame = 0;  // of the sheet
    double seconds = 0.1;
    std::vector<std::string> events;  // raised each time that it comes on
  };

  std::string name;
  std::vector<Step> steps;
  PlayOrder order = PlayOrder::Forward;
  // How often it plays before it holds its last frame; 0 is for ever. Each way of a ping-pong counts as one.
  int repeats = 0;
};

// A named part of the frames, such as a hit box. Its pixels count from a frame's top left corner.
struct Slice {
  struct Key {
    std::uint32_t frame = 0;  // it holds from this one on
    PixelRect bounds;
    // From the corner of `bounds`: the part of a nine-slice panel that stretches, and the pivot.
    std::optional<PixelRect> center;
    std::optional<glm::ivec2> pivot;
  };

  // Null where it has no size.
  [[nodiscard]] const Key* at(std::uint32_t frame) const;

  std::string name, data;
  std::vector<Key> keys;  // by rising frame
};

struct SheetFrame {
  std::string name;
  ImageId image = ImageId::White;  // upright, and as large as before it was trimmed
  std::optional<glm::vec2> pivot;  // as Sprite::pivot
};

struct SpriteSheet {
  // Each gives the first of that name, or else null or nothing.
  [[nodiscard]] const Clip* clip(std::string_view name) const;
  [[nodiscard]] const Slice* slice(std::string_view name) const;
  [[nodiscard]] std::optional<std::uint32_t> frame(std::string_view name) const;

  // `base` with that frame's image and pivot. Unless it has a size, `scale` is applied too.
  [[nodiscard]] Sprite sprite(std::uint32_t frame, Sprite base = {}) const;

  std::vector<SheetFrame> frames;
  std::vector<Clip> clips;
  Clip all;  // every frame, in order
  std::vector<Slice> slices;
  glm::vec2 scale{1.0f};          // 0.5 for a sheet at twice the resolution; uneven for wide or tall pixels
  std::optional<Camera> artView;  // A baked sheet was drawn through this.
  bool hasDepth = false;          // Its frames have depth maps.
};

// A clip must outlive its playing, and have a step. The frame shown does not depend on how the time is cut
// up.
class AnimationPlayer {
 public:
  using OnEvent = std::function<void(std::string_view)>;

  // From its start, unless it is the one that is playing. So it can be called in every frame.
  void play(const Clip& clip);
  // Goes on from the same step and moment of another clip, as when a walker turns.
  void turnTo(const Clip& clip);
  void restart();

  // Raises the events of each step that comes on, in order. Of more than 1,000 loops at once it skips the
  // rest.
  void advance(double seconds, const OnEvent& onEvent = {});

  [[nodiscard]] const Clip* clip() const { return clip_; }
  // Returns the index of the sheet's frame. With no clip it is 0.
  [[nodiscard]] std::uint32_t frame() const { return clip_ != nullptr ? step().frame : 0; }
  [[nodiscard]] bool finished() const { return finished_; }

 private:
  [[nodiscard]] const Clip::Step& step() const;

  const Clip* clip_ = nullptr;
  std::uint64_t passed_ = 0;  // steps
  double into_ = 0;           // seconds of the one shown
  bool begun_ = false, finished_ = false;
};

// The clips of one action, drawn facing several ways.
class FacingSet {
 public:
  struct Choice {
    const Clip* clip = nullptr;
    bool mirrored = false;  // draw it with a negative Sprite::scale.x
  };

  // Those named for the action and a direction, such as walk_ne, "Walk Left", walk-down-right or
  // walk_22.5deg. The sheet must outlive the set.
  [[nodiscard]] static FacingSet find(const SpriteSheet& sheet, std::string_view action);

  // In eighths of a turn, anticlockwise from screen right. Its mirror image stands in where that way has no
  // clip.
  void add(int eighths, const Clip& clip);
  // Does the same for any angle, with no mirror image.
  void addAt(float degrees, const Clip& clip);
  [[nodiscard]] bool empty() const;

  // The nearest to how a heading on the ground looks through the view. Between two it is the more sideways.
  [[nodiscard]] Choice choose(glm::vec2 heading, const View& view) const;

 private:
  std::array<Choice, 8> choices_{};
  std::vector<std::pair<float, const Clip*>> others_;  // Each has its angle in radians.
};

}  // namespace relief::render
