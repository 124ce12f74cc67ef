// How a reader tells a LoadProgress how far it is.
#pragma once

#include <atomic>
#include <cstddef>

namespace relief::game {

class LoadProgress;

// While it lives, this thread offers its core to others at each step of a load, unless somebody waits for it.
// Where cores are few, a frame would otherwise stand still for the whole of the load's time slice.
class GivingWay {
 public:
  explicit GivingWay(const std::atomic<bool>& isAwaited);
  GivingWay(const GivingWay&) = delete;
  GivingWay& operator=(const GivingWay&) = delete;
  ~GivingWay();
};

// Cuts the work in hand into equal steps. Those that are made during one of its steps cut that up in turn.
class LoadSteps {
 public:
  explicit LoadSteps(std::size_t count);
  LoadSteps(const LoadSteps&) = delete;
  LoadSteps& operator=(const LoadSteps&) = delete;
  ~LoadSteps();

  // Both throw Cancellation if the load was cancelled. The second is for steps too small to be worth a report
  // each.
  void next() { begin(begun_++); }
  void nextOfMany() {
    if (begun_++ % 4096 == 0) begin(begun_ - 1);
  }

 private:
  void begin(std::size_t step) const;

  LoadProgress* progress_;
  double from_, width_;
  std::size_t count_, begun_ = 0;
};

}  // namespace relief::game
