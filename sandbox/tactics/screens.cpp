#include "screens.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace relief::tactics {
namespace {

constexpr glm::vec2 kPortrait{44, 64};
constexpr float kSlot = 60;
constexpr float kEdge = 10;

float healthShareOf(const Unit& unit) {
  return static_cast<float>(unit.health) / static_cast<float>(factsOf(unit.kind).health);
}

}  // namespace

Screens::Screens(Art& art, game::Preferences& preferences)
    : ui(art.skin()),
      art_(art),
      preferences_(preferences),
      markup_{{{"gold", {.color = kGold}},
               {"red", {.color = kBlood}},
               {"bell", {.image = art.iconOf(Item::Bell)}}}} {}

std::string Screens::nameOf(Kind kind) {
  return kind == Kind::Knight ? preferences_.text("name", "Aldric") : std::string(factsOf(kind).name);
}

void Screens::announce(std::string text) {
  news_ = std::move(text);
  newsSeconds_ = 3;
}

void Screens::news() {
  if (newsSeconds_ > 0)
    ui.column({.id = "news", .anchor = glm::vec2(0.5f, 0), .offset = {0, 70}, .framed = true},
              [&] { ui.label(news_); });
}

Request Screens::settings() {
  Request request = Request::None;
  ui.modal({.id = "settings", .size = {560, 0}, .gap = 0}, [&] {
    ui.heading("Settings");
    ui.textField("Knight's name", preferences_.text("name", "Aldric"), 12);
    ui.slider("Music", preferences_.number("music", 0.7f));
    ui.slider("Sounds", preferences_.number("sounds", 1));
    ui.toggle("Full screen", preferences_.flag("fullscreen", false));
    float& zoom = preferences_.number("zoom", 1);
    if (int choice = static_cast<int>(2 * zoom) - 1;
        ui.dropDown("Interface", choice, {"Small", "Medium", "Large"}))
      zoom = static_cast<float>(choice + 1) / 2;
    const std::vector<std::string> actions = preferences_.actions.names();
    ui.list(actions.size(), 40, {.size = {0, 180}, .gap = 0}, [&](std::size_t i) {
      const std::string label = static_cast<char>(actions[i][0] - 'a' + 'A') + actions[i].substr(1);
      // Tab and Back move the focus during play, so no action can have them.
      const auto movesFocus = [](game::Button it) {
        return it == game::Button::Tab || it == game::Button::PadBack;
      };
      game::Actions tried = preferences_.actions;
      if (ui.binding(label, tried, actions[i], {.grow = 1}) &&
          std::ranges::none_of(tried.buttons(actions[i]), movesFocus))
        preferences_.actions = std::move(tried);
    });
    ui.space({.size = {0, 8}});
    if (ui.button("Back") || ui.cancelled()) {
      showsSettings_ = false;
      request = Request::SaveSettings;
    }
  });
  return request;
}

Request Screens::title(const std::optional<std::string>& save) {
  Request request = Request::None;
  page_ = Page::None;
  if (showsSettings_) return settings();
  ui.label("The Stolen Bell", {.anchor = glm::vec2(0.5f, 0.08f)},
           render::TextStyle{
               .font = ui.skin.text.font, .size = 80, .color = kGold, .outline = kInk, .outlineWidth = 8});
  ui.modal(
      {.id = "title", .size = {260, 0}, .anchor = glm::vec2(0.06f, 0.85f)},
      [&] {
        if (ui.button("Continue", {.box = {.enabled = save.has_value()}})) request = Request::Continue;
        if (save) ui.tooltip(*save);
        if (ui.button("New game")) request = Request::NewGame;
        if (ui.button("Settings")) showsSettings_ = true;
        if (ui.button("Quit")) request = Request::Quit;
      },
      false);
  news();
  return request;
}

Request Screens::pause() {
  Request request = Request::None;
  ui.modal({.id = "pause", .size = {280, 0}}, [&] {
    ui.heading("Paused");
    if (ui.button("Resume") || ui.cancelled()) page_ = Page::None;
    if (ui.button("Save")) request = Request::Save;
    if (ui.button("Settings")) showsSettings_ = true;
    if (ui.button("Leave to the title")) request = Request::Title;
  });
  return showsSettings_ ? settings() : request;
}

Request Screens::ending(const Campaign& campaign) {
  bool leaves = false;
  ui.modal(
      {.id = "ending", .size = {420, 0}, .anchor = glm::vec2(0.5f, 0.85f), .align = 0.5f, .gap = 10},
      [&] {
        const bool hasWon = campaign.phase == Phase::Won;
        if (hasWon) ui.image(art_.iconOf(Item::Bell), {.size = glm::vec2(64)});
        ui.heading(hasWon ? "The bell rings at dawn" : "The party has fallen");
        leaves = ui.button("Return to the title");
      },
      false);
  return leaves ? Request::Title : Request::None;
}

void Screens::partyCards(Battle& battle) {
  ui.column(
      {.id = "party", .anchor = glm::vec2(0, 1), .offset = {kEdge, -kEdge}, .padding = 14, .framed = true},
      [&] {
        for (const sim::EntityId id : battle.party()) {
          const Unit& hero = battle.unit(id);
          ui.row({.align = 0.5f, .gap = 8, .enabled = hero.health > 0 && !hero.hasActed}, [&] {
            const bool isSelected = id == battle.campaign().selected;
            if (ui.button(
                    "",
                    {.image = art_.portraitOf(hero.kind), .selected = isSelected, .box = {.size = {40, 44}}}))
              battle.select(id);
            ui.column({.size = {120, 0}, .gap = 2}, [&] {
              ui.label(nameOf(hero.kind));
              ui.bar(healthShareOf(hero), kLeaf);
            });
          });
        }
      });
}

void Screens::status(Battle& battle, const Board& board) {
  const Campaign& campaign = battle.campaign();
  ui.column({.id = "aim", .offset = glm::vec2(kEdge), .gap = 0, .framed = true}, [&] {
    render::TextStyle bright = ui.skin.text;
    bright.color = campaign.phase == Phase::Foes ? kBlood : kGold;
    const std::string_view side = campaign.phase == Phase::Foes ? "the foes move" : "your turn";
    const std::string_view place = campaign.map == 0 ? "Millbrook Ford" : "The Old Keep";
    ui.label(campaign.round > 0 ? fmt::format("Round {}: {}", campaign.round, side) : std::string(place), {},
             bright);
    const sim::EntityId pointed =
        board.cursor() && battle.sees(*board.cursor()) ? battle.unitAt(*board.cursor()) : sim::EntityId{};
    if (pointed && !isHero(battle.unit(pointed).kind)) {
      const Unit& foe = battle.unit(pointed);
      ui.label(fmt::format("{}, health {}/{}", nameOf(foe.kind), foe.health, factsOf(foe.kind).health));
    } else {
      ui.label(campaign.map == 0 ? "Follow the road north" : "Take back the bell");
    }
  });
  ui.column(
      {.id = "map", .anchor = glm::vec2(1, 0), .offset = {-kEdge, kEdge}, .padding = 10, .framed = true},
      [&] { ui.image(board.minimap()); });
  ui.row(
      {.id = "orders", .anchor = glm::vec2(1, 1), .offset = glm::vec2(-kEdge), .padding = 14, .framed = true},
      [&] {
        const auto key = [&](std::string_view action) {
          const std::vector<game::Button>& buttons = preferences_.actions.buttons(action);
          if (!buttons.empty()) ui.tooltip(game::labelOf(buttons.front()));
        };
        if (ui.button("End turn", {.box = {.enabled = campaign.phase == Phase::Party}})) battle.endTurn();
        key("end turn");
        if (ui.button("Bag")) page_ = Page::Bag;
        key("bag");
        if (ui.button("Menu")) page_ = Page::Pause;
        key("menu");
      });
}

void Screens::slot(Battle& battle, std::size_t number, Item item) {
  const auto icon = item != Item::None ? std::optional(art_.iconOf(item)) : std::nullopt;
  ui.button("", {.image = icon, .imageSize = glm::vec2(48), .box = {.id = "slot", .size = glm::vec2(kSlot)}});
  if (icon) {
    ui.draggable(number);
    ui.tooltip(fmt::format("{}\n{}", factsOf(item).name, factsOf(item).about));
  }
  if (const std::optional<std::uint64_t> from = ui.dropped()) battle.moveItem(*from, number);
}

void Screens::bag(Battle& battle) {
  const Campaign& campaign = battle.campaign();
  ui.modal({.id = "bag", .align = 0.5f, .gap = 10}, [&] {
    ui.heading("Bag");
    ui.row({.gap = 20}, [&] {
      ui.grid(3, {}, [&] {
        for (std::size_t i = 0; i < campaign.bag.size(); ++i) slot(battle, i, campaign.bag.at(i));
      });
      ui.column({}, [&] {
        for (std::size_t number = campaign.bag.size(); const sim::EntityId id : battle.party()) {
          const Unit& hero = battle.unit(id);
          ui.row({.size = {0, kSlot}, .align = 0.5f, .gap = 8}, [&] {
            slot(battle, number++, hero.weapon);
            ui.image(art_.portraitOf(hero.kind), {.size = kPortrait});
            ui.column({.size = {190, 44}, .gap = 2}, [&] {
              ui.label(fmt::format("{}  {}/{}", nameOf(hero.kind), hero.health, factsOf(hero.kind).health));
              ui.bar(healthShareOf(hero), kLeaf);
            });
          });
        }
      });
    });
    ui.label("Drag an item, or lift it with Space or Pad X.");
    if (ui.button("Close") || ui.cancelled()) page_ = Page::None;
  });
}

void Screens::dialogue(Battle& battle) {
  const Line& line = kLines.at(battle.campaign().line.value());
  ui.modal(
      {.id = "dialogue", .size = {700, 0}, .anchor = glm::vec2(0.5f, 1), .offset = {0, -kEdge}},
      [&] {
        ui.row({.gap = 12}, [&] {
          ui.image(art_.portraitOf(line.speaker), {.size = 1.5f * kPortrait});
          ui.column({.grow = 1, .gap = 0}, [&] {
            ui.richLabel(std::vector<render::TextRun>{{"  " + nameOf(line.speaker), kGold}});
            if (ui.dialogue(game::orExit(markup_.parse(line.text, {nameOf(Kind::Knight)})), {.grow = 1}))
              battle.nextLine();
          });
        });
      },
      false);
}

Request Screens::play(Battle& battle, const Board& board, const game::Input& input) {
  const game::Actions& actions = preferences_.actions;
  if (actions.pressed(input, "menu")) page_ = Page::Pause;
  if (actions.pressed(input, "bag")) page_ = Page::Bag;
  if (actions.pressed(input, "next hero")) battle.selectNext();
  if (actions.pressed(input, "end turn")) battle.endTurn();
  const Campaign& campaign = battle.campaign();
  if (campaign.line) {
    news();
    dialogue(battle);
    return Request::None;
  }
  if (campaign.phase == Phase::Won || campaign.phase == Phase::Lost) return ending(campaign);
  status(battle, board);
  partyCards(battle);
  news();
  if (page_ == Page::Bag) bag(battle);
  return page_ == Page::Pause ? pause() : Request::None;
}

}  // namespace relief::tactics
