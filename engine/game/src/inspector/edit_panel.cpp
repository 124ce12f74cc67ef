#include <fmt/format.h>
#include <imgui.h>

#include <charconv>

#include "inspector/panels.hpp"

namespace relief::game {
namespace {

bool buttonIf(bool enabled, const char* label) {
  ImGui::BeginDisabled(!enabled);
  const bool clicked = ImGui::Button(label);
  ImGui::EndDisabled();
  ImGui::SameLine();
  return clicked;
}

bool hasDrawOrder(const LevelEntry& entry) {
  return entry.list == "brushes" || entry.list == "sprites" || entry.list == "models";
}

int drawOrderOf(const LevelEditor& editor) {
  const std::string text = editor.level().get(editor.pointerTo("drawOrder"));
  int order = 0;
  std::from_chars(text.data(), text.data() + text.size(), order);
  return order;
}

}  // namespace

void EditPanel::pick(const std::optional<render::Pick>& picked, const World& world, LevelEditor* editor) {
  picked_ = picked;
  const WorldThing thing = (picked ? world.describe(picked->thing) : std::nullopt).value_or(WorldThing{});
  if (editor != nullptr) editor->select(thing.entry);
  if (!picked) return;
  const glm::ivec2 cell = world.cellOf(*picked);
  description_ = fmt::format("{:.2f} {:.2f} {:.2f}, cell {} {}{}{}", picked->point.x, picked->point.y,
                             picked->point.z, cell.x, cell.y, thing.layer.empty() ? "" : " of ", thing.layer);
}

// Round what was clicked, in quarter units, so that the level's numbers stay short.
sim::Block EditPanel::hole() const {
  const glm::dvec3 middle = glm::round(picked_.value_or(render::Pick{}).point * 4.0) / 4.0;
  const double half = std::round(holeSize_ * 4) / 8;
  return {middle - half, middle + half};
}

void EditPanel::takeShortcuts(const Input& input, LevelEditor& editor) {
  const auto way = [&](Button more, Button less) {
    return (input.pressed(more) ? 1 : 0) - (input.pressed(less) ? 1 : 0);
  };
  const glm::dvec3 steps(way(Button::Right, Button::Left), way(Button::Up, Button::Down),
                         way(Button::PageUp, Button::PageDown));
  if (steps != glm::dvec3(0)) editor.move(steps * double{step_});
  if (const int more = way(Button::Equal, Button::Minus);
      more != 0 && editor.selected() && hasDrawOrder(*editor.selected()))
    editor.setDrawOrder(drawOrderOf(editor) + more);
  if (input.pressed(Button::D)) editor.duplicate({step_, 0, 0});
  if (input.pressed(Button::B) && picked_) editor.breach(hole());
  if (input.pressed(Button::Z)) editor.undo();
  if (input.pressed(Button::Y)) editor.redo();
  if (input.pressed(Button::S)) editor.save();
}

void EditPanel::showEntry(LevelEditor& editor) {
  const LevelEntry entry = editor.selected().value_or(LevelEntry{});
  const std::string id = editor.level().get(editor.pointerTo("id"));
  ImGui::Text("%s[%zu] %s", entry.list.c_str(), entry.index, id != "null" ? id.c_str() : "");
  constexpr std::array kWays{"-x", "+x", "-y", "+y", "-z", "+z"};
  for (int way = 0; way < 6; ++way) {
    glm::dvec3 offset(0);
    offset[way / 2] = way % 2 == 0 ? -step_ : step_;
    if (buttonIf(true, kWays.at(way))) editor.move(offset);
  }
  ImGui::NewLine();
  if (ImGui::SliderFloat("Step", &step_, 0.125f, 4, "%.3f", ImGuiSliderFlags_AlwaysClamp))
    step_ = std::round(step_ * 8) / 8;
  if (int order = drawOrderOf(editor);
      hasDrawOrder(entry) &&
      ImGui::InputInt("drawOrder", &order, 1, 10, ImGuiInputTextFlags_EnterReturnsTrue))
    editor.setDrawOrder(order);
  if (entry.list == "brushes")
    ImGui::SliderFloat("Hole", &holeSize_, 0.5f, 6, "%.2f", ImGuiSliderFlags_AlwaysClamp);
  if (buttonIf(true, "Duplicate")) editor.duplicate({step_, 0, 0});
  if (buttonIf(entry.list == "brushes" && picked_, "Breach")) editor.breach(hole());
  ImGui::NewLine();
}

void EditPanel::show(LevelEditor* editor) {
  ImGui::TextWrapped("%s", picked_ ? description_.c_str() : "Click a thing to pick it.");
  if (editor == nullptr) {
    ImGui::TextWrapped("Only a level can be edited.");
    return;
  }
  if (editor->selected()) showEntry(*editor);
  if (buttonIf(editor->canUndo(), "Undo")) editor->undo();
  if (buttonIf(editor->canRedo(), "Redo")) editor->redo();
  if (buttonIf(!editor->isSaved(), "Save")) editor->save();
  ImGui::TextUnformatted(editor->isSaved() ? "saved" : "not saved");
  if (!editor->note().empty()) ImGui::TextWrapped("%s", editor->note().c_str());
}

void EditPanel::mark(World& world, const LevelEditor& editor) {
  constexpr render::Highlight kSelected{.outline = {255, 200, 60}, .silhouette = {255, 200, 60, 60}};
  const std::optional<LevelEntry>& entry = editor.selected();
  if (!entry) return;
  for (const WorldBrush& brush : world.brushes) {
    if (entry->list == "brushes" && brush.index == entry->index)
      world.scene.submitHighlight(brush.id, kSelected);
  }
  if (entry->list != "sprites" && entry->list != "models") return;
  for (const WorldThing& thing : world.things) {
    if (thing.entry == entry) world.scene.submitHighlight(thing.thing, kSelected);
  }
}

}  // namespace relief::game
