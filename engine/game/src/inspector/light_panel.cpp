#include <fmt/format.h>
#include <imgui.h>

#include <glm/gtc/type_ptr.hpp>

#include "inspector/panels.hpp"

namespace relief::game {
namespace {

std::string textOf(Color color) { return fmt::format("\"#{:02x}{:02x}{:02x}\"", color.r, color.g, color.b); }
std::string textOf(glm::vec3 way) { return fmt::format("[{:.4f}, {:.4f}, {:.4f}]", way.x, way.y, way.z); }
std::string textOf(const render::Sun& sun) {
  return fmt::format(R"({{"direction": {}, "color": {}, "intensity": {:.3f}, "shadows": {}}})",
                     textOf(glm::normalize(sun.direction)), textOf(sun.color), sun.intensity, sun.shadows);
}

// Widgets for values that the level has too.
struct LightWidgets {
  // Ends an edit that was made with the last widget.
  void finish(bool moved, const char* pointer, const std::string& value) {
    hasMoved = hasMoved || moved;
    if (editor == nullptr || !ImGui::IsItemDeactivatedAfterEdit()) return;
    editor->edit([&](LevelDocument& level) {
      // A sun that is a model's or the game's goes into the level whole.
      const bool isNew = std::string_view(pointer).starts_with("/sun/") && level.get("/sun") == "null";
      return isNew ? level.set("/sun", textOf(sun.value())) : level.set(pointer, value);
    });
  }

  void number(const char* label, const char* pointer, float& value, float least, float most) {
    const bool moved = ImGui::SliderFloat(label, &value, least, most, "%.3f", ImGuiSliderFlags_AlwaysClamp);
    finish(moved, pointer, fmt::format("{:.3f}", value));
  }

  void color(const char* label, const char* pointer, Color& value) {
    glm::vec3 shares = glm::vec3(value.r, value.g, value.b) / 255.0f;
    const bool moved = ImGui::ColorEdit3(label, glm::value_ptr(shares));
    const glm::u8vec3 bytes = glm::round(glm::clamp(shares, 0.0f, 1.0f) * 255.0f);
    value = {bytes.x, bytes.y, bytes.z};
    finish(moved, pointer, textOf(value));
  }

  void sunDirection(glm::vec3& direction) {
    glm::vec2 degrees = glm::degrees(glm::vec2(std::atan2(-direction.y, -direction.x),
                                               std::atan2(-direction.z, glm::length(glm::vec2(direction)))));
    const auto slide = [&](const char* label, float& angle, float least, float most) {
      const bool moved = ImGui::SliderFloat(label, &angle, least, most, "%.0f", ImGuiSliderFlags_AlwaysClamp);
      const glm::vec2 turn = glm::radians(degrees);
      if (moved)
        direction =
            -glm::vec3(std::cos(turn.y) * glm::vec2(std::cos(turn.x), std::sin(turn.x)), std::sin(turn.y));
      finish(moved, "/sun/direction", textOf(direction));
    };
    slide("Bearing", degrees.x, -180, 180);
    slide("Height", degrees.y, 1, 89);
  }

  // Returns whether there is one.
  template <class Value>
  bool toggle(const char* label, const char* pointer, std::optional<Value>& value, const char* usual) {
    bool on = value.has_value();
    const bool moved = ImGui::Checkbox(label, &on);
    if (moved) value = on ? std::optional(Value{}) : std::nullopt;
    finish(moved, pointer, on ? usual : "null");
    return on;
  }

  LevelEditor* editor;
  const std::optional<render::Sun>& sun;
  bool hasMoved = false;
};

}  // namespace

bool showLightPanel(render::Scene& scene, LevelEditor* editor) {
  render::Environment light = scene.environment();
  LightWidgets widgets{editor, light.sun};
  if (widgets.toggle("Ambient", "/ambient", light.ambient, "\"#ffffff\""))
    widgets.color("Colour##ambient", "/ambient", *light.ambient);
  if (widgets.toggle("Sun", "/sun", light.sun, "{}")) {
    widgets.sunDirection(light.sun->direction);
    widgets.color("Colour##sun", "/sun/color", light.sun->color);
    widgets.number("Intensity", "/sun/intensity", light.sun->intensity, 0, 4);
  }
  if (widgets.toggle("Fog", "/fog", light.fog, "{}")) {
    widgets.color("Colour##fog", "/fog/color", light.fog->color);
    widgets.number("Density", "/fog/density", light.fog->density, 0, 0.5f);
    widgets.number("Falloff", "/fog/falloff", light.fog->falloff, 0, 5);
    widgets.number("Level", "/fog/height", light.fog->height, -10, 10);
    if (light.sun) widgets.number("Shafts", "/fog/shafts", light.fog->shafts, 0, 2);
  }
  if (widgets.hasMoved) scene.setEnvironment(light);
  return widgets.hasMoved;
}

}  // namespace relief::game
