// No other source of the App calls Audio, so a game that never asks for sound links none of it.
#include "app/app_state.hpp"

namespace relief::game {

Audio& App::audio() {
  if (!state_->audio)
    state_->audio = std::make_shared<Audio>(state_->isHeadless() ? AudioOutput::None : AudioOutput::Speakers);
  state_->soundBytes = [audio = state_->audio.get()] { return audio->memory(); };
  return *state_->audio;
}

}  // namespace relief::game
