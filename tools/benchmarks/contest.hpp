// Times some sides against each other. They take turns, frame by frame, so that a busy machine slows them
// alike.
#pragma once

#include <functional>
#include <relief/game/golden.hpp>

#include "side.hpp"

namespace relief::bench {

struct Entrant {
  std::string name;  // of several with one name, the fastest counts
  std::unique_ptr<Side> side;
  std::string aside;  // if given, it is no peer, and this is printed after its time
  std::vector<double> milliseconds;
};

struct Contest {
  std::string name;
  int frames;
  std::function<void()> advance;  // moves the workload one frame on
  bool drawsFrame = true;
  bool takesMean = false;  // in place of the median, for work that comes in a few of the frames
  game::Tolerance samePicture;
  float sameAnswer = 0;           // how far a number may be off
  std::vector<Entrant> entrants;  // Relief first
  bool showsCosts = false;        // Each that is no peer gets its time as a ratio to the first one's.
  int warmUpFrames = 3;
};

// Times `work`. `answer` gives what it found, as numbers that may be off by the contest's margin.
[[nodiscard]] std::unique_ptr<Side> computingSide(std::function<void()> work,
                                                  std::function<std::vector<float>()> answer);

// Prints the figures, and returns a row of JSON for each peer. Throws unless all the sides did the same work.
std::vector<std::string> hold(Contest contest);

}  // namespace relief::bench
