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

  // So many judgements pass before it next tries a change, and so many after that try fails.
  struct Patience {
    int next;
    int waits = 0;

    void backOff();
  };
  static constexpr int kLeastPatience = 2;

  [[nodiscard]] float resolutionAt(int step) const;
  [[nodiscard]] bool isSlow(double seconds) const;
  [[nodiscard]] bool wouldBeSlowAt(int step, double seconds) const;
  void judgeFast(double seconds, std::optional<Trial> before);
  void judgeSlow(double seconds, std::optional<Trial> before);

  double budget_;
  float least_;
  int step_ = 0;                 // It counts down from full resolution.
  std::optional<Trial> before_;  // The last judgement left this step.
  std::vector<double> frames_;
  // A probe is a step up while frames are slow, to see whether fewer pixels still help.
  Patience toRise_{kLeastPatience}, toFall_{8}, toProbe_{16};
  // Fewer pixels did not help frames of about this length, as on a display that is slower than the target.
  double futileSeconds_ = 0;
};

}  // namespace relief::game
