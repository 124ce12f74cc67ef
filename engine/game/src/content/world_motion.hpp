// What moves in a world by itself: animations, and layers with parallax.
#pragma once

#include <algorithm>
#include <cmath>
#include <relief/core/detail/repair.hpp>
#include <relief/game/world.hpp>
#include <relief/render/animation.hpp>

namespace relief::game {

// It loops, unless it has a frame of no length. As in Tiled, it stops at that.
template <class Value>
class FlipBook {
 public:
  void add(const Value& value, double seconds) {
    if (!ends_.empty() && std::isinf(ends_.back())) return;
    values_.push_back(value);
    ends_.push_back((seconds > 0 ? seconds : HUGE_VAL) + (ends_.empty() ? 0 : ends_.back()));
  }
  [[nodiscard]] bool moves() const { return values_.size() > 1; }
  [[nodiscard]] const Value& shown() const { return values_[shown_]; }
  [[nodiscard]] std::span<Value> values() { return values_; }

  // Returns whether that is another frame.
  bool turnTo(double seconds) {
    constexpr double kRounding = 1e-7;
    if (!moves()) return false;
    const std::size_t frame =
        std::ranges::upper_bound(ends_, std::fmod(seconds + kRounding, ends_.back())) - ends_.begin();
    return std::exchange(shown_, frame) != frame;
  }

 private:
  std::vector<Value> values_;
  std::vector<double> ends_;
  std::size_t shown_ = 0;
};

// How a layer moves with the view's centre. Places are in pixels of its map's picture.
struct Drift {
  glm::dmat2x3 worldFromPixels;
  glm::dvec3 origin;       // where the view's centre leaves it in its own place
  glm::dvec2 follows;      // the share of the view's moves
  glm::dvec2 middle{0.0};  // from the origin
  glm::dvec2 period{0.0};  // along each axis that it repeats on, by which it jumps to stay in view

  [[nodiscard]] bool moves() const { return follows != glm::dvec2(0) || period != glm::dvec2(0); }
  [[nodiscard]] glm::dvec3 shiftFor(glm::dvec3 center) const;
};

struct WorldMotion {
  struct Type {
    render::TileTypeId id;
    FlipBook<render::TileType> frames;
  };
  struct Layer {
    render::TileLayerId id;
    glm::dvec3 home;
    Drift drift;
  };
  struct Sprite {
    render::SpriteId id;
    FlipBook<render::Sprite> frames;
    std::optional<Drift> drift;
    glm::vec3 shift{0.0f};
  };

  // A sprite that plays a clip.
  struct Actor {
    std::shared_ptr<const render::SpriteSheet> sheet;
    render::Sprite sprite;
    bool keepsPivot = false;  // its own, over those of the frames
    double speed = 1;
    render::SpriteId id;
    render::AnimationPlayer player;

    [[nodiscard]] render::Sprite spriteOf(std::uint32_t frame) const;
  };

  double seconds = 0;
  detail::WarnedFields warned;
  std::vector<Actor> actors;
  std::vector<std::pair<render::FigureId, double>> figures;  // and their speeds
  render::Figure figure;                                     // scratch
  std::vector<Type> types;
  std::vector<Layer> layers;
  std::vector<Sprite> sprites;
};

// Made on first use.
WorldMotion& motionOf(World& world);
// Brings the animated tile types and sprites to the world's time.
void catchUp(World& world);
// Drops the tile types, tile layers and sprites that the scene no longer has.
void forgetRemoved(World& world);
// Adds the first frame to the scene, and notes what moves.
render::SpriteId addMovingSprite(World& world, FlipBook<render::Sprite> frames,
                                 const std::optional<Drift>& drift = {});
// The clip is of the actor's sheet.
render::SpriteId addActor(World& world, WorldMotion::Actor actor, const render::Clip& clip);
void addPlayingFigure(World& world, const render::Figure& figure, double speed);

}  // namespace relief::game
