#include <imgui.h>

#if __has_include(<imgui_impl_opengl3.h>)  // as vcpkg installs it
#include <imgui_impl_opengl3.h>
#else
#include <backends/imgui_impl_opengl3.h>
#endif

#include <algorithm>
#include <map>
#include <relief/game/inspector.hpp>

#include "app/app_state.hpp"
#include "inspector/imgui_platform.hpp"
#include "inspector/panels.hpp"

namespace relief::game {
namespace {

// ImGui goes on gathering clicks and letters while it is not shown.
void dropInput() {
  ImGuiIO& io = ImGui::GetIO();
  std::ranges::fill(io.MouseDown, false);
  io.MouseWheel = io.MouseWheelH = 0;
  io.InputQueueCharacters.resize(0);
}

}  // namespace

struct Inspector::State {
  explicit State(App& owner) : app(owner) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    if (context == nullptr) return;
    ImGui::SetCurrentContext(context);
    ImGui_ImplOpenGL3_Shutdown();
    stopImGuiPlatform();
    ImGui::DestroyContext(context);
  }

  // After a lost context the back end's objects are gone, and shutting it down would try to delete them.
  void startDrawing(const render::Device& device) {
    ImGui::MemFree(std::exchange(ImGui::GetIO().BackendRendererUserData, nullptr));
    ImGui_ImplOpenGL3_Init(device.path() == render::GlPath::Es30 ? "#version 300 es" : "#version 410 core");
    restorations = device.restorations();
  }

  void start(const Window& window) {
    context = ImGui::CreateContext();
    ImGui::SetCurrentContext(context);
    startImGuiPlatform(window);
    startDrawing(window.device());
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    beginImGuiFrame(window, {}, 0);
    // Where the window system counts in units larger than pixels, it has magnified already.
    const float scale = window.scale() / std::max(io.DisplayFramebufferScale.x, 1.0f);
    ImGui::GetStyle().ScaleAllSizes(scale);
    io.FontGlobalScale = scale;
  }

  // Returns whether the light was set.
  bool showWindow(World& world, LevelEditor* edited) {
    const ImVec2 room = ImGui::GetIO().DisplaySize;
    const float em = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({room.x - em, em}, ImGuiCond_Appearing, {1, 0});
    ImGui::SetNextWindowSizeConstraints({22 * em, 0}, {22 * em, std::max(room.y - (2 * em), 4 * em)});
    bool setsLight = false;
    if (ImGui::Begin("Inspector", &isOpen, ImGuiWindowFlags_AlwaysAutoResize)) {
      ImGui::PushItemWidth(-6 * em);
      if (ImGui::CollapsingHeader("Edit", ImGuiTreeNodeFlags_DefaultOpen)) editPanel.show(edited);
      if (ImGui::CollapsingHeader("Frame", ImGuiTreeNodeFlags_DefaultOpen))
        framePanel.show(app, app.state_->soundBytes());
      if (ImGui::CollapsingHeader("Sun and fog", ImGuiTreeNodeFlags_DefaultOpen))
        setsLight = showLightPanel(world.scene, edited);
      ImGui::PopItemWidth();
    }
    ImGui::End();
    return setsLight;
  }

  App& app;
  ImGuiContext* context = nullptr;
  int restorations = 0;  // ImGui's OpenGL objects were made after so many.
  bool isOpen = false;
  std::map<std::filesystem::path, LevelEditor> editors;  // so that a change of level loses no edit
  LevelEditor* editor = nullptr;
  FramePanel framePanel;
  EditPanel editPanel;
};

Inspector::Inspector(App& app) : state_(std::make_unique<State>(app)) {}
Inspector::~Inspector() { state_->app.state_->inspects = false; }

void Inspector::setLevel(const LevelDocument& level) {
  const auto [editor, isNew] = state_->editors.try_emplace(level.file(), level);
  if (!isNew) editor->second.follow(level);
  state_->editor = &editor->second;
}

void Inspector::setOpen(bool open) { state_->isOpen = open; }
bool Inspector::isOpen() const { return state_->isOpen; }

Inspector::Edits Inspector::draw(World& world, const render::View& view) {
  State& state = *state_;
  App::State& app = *state.app.state_;
  LevelEditor* editor = state.editor;
  Edits edits;
  const bool inspected = app.inspects;
  if (app.isSeen) app.inspects = state.isOpen && app.window && view.size.x > 0 && view.size.y > 0;
  if (!app.inspects || !app.isSeen) {
    state.app.draw(world.scene, view);
  } else {
    if (state.context == nullptr) state.start(*app.window);
    ImGui::SetCurrentContext(state.context);
    if (state.restorations != app.window->device().restorations()) state.startDrawing(app.window->device());
    ImGui_ImplOpenGL3_NewFrame();
    beginImGuiFrame(*app.window, app.polled, app.seconds);
    if (!inspected) dropInput();
    ImGui::NewFrame();
    app.hidesMouse = ImGui::GetIO().WantCaptureMouse;
    app.hidesKeys = ImGui::GetIO().WantTextInput;
    if (app.unhidden.pressed(Button::MouseLeft) && !app.hidesMouse)
      state.editPanel.pick(state.app.pick(world.scene, view), world, editor);
    if (editor != nullptr && !app.hidesKeys && holdsControl(app.unhidden))
      state.editPanel.takeShortcuts(app.unhidden, *editor);
    edits.light = state.showWindow(world, editor);
    if (editor != nullptr) EditPanel::mark(world, *editor);
    state.app.draw(world.scene, view);
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  }
  if (editor != nullptr) edits.level = editor->takeChange();
  return edits;
}

}  // namespace relief::game
