// Makes GLFW windows with the context that the renderer needs.
#pragma once

#include <relief/game/window.hpp>

struct GLFWwindow;

namespace relief::game {

// GLFW is never shut down: that would unload the driver, which a headless context may share. Starting it
// again does nothing.
[[nodiscard]] bool startGlfw();

enum class WindowUse : std::uint8_t { Shown, Hidden };

// The error says what to install.
[[nodiscard]] Result<GLFWwindow*> openGlfwWindow(const WindowSettings& settings, WindowUse use);

}  // namespace relief::game
