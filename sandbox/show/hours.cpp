#include "hours.hpp"

#include <algorithm>
#include <cmath>

namespace relief::sandbox {
namespace {

Color between(Color a, Color b, float share) {
  const auto mix = [&](std::uint8_t from, std::uint8_t to) {
    return static_cast<std::uint8_t>(std::lround(glm::mix<float>(from, to, share)));
  };
  return {mix(a.r, b.r), mix(a.g, b.g), mix(a.b, b.b), 255};
}

}  // namespace

Color colorOf(const sim::Spawn& spawn, const char* name, Color fallback) {
  return parseColor(textOf(spawn, name)).value_or(fallback);
}

Hours::Hours(std::span<const sim::Spawn> spawns, const render::Environment& level) {
  for (const sim::Spawn& spawn : spawns) {
    if (spawn.type != "hour") continue;
    Hour hour{numberOf(spawn, "seconds", 0), level.sun.value_or(render::Sun{}),
              level.ambient.value_or(kBlack), level.fog.value_or(render::Fog{.density = 0}),
              level.sky.value_or(render::Sky{})};
    hour.sky.zenith = colorOf(spawn, "zenith", hour.sky.zenith);
    hour.sky.horizon = colorOf(spawn, "horizon", hour.sky.horizon);
    hour.sky.ground = colorOf(spawn, "ground", hour.sky.ground);
    hour.sun.direction = spawn.property("sun", hour.sun.direction);
    hour.sun.color = colorOf(spawn, "sunColor", hour.sun.color);
    hour.sun.intensity = numberOf(spawn, "sunIntensity", hour.sun.intensity, 0);
    hour.ambient = colorOf(spawn, "ambient", hour.ambient);
    hour.fog.color = colorOf(spawn, "fog", hour.fog.color);
    hour.fog.density = numberOf(spawn, "fogDensity", hour.fog.density, 0);
    hours_.push_back(hour);
  }
  std::ranges::stable_sort(hours_, {}, &Hour::seconds);
}

void Hours::light(render::Environment& environment, double seconds) const {
  // This day passes in a minute or two, which is too fast for the shadow maps to be drawn ahead of the sun.
  // So the sun turns only so often.
  constexpr double kSecondsPerTurn = 0.5;
  const auto next = std::ranges::upper_bound(hours_, seconds, {}, &Hour::seconds);
  const Hour& from = next == hours_.begin() ? *next : *(next - 1);
  const Hour& to = next == hours_.end() ? from : *next;
  const auto shareAt = [&](double time) {
    return &from == &to
               ? 0.0f
               : static_cast<float>(std::max(time - from.seconds, 0.0) / (to.seconds - from.seconds));
  };
  const float share = shareAt(seconds);
  render::Sun sun = from.sun;
  sun.direction = glm::mix(sun.direction, to.sun.direction,
                           shareAt(std::floor(seconds / kSecondsPerTurn) * kSecondsPerTurn));
  if (!(glm::length(sun.direction) > 1e-6f)) sun.direction = -sim::kUp;
  sun.color = between(sun.color, to.sun.color, share);
  sun.intensity = glm::mix(sun.intensity, to.sun.intensity, share);
  render::Fog fog = from.fog;
  fog.color = between(fog.color, to.fog.color, share);
  fog.density = glm::mix(fog.density, to.fog.density, share);
  environment.sun = sun;
  environment.ambient = between(from.ambient, to.ambient, share);
  environment.fog = fog;
  if (!environment.sky) return;
  environment.sky = {between(from.sky.zenith, to.sky.zenith, share),
                     between(from.sky.horizon, to.sky.horizon, share),
                     between(from.sky.ground, to.sky.ground, share), from.sky.intensity};
}

}  // namespace relief::sandbox
