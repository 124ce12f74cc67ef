// Chooses the resolution that holds a frame rate, from the lengths of frames alone. Under vsync those never
// show that there is time to spare, so it tries a step up now and then, and more seldom after each failure.
#pragma once

#include <optional>
#include <vector>

namespace relief::game {

class ResolutionGovernor {
 public:
  ResolutionGovernor(double framesPerSecond, float least);

  // Takes the length of a frame that was drawn at resolution().
  void addFrame(double seconds);
  [[nodiscard]] float resolution() const { return resolutionAt(step_); }

 private:
  struct Trial {
    int step;
    double seconds;
  };

  [[nodiscard]] float resolutionAt(int step) const;
  void judge(double seconds);

  double budget_;
  float least_;
  int step_ = 0;                 // It counts down from full resolution.
  std::optional<Trial> before_;  // The last judgement left this step.
  std::vector<double> frames_;
  // So many judgements pass before it next tries a step that way, and so many after that try fails.
  static constexpr int kLeastPatience = 2;
  int waitsToRise_ = 0, risePatience_ = kLeastPatience;
  int waitsToFall_ = 0, fallPatience_ = 8;
};

}  // namespace relief::game
