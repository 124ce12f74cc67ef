#include "sounds.hpp"

#include <relief/core/log.hpp>
#include <relief/game/app.hpp>

#include "../rules/folk.hpp"

namespace relief::sandbox {

game::VoiceId Sounds::play(const std::string& name, const game::Playback& playback) {
  const auto [known, isNew] = sounds_.try_emplace(name);
  if (isNew) {
    const std::filesystem::path wave = game::asset("sounds/" + name + ".wav");
    std::error_code ignored;
    const Result<game::SoundId> sound =
        audio_.load(std::filesystem::exists(wave, ignored) ? wave : game::asset("sounds/" + name + ".ogg"));
    if (sound) known->second = *sound;
    if (!sound) log(LogLevel::Warning, sound.error().message());
  }
  return known->second ? audio_.play(*known->second, playback) : game::VoiceId{};
}

void Sounds::hearHero(const Instant& now) {
  const auto& hero = now.entities().get<Hero>(now.hero);
  const auto& story = now.entities().get<Story>(now.hero);
  const auto steps = static_cast<int>(now.entities().get<Gait>(now.hero).stride / (hero.sideOn ? 1.5f : 1));
  if (steps > std::exchange(steps_, steps) && hero.body.ground)
    play("step", {.volume = 0.35f, .pitch = steps % 2 == 0 ? 1 : 0.9f});
  if (now.isNew(hero.jumped)) play("jump", {.volume = 0.5f});
  if (now.isNew(hero.fell)) play("fall");
  if (now.isNew(story.since)) play(story.errand < now.course.errands.size() ? "errand" : "finish");
}

void Sounds::hearOthers(const Instant& now) {
  const sim::Entities& entities = now.entities();
  const auto playAt = [&](Moment moment, const char* name, sim::EntityId entity) {
    if (now.isNew(moment)) play(name, {.volume = 0.8f, .position = now.placeOf(entity), .range = 24});
  };
  entities.each<Done, Pickup>(
      [&](sim::EntityId entity, Done done, Pickup) { playAt(done.at, "pickup", entity); });
  entities.each<Done, Hen>([&](sim::EntityId entity, Done done, Hen) { playAt(done.at, "pickup", entity); });
  entities.each<Done, Foe>([&](sim::EntityId entity, Done done, Foe) { playAt(done.at, "squash", entity); });
  entities.each<Spring>(
      [&](sim::EntityId entity, Spring spring) { playAt(spring.sprung, "spring", entity); });
  entities.each<Person>(
      [&](sim::EntityId entity, Person person) { playAt(person.speaksSince, "talk", entity); });
  entities.each<Hen>([&](sim::EntityId entity, Hen hen) { playAt(hen.scaredSince, "cluck", entity); });
  entities.each<Breach>([&](sim::EntityId, const Breach& breach) { playAt(breach.at, "breach", now.hero); });
  std::erase_if(fires_, [&](const auto& fire) {
    if (!entities.contains(fire.first)) audio_.stop(fire.second);
    return !entities.contains(fire.first);
  });
  entities.each<Done, Lamp>([&](sim::EntityId entity, Done done, Lamp) {
    playAt(done.at, "light", entity);
    if (!fires_.contains(entity))
      fires_[entity] =
          play("fire", {.volume = 0.5f, .loops = true, .position = now.placeOf(entity), .range = 6});
  });
}

void Sounds::hear(const Instant& now, const render::View& view) {
  audio_.listenFrom(view);
  const sim::Spawn* spawn = now.course.first("spawn");
  if (std::string ambience = spawn != nullptr ? textOf(*spawn, "ambience") : ""; ambience != ambience_) {
    audio_.stop(ambienceVoice_);
    ambience_ = std::move(ambience);
    if (!ambience_.empty()) ambienceVoice_ = play(ambience_, {.volume = 0.5f, .loops = true});
  }
  hearHero(now);
  hearOthers(now);
}

void Sounds::hush() {
  audio_.stop(ambienceVoice_);
  ambience_.clear();
  for (const auto& [entity, voice] : fires_) audio_.stop(voice);
  fires_.clear();
}

}  // namespace relief::sandbox
