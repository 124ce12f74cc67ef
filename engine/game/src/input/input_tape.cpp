#include "input/input_tape.hpp"

#include <algorithm>
#include <iterator>

namespace relief::game {

const Input& InputTape::next(const Input* live, const ScriptSpace& space) {
  std::vector<InputEvent>& events = script_.events;
  if (live != nullptr && tick_ >= script_.ticks && played_ == events.size()) {
    isLive_ = isLive_ || live->pressedButtons.any();
    if (isLive_) std::ranges::move(player_.eventsFor(*live, tick_, space), std::back_inserter(events));
  }
  const std::size_t first = played_;
  while (played_ < events.size() && events[played_].tick <= tick_) ++played_;
  ++tick_;
  return player_.play(std::span(events).subspan(first, played_ - first), space);
}

InputScript InputTape::recording() const {
  const auto played = std::span(script_.events).first(played_);
  return {{played.begin(), played.end()}, tick_};
}

}  // namespace relief::game
