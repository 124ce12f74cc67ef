#include "look_costs.hpp"

#include <algorithm>
#include <deque>

namespace relief::bench {
namespace {

using namespace render;
using Change = std::function<void(LitWorkload&)>;

Change adding(std::function<void(Scene&)> add) {
  return [add = std::move(add)](LitWorkload& town) { town.addMore = add; };
}

// The still brushes are added again with that finish.
Change refinishing(const std::function<void(Scene&, Finish&)>& change) {
  return [change](LitWorkload& town) {
    town.still.push_back(std::exchange(town.floor, {}));
    town.addMore = [change, brushes = std::exchange(town.still, {})](Scene& scene) {
      Finish finish;
      change(scene, finish);
      for (Brush brush : brushes) {
        brush.finish.material = finish.material;
        if (brush.max.z > 0) brush.finish.effect = finish.effect;
        scene.addBrush(brush);
      }
    };
  };
}

Change eachLight(const std::function<void(Light&)>& change) {
  return [change](LitWorkload& town) { std::ranges::for_each(town.lights, change); };
}

std::vector<std::pair<std::string, Change>> allLooks() {
  constexpr Water kFlood{.min = {-200, -200}, .max = {200, 200}, .height = 0.3f};
  const auto rain = [](Collide collide, bool casts) {
    return adding([=](Scene& scene) {
      scene.addEmitter({.position = {0, 0, 10},
                        .rate = 5000,
                        .warmup = 1,
                        .shape = EmitterShape::Box,
                        .box = {60, 60, 0},
                        .velocity = {0, 0, -10},
                        .collide = collide,
                        .castsShadows = casts});
    });
  };
  const Fog fog{.density = 0.01f};
  return {{"materials", refinishing([](Scene& scene, Finish& finish) {
             finish.material = scene.addMaterial({.pbr = Pbr{0.4f}});
           })},
          {"sky", [](LitWorkload& town) { town.environment.sky.emplace(); }},
          {"water", adding([=](Scene& scene) { scene.addWater(kFlood); })},
          {"no mirror", adding([=](Scene& scene) {
             Water plain = kFlood;
             plain.mirrors = false;
             scene.addWater(plain);
           })},
          {"glass in it", adding([=](Scene& scene) {
             scene.addWater(kFlood);
             scene.addBrush({{kFlood.min, 0.1f}, {kFlood.max, 0.2f}, {.color = {255, 255, 255, 128}}});
           })},
          {"occlusion", [](LitWorkload& town) { town.environment.ambientOcclusion.emplace(); }},
          {"edge-on",
           [](LitWorkload& town) {
             town.environment.ambientOcclusion.emplace();
             town.camera.yawDegrees = 45;
           }},
          {"bounce", [](LitWorkload& town) { town.environment.bounce.emplace(); }},
          {"lamps cast", eachLight([](Light& light) { light.shadows = true; })},
          {"fog", [=](LitWorkload& town) { town.environment.fog = fog; }},
          {"scatter",
           [=](LitWorkload& town) {
             town.environment.fog = fog;
             eachLight([](Light& light) { light.scatter = 1; })(town);
           }},
          {"sway",
           [](LitWorkload& town) {
             town.environment.wind.emplace();
             refinishing([](Scene& scene, Finish& finish) { finish.effect = scene.addEffect(swayEffect()); })(
                 town);
           }},
          {"post effect", adding([](Scene& scene) {
             Environment environment = scene.environment();
             environment.post.effects = {
                 scene.addEffect({.code = "void effect(inout Pixel pixel) { pixel.color.r *= 0.9; }"})};
             scene.setEnvironment(environment);
           })},
          {"rain", rain(Collide::None, false)},
          {"collision", rain(Collide::Die, false)},
          {"rain casts", rain(Collide::None, true)}};
}

}  // namespace

std::vector<std::string> timeLooks(int frames, std::optional<GlPath> path) {
  std::deque<LitWorkload> towns{busyTown()};
  Contest contest{.name = "look-costs", .frames = frames, .takesMean = true, .showsCosts = true};
  contest.advance = [&] { std::ranges::for_each(towns, &LitWorkload::advance); };
  contest.entrants.push_back({"Relief", litReliefSide(towns.front(), path, LitTiming::WholeFrame)});
  for (const auto& [name, change] : allLooks()) {
    change(towns.emplace_back(busyTown()));
    contest.entrants.push_back(
        {name, litReliefSide(towns.back(), path, LitTiming::WholeFrame), "the same town with this"});
  }
  return hold(std::move(contest));
}

}  // namespace relief::bench
