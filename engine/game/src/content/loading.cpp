#include <algorithm>
#include <relief/game/loading.hpp>
#include <thread>
#include <utility>

#include "content/io/source.hpp"

namespace relief::game {
namespace {

struct Courtesy {
  const std::atomic<bool>* isAwaited = nullptr;
};

}  // namespace

GivingWay::GivingWay(const std::atomic<bool>& isAwaited) { detail::taskLocal<Courtesy>() = {&isAwaited}; }
GivingWay::~GivingWay() { detail::taskLocal<Courtesy>() = {}; }

LoadProgress::Slice& LoadProgress::sliceOfThread() { return detail::taskLocal<Slice>(); }

LoadProgress::Follower::Follower(LoadProgress& progress)
    : progress_(progress), outer_(std::exchange(sliceOfThread(), {&progress})) {}

LoadProgress::Follower::~Follower() {
  progress_.share_ = 1;
  sliceOfThread() = outer_;
}

LoadSteps::LoadSteps(std::size_t count)
    : progress_(LoadProgress::sliceOfThread().progress),
      from_(LoadProgress::sliceOfThread().from),
      width_(LoadProgress::sliceOfThread().width),
      count_(std::max<std::size_t>(count, 1)) {}

LoadSteps::~LoadSteps() { LoadProgress::sliceOfThread() = {progress_, from_, width_}; }

void LoadSteps::begin(std::size_t step) const {
  if (progress_ == nullptr) return;
#ifdef RELIEF_SLICES_LOADS
  detail::SlicedTask::pauseIfDue();
#else
  if (const auto* isAwaited = detail::taskLocal<Courtesy>().isAwaited; isAwaited != nullptr && !*isAwaited)
    std::this_thread::yield();
#endif
  if (progress_->cancelled_) throw Cancellation();
  const double width = width_ / static_cast<double>(count_);
  const double from = from_ + (width * static_cast<double>(std::min(step, count_ - 1)));
  LoadProgress::sliceOfThread() = {progress_, from, width};
  progress_->share_ = std::max(progress_->share(), static_cast<float>(from));
}

}  // namespace relief::game
