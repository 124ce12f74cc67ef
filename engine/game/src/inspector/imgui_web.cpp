// A page has no GLFW, so ImGui is fed from the window's Input.
#include <imgui.h>

#include <algorithm>
#include <array>

#include "inspector/imgui_platform.hpp"

namespace relief::game {

void startImGuiPlatform(const Window& /*window*/) {
  constexpr std::array<std::pair<ImGuiKey, Button>, 11> kKeys{{{ImGuiKey_Tab, Button::Tab},
                                                               {ImGuiKey_LeftArrow, Button::Left},
                                                               {ImGuiKey_RightArrow, Button::Right},
                                                               {ImGuiKey_UpArrow, Button::Up},
                                                               {ImGuiKey_DownArrow, Button::Down},
                                                               {ImGuiKey_Home, Button::Home},
                                                               {ImGuiKey_End, Button::End},
                                                               {ImGuiKey_Delete, Button::Delete},
                                                               {ImGuiKey_Backspace, Button::Backspace},
                                                               {ImGuiKey_Enter, Button::Enter},
                                                               {ImGuiKey_Escape, Button::Escape}}};
  for (const auto& [key, button] : kKeys) ImGui::GetIO().KeyMap[key] = static_cast<int>(button);
}

void stopImGuiPlatform() {}

void beginImGuiFrame(const Window& window, const Input& input, double seconds) {
  const auto isDown = [&](Button button) { return input.held(button) || input.pressed(button); };
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = ImVec2(static_cast<float>(window.size().x), static_cast<float>(window.size().y));
  io.DeltaTime = std::max(static_cast<float>(seconds), 1e-4f);
  io.MousePos = {input.mouse.x, input.mouse.y};
  io.MouseWheel = input.wheel;
  for (int i = 0; i < 3; ++i)
    io.MouseDown[i] = isDown(static_cast<Button>(static_cast<int>(Button::MouseLeft) + i));
  for (int key = 0; key < static_cast<int>(Button::MouseLeft); ++key)
    io.KeysDown[key] = isDown(static_cast<Button>(key));
  io.KeyCtrl = isDown(Button::LeftControl) || isDown(Button::RightControl);
  io.KeyShift = isDown(Button::LeftShift) || isDown(Button::RightShift);
  io.AddInputCharactersUTF8(input.text.c_str());
}

}  // namespace relief::game
