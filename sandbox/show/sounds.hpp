// What is heard of the game.
#pragma once

#include <map>
#include <relief/game/audio.hpp>

#include "instant.hpp"

namespace relief::sandbox {

class Sounds {
 public:
  explicit Sounds(game::Audio& audio) : audio_(audio) {}

  // Plays what is new in this frame, and keeps the loops going.
  void hear(const Instant& now, const render::View& view);
  // Stops the loops.
  void hush();

 private:
  // One that cannot be read is warned of once, and stays silent.
  game::VoiceId play(const std::string& name, const game::Playback& playback = {});
  void hearHero(const Instant& now);
  void hearOthers(const Instant& now);

  game::Audio& audio_;
  std::map<std::string, std::optional<game::SoundId>> sounds_;
  std::string ambience_;
  game::VoiceId ambienceVoice_;
  std::map<sim::EntityId, game::VoiceId> fires_;
  int steps_ = 0;
};

}  // namespace relief::sandbox
