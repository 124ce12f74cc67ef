// Connects the current ImGui context to a window: its input, its size and its OpenGL context.
#pragma once

#include <relief/game/window.hpp>

namespace relief::game {

void startImGuiPlatform(const Window& window);
void stopImGuiPlatform();
// `input` is the window's own, in its pixels.
void beginImGuiFrame(const Window& window, const Input& input, double seconds);

}  // namespace relief::game
