#include "inspector/imgui_platform.hpp"

#if __has_include(<imgui_impl_glfw.h>)  // as vcpkg installs it
#include <imgui_impl_glfw.h>
#else
#include <backends/imgui_impl_glfw.h>
#endif

namespace relief::game {

void startImGuiPlatform(const Window& window) {
  ImGui_ImplGlfw_InitForOpenGL(static_cast<GLFWwindow*>(window.handle()), true);
}

void stopImGuiPlatform() { ImGui_ImplGlfw_Shutdown(); }

void beginImGuiFrame(const Window& /*window*/, const Input& /*input*/, double /*seconds*/) {
  ImGui_ImplGlfw_NewFrame();
}

}  // namespace relief::game
