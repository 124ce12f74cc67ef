#include "board.hpp"

#include <fmt/format.h>
#include <relief/render/interpolate.hpp>

#include <relief/sim/easing.hpp>

namespace relief::tactics {
namespace {

constexpr std::uint32_t kMainView = 1;
constexpr std::uint32_t kMinimapView = 2;
constexpr auto kMarkerTag = static_cast<render::Tag>(1000);
constexpr glm::ivec2 kMinimapSize{216, 124};
constexpr glm::vec3 kChest{0, 0, 0.7f};
constexpr float kTexels = 20;  // The art has this many to a unit.

render::Sprite actorSprite(const render::SpriteSheet& sheet, std::uint32_t frame, glm::vec3 place,
                           glm::vec2 texels) {
  return sheet.sprite(frame, {.position = place,
                              .size = texels / kTexels,
                              .lighting = render::Lighting::Painted,
                              .cutsAway = false,
                              .forward = 0.3f});
}

}  // namespace

Board::Board(std::size_t map, Art& art)
    : world(game::orExit(game::loadWorld(game::asset(fmt::format("tactics/{}.json", kMaps.at(map))),
                                         game::MapOrder::Placed, art.store))),
      art_(&art),
      cell_(art.image("tactics/cell")),
      corners_(art.image("tactics/cursor")),
      minimap_(game::orExit(world.scene.addImage(Pixels(kMinimapSize, kBlack)))) {
  render::Emitter sparks;
  sparks.rate = 0;
  sparks.life = {0.25f, 0.5f};
  sparks.speed = {1.5f, 4};
  sparks.spreadDegrees = 180;
  sparks.size = {0.06f, 0.12f};
  sparks.color = kGold;
  sparks.blend = render::Blend::Add;
  sparks_ = world.scene.addEmitter(sparks);
  world.scene.setViewMask(kMarkerTag, kMinimapView);
  for (const render::EmitterId emitter : world.emitters) world.scene.setViewMask(emitter, kMainView);
  rig_.lag = 0.25f;
  rig_.leastZoom = 0.6f;
  rig_.mostZoom = 1.7f;
}

void Board::lighten() {
  render::Environment environment = world.scene.environment();
  environment.post = {};
  environment.wind.reset();
  environment.shadows.softness = environment.shadows.lights = 0;
  world.scene.setEnvironment(environment);
}

// It is the unit or the cell in range whose middle shows nearest, or else the ground's cell.
std::optional<glm::ivec2> Board::cellUnder(glm::vec2 pixel, const Battle& battle) const {
  const auto ground = view.pixelToWorld(pixel, {sim::kUp, 0});
  std::optional<glm::ivec2> found = ground ? std::optional(cellOf(*ground)) : std::nullopt;
  float least = 0.4f * glm::distance(view.worldToPixel({0, 0, 0}), view.worldToPixel({1, 0, 0}));
  const auto consider = [&](glm::vec3 place, float share) {
    const float apart = share * glm::distance(view.worldToPixel(place), pixel);
    if (apart < least) std::tie(least, found) = std::pair(apart, cellOf(place));
  };
  for (const sim::MoveRange::Cell& cell : battle.reachable()) {
    if (cell.place.z > 0.1f) consider(cell.place, 0.6f);
  }
  battle.simulation.entities.each<Unit>([&](sim::EntityId, const Unit& unit) {
    if (battle.sees(cellOf(unit.place))) consider(unit.place + kChest, 0.7f);
  });
  return found;
}

std::optional<glm::ivec2> Board::point(game::App& app, const game::Input& input, const game::Actions& actions,
                                       const Battle& battle) {
  if (actions.pressed(input, "turn left")) rig_.turn(-90);
  if (actions.pressed(input, "turn right")) rig_.turn(90);
  if (input.wheel != 0) rig_.zoom(std::pow(1.2f, input.wheel), input.mouse);
  const sim::EntityId hero = battle.awaitsOrders() ? battle.campaign().selected : sim::EntityId{};
  if (std::exchange(pointedFor_, hero) != hero)
    cursor_ = hero ? std::optional(cellOf(battle.unit(hero).place)) : std::nullopt;
  if (!hero) return std::nullopt;

  // Up is the axis of the grid that runs up and to the right.
  const glm::vec2 asked = actions.direction(input);
  untilRepeat_ = glm::length(asked) > 0.5f ? untilRepeat_ - app.seconds() : 0;
  if (untilRepeat_ < 0) {
    const glm::vec2 way = view.groundDirection(asked + glm::vec2(asked.y, -asked.x));
    const int axis = std::abs(way.x) > std::abs(way.y) ? 0 : 1;
    cursor_ = cursor_.value_or(cellOf(battle.unit(hero).place));
    (*cursor_)[axis] =
        std::clamp((*cursor_)[axis] + (way[axis] > 0 ? 1 : -1), 0, kMemorySide - (2 * kMemoryMargin));
    untilRepeat_ = 0.16;
    followsMouse_ = false;
  }
  const bool clicks = input.pressed(game::Button::MouseLeft);
  followsMouse_ = followsMouse_ || clicks || input.mouseMoved != glm::vec2(0);
  if (followsMouse_) cursor_ = cellUnder(input.mouse, battle);
  return clicks || actions.pressed(input, "act") ? cursor_ : std::nullopt;
}

void Board::showFog(const Battle& battle) {
  render::FogOfWar fog{.firstCell = glm::ivec2(-kMemoryMargin),
                       .size = glm::ivec2(kMemorySide),
                       .unseenColor = world.scene.settings().background,
                       .rememberedTint = {138, 140, 180},
                       .rememberedSaturation = 0.55f};
  for (int i = 0; i < kMemorySide * kMemorySide; ++i) {
    const glm::ivec2 cell = fog.firstCell + glm::ivec2(i % kMemorySide, i / kMemorySide);
    if (battle.remembers(cell)) fog.set(cell, render::Visibility::Remembered);
  }
  fog.see(battle.lit());
  world.scene.setFogOfWar(std::move(fog));
}

void Board::follow(Battle& battle) {
  std::swap(previous_, current_);
  battle.simulation.capture(current_);
}

glm::vec3 Board::placeOf(sim::EntityId id, const Battle& battle, const game::App& app) const {
  const std::optional<sim::Pose> pose = render::interpolate(previous_, current_, id, app.alpha());
  return pose ? pose->position : battle.unit(id).place;
}

void Board::showUnit(sim::EntityId id, const Battle& battle, const game::App& app) {
  const Unit& unit = battle.unit(id);
  const glm::vec3 place = placeOf(id, battle, app);
  const render::SpriteSheet& sheet = art_->sheet(factsOf(unit.kind).art);
  const auto [clip, isMirrored] =
      render::FacingSet::find(sheet, unit.steps > 0 ? "walk" : "idle").choose(unit.heading, view);
  render::AnimationPlayer& player = players_[id];
  player.turnTo(*clip);
  player.advance(app.seconds());
  render::Sprite sprite = actorSprite(sheet, player.frame(), place, {22, 32});
  sprite.scale = glm::vec2(isMirrored ? -1 : 1, 1) * (unit.kind == Kind::Chief ? 1.34f : 1.0f);
  if (unit.hasActed && isHero(unit.kind) && battle.campaign().phase == Phase::Party)
    sprite.color = {170, 170, 190};
  if (unit.health == 0) sprite.color = {255, 160, 160, 120};
  if (const std::optional<Strike>& strike = battle.campaign().strike) {
    const float swing = 1 - std::abs((static_cast<float>(strike->ticks) / Strike::kLands) - 1);
    if (strike->from == id)
      sprite.position +=
          glm::vec3(glm::normalize(unit.heading), 0) * (0.4f * sim::easeIn(sim::Ease::Back, swing));
    if (strike->to == id && strike->ticks >= Strike::kLands && strike->ticks < Strike::kLands + 8)
      sprite.color = kBlood;
  }
  const auto tag = static_cast<render::Tag>(id.index);
  const Color side = isHero(unit.kind) ? kSky : kBlood;
  render::Scene& scene = world.scene;
  scene.setViewMask(tag, kMainView);
  scene.submit(sprite, tag);
  scene.submitHighlight(tag, {.silhouette = {side.r, side.g, side.b, 130}});
  scene.submit({.position = place,
                .size = glm::vec2(0.9f),
                .color = side,
                .lighting = render::Lighting::Unlit,
                .layer = 1,
                .castsShadows = false},
               kMarkerTag);
  if (unit.kind == Kind::Witch)
    scene.submitLight({.position = place + glm::vec3(0, 0, 1.9f),
                       .color = {255, 200, 140},
                       .intensity = battle.campaign().map == 0 ? 0.2f : 0.9f,
                       .radius = 5,
                       .shadows = false});
  if (battle.campaign().phase == Phase::Peace && isHero(unit.kind)) return;
  render::Overlay overlay = scene.overlay();
  const glm::vec2 top =
      (view.worldToPixel(place + glm::vec3(0, 0, unit.kind == Kind::Slime ? 1.1f : 1.95f * sprite.scale.y)) /
       overlay.scale()) -
      glm::vec2(20, 6);
  overlay.fill({top - 2.0f, {44, 8}}, kInk);
  overlay.fill(
      {top, {40.0f * static_cast<float>(unit.health) / static_cast<float>(factsOf(unit.kind).health), 4}},
      isHero(unit.kind) ? kLeaf : kBlood);
}

void Board::showStrike(const Battle& battle) {
  const Strike& strike = battle.campaign().strike.value();
  const Unit& attacker = battle.unit(strike.from);
  const glm::vec3 from = attacker.place + kChest;
  const glm::vec3 to = battle.unit(strike.to).place + kChest;
  const float flown = static_cast<float>(strike.ticks) / Strike::kLands;
  render::Scene& scene = world.scene;
  if (flown < 1 && factsOf(attacker.weapon).reach > 1) {
    const glm::vec3 tip = glm::mix(from, to, flown);
    const bool isFire = attacker.weapon == Item::Staff;
    scene.submitLine(tip - (glm::normalize(to - from) * 0.6f), tip, isFire ? 0.2f : 0.05f,
                     isFire ? Color{255, 170, 60} : kWhite);
    if (isFire)
      scene.submitLight(
          {.position = tip, .color = {255, 140, 50}, .intensity = 2, .radius = 3, .shadows = false});
  }
  if (flown < 1) return;
  scene.teleportEmitter(sparks_, to);
  if (strike.ticks < Strike::kLands + 4) scene.burst(sparks_, 6);
  const float age = static_cast<float>(strike.ticks - Strike::kLands) / (Strike::kEnds - Strike::kLands);
  render::Overlay overlay = scene.overlay();
  const glm::vec2 place = (view.worldToPixel(to) / overlay.scale()) -
                          glm::vec2(0, 60 + (30 * sim::easeOut(sim::Ease::Cubic, age)));
  overlay.begin({.pivot = place,
                 .scale = glm::vec2(sim::easeOut(sim::Ease::Back, 3 * age)),
                 .opacity = std::min(4 * (1 - age), 1.0f)});
  overlay.text(
      fmt::format("-{}", strike.damage), place - glm::vec2(0, 24),
      {.size = 40, .color = kGold, .align = render::Align::Center, .outline = kInk, .outlineWidth = 3});
  overlay.end();
}

void Board::showMarks(const Battle& battle) {
  const auto mark = [this](render::ImageId image, glm::vec3 place, Color color, float size = 1) {
    world.scene.submitDecal({.image = image,
                             .position = place,
                             .size = glm::vec2(size),
                             .reach = 0.35f,
                             .color = color,
                             .glows = true});
  };
  const Campaign& campaign = battle.campaign();
  if (campaign.exit) mark(cell_, *campaign.exit, kGold);
  if (!battle.awaitsOrders()) return;
  for (const sim::MoveRange::Cell& cell :
       campaign.phase == Phase::Party ? battle.reachable() : battle.reachable().first(0))
    mark(cell_, cell.place, {90, 170, 255, 190});
  mark(corners_, battle.unit(campaign.selected).place, kGold);
  battle.simulation.entities.each<Unit>([&](sim::EntityId id, const Unit& foe) {
    if (!isHero(foe.kind) && battle.sees(cellOf(foe.place)) && battle.placeToStrike(campaign.selected, id))
      mark(cell_, foe.place, kBlood);
  });
  if (!cursor_) return;
  const sim::EntityId pointed = battle.sees(*cursor_) ? battle.unitAt(*cursor_) : sim::EntityId{};
  const glm::vec3 place = pointed ? battle.unit(pointed).place : glm::vec3(glm::vec2(*cursor_) + 0.5f, 0);
  const sim::Path path =
      battle.range().pathTo(pointed && !isHero(battle.unit(pointed).kind)
                                ? battle.placeToStrike(campaign.selected, pointed).value_or(place)
                                : place);
  for (const glm::vec3 point : path.points) mark(render::ImageId::White, point, kWhite, 0.16f);
  mark(corners_, pointed || path.points.empty() ? place : path.points.back(), kWhite, 1.1f);
}

// It is drawn a few times a second, and at every frame of a turn.
void Board::showMinimap(game::App& app, const Battle& battle) {
  untilMinimap_ -= app.seconds();
  if (!app.isSeen() || (untilMinimap_ > 0 && !rig_.isTurning())) return;
  untilMinimap_ = 0.3;
  render::Camera camera = world.camera;
  camera.center = battle.unit(battle.campaign().selected).place;
  camera.pixelsPerUnit = 10;
  render::View small = game::orExit(camera.view(kMinimapSize));
  small.mask = kMinimapView;
  app.drawInto(minimap_, world.scene, small);
}

void Board::show(game::App& app, const Battle& battle, bool isBehindTitle) {
  const glm::vec3 actor = placeOf(battle.actor(), battle, app);
  const bool followsCursor = cursor_ && !followsMouse_ && battle.awaitsOrders();
  rig_.follow(
      isBehindTitle
          ? glm::vec3(7, 9, 1)
          : kChest + (followsCursor ? glm::mix(actor, {glm::vec2(*cursor_) + 0.5f, actor.z}, 0.6f) : actor));
  rig_.update(world.camera, app.viewport().picture.size, app.seconds());
  view = app.view(world.camera);
  world.advance(app.seconds());

  render::Scene& scene = world.scene;
  scene.clearSubmitted();
  const render::SpriteSheet& chests = art_->sheet("chest");
  battle.simulation.entities.each<Chest>([&](sim::EntityId, const Chest& chest) {
    scene.submit(actorSprite(chests, chest.item == Item::None ? 1 : 0, chest.place, {22, 22}));
  });
  battle.simulation.entities.each<Unit>([&](sim::EntityId id, const Unit& unit) {
    if (isHero(unit.kind) || (!isBehindTitle && battle.sees(cellOf(unit.place)))) showUnit(id, battle, app);
  });
  if (isBehindTitle) return;
  showFog(battle);
  if (battle.campaign().strike) showStrike(battle);
  showMinimap(app, battle);
  showMarks(battle);
  scene.submitCutaway({.position = actor, .height = 1.5f, .radius = 1.7f});
  if (cursor_ && battle.remembers(*cursor_))
    scene.submitCutaway(
        {.position = {glm::vec2(*cursor_) + 0.5f, actor.z}, .radius = 1.5f, .strength = 0.8f});
}

}  // namespace relief::tactics
