#define EGL_EGL_PROTOTYPES 0
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <relief/game/headless.hpp>
#include <vector>

namespace relief::game {
namespace {

// The library and its displays stay open for the life of the process: other contexts may share them, and
// drivers do not survive being unloaded.
struct Egl {
  PFNEGLGETPROCADDRESSPROC getProcAddress = nullptr;

  Egl() {
    if (void* library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL)) {
      getProcAddress = reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(dlsym(library, "eglGetProcAddress"));
    }
  }

  template <class Function>
  Function get(const char* name) const {
    return reinterpret_cast<Function>(getProcAddress(name));
  }
};

const Egl& egl() {
  static const Egl instance;
  return instance;
}

tl::unexpected<Error> noContext(std::string_view cause) {
  return fail(
      ErrorCode::Device, "", "",
      fmt::format("no usable OpenGL context: {}. Install EGL and a driver with OpenGL 4.1; on Debian or "
                  "Ubuntu: apt install libegl1 libegl-mesa0 libgl1-mesa-dri",
                  cause));
}

// Each GPU first, then Mesa's platform that needs none.
std::vector<EGLDisplay> findDisplays() {
  std::vector<EGLDisplay> displays;
  const auto getDisplay = egl().get<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT");
  if (getDisplay == nullptr) return displays;
  const auto queryDevices = egl().get<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  const auto queryString = egl().get<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
  const char* software = std::getenv("LIBGL_ALWAYS_SOFTWARE");
  const bool wantsGpu = software == nullptr || std::string_view(software) == "0";
  std::array<EGLDeviceEXT, 16> devices{};
  EGLint count = 0;
  if (wantsGpu && queryDevices != nullptr && queryString != nullptr &&
      queryDevices(devices.size(), devices.data(), &count) == EGL_TRUE) {
    for (EGLint i = 0; i < count; ++i) {
      const char* extensions = queryString(devices.at(i), EGL_EXTENSIONS);
      if (extensions != nullptr &&
          std::string_view(extensions).find("device_software") != std::string_view::npos)
        continue;
      displays.push_back(getDisplay(EGL_PLATFORM_DEVICE_EXT, devices.at(i), nullptr));
    }
  }
  displays.push_back(getDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
  std::erase(displays, EGL_NO_DISPLAY);
  return displays;
}

EGLContext createContext(EGLDisplay display, render::GlPath path) {
  const bool isEs = path == render::GlPath::Es30;
  if (egl().get<PFNEGLBINDAPIPROC>("eglBindAPI")(isEs ? EGL_OPENGL_ES_API : EGL_OPENGL_API) != EGL_TRUE)
    return EGL_NO_CONTEXT;
  const EGLint minorVersion = path == render::GlPath::Gl43 ? 3 : 1;
  // Tests and tools want every message of the driver, and only a debug context is sure to give them.
  const std::array<EGLint, 9> attributes{EGL_CONTEXT_OPENGL_DEBUG,
                                         EGL_TRUE,
                                         EGL_CONTEXT_MAJOR_VERSION,
                                         isEs ? 3 : 4,
                                         EGL_CONTEXT_MINOR_VERSION,
                                         isEs ? 0 : minorVersion,
                                         isEs ? EGL_NONE : EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                         EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                         EGL_NONE};
  return egl().get<PFNEGLCREATECONTEXTPROC>("eglCreateContext")(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                                                                attributes.data());
}

}  // namespace

struct Headless::State {
  EGLDisplay display = EGL_NO_DISPLAY;
  EGLContext context = EGL_NO_CONTEXT;
  std::optional<render::Device> device;

  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  ~State() {
    if (context == EGL_NO_CONTEXT) return;
    setCurrent(context);
    device.reset();
    setCurrent(EGL_NO_CONTEXT);
    egl().get<PFNEGLDESTROYCONTEXTPROC>("eglDestroyContext")(display, context);
  }

  void setCurrent(EGLContext current) const {
    egl().get<PFNEGLMAKECURRENTPROC>("eglMakeCurrent")(display, EGL_NO_SURFACE, EGL_NO_SURFACE, current);
  }
};

Result<Headless> Headless::create(std::optional<render::GlPath> path) {
  if (egl().getProcAddress == nullptr) return noContext("libEGL.so.1 is not installed");
  std::string_view cause = "EGL found no driver";
  for (EGLDisplay display : findDisplays()) {
    if (egl().get<PFNEGLINITIALIZEPROC>("eglInitialize")(display, nullptr, nullptr) != EGL_TRUE) continue;
    const bool isEs = path == render::GlPath::Es30;
    cause = isEs ? "the driver does not offer OpenGL ES 3.0" : "the driver does not offer OpenGL 4.1 core";
    auto state = std::make_unique<State>();
    state->display = display;
    state->context = createContext(display, path.value_or(render::GlPath::Gl43));
    if (state->context == EGL_NO_CONTEXT && !isEs)
      state->context = createContext(display, render::GlPath::Gl41);
    if (state->context == EGL_NO_CONTEXT) continue;
    state->setCurrent(state->context);
    auto device = render::Device::create(egl().getProcAddress, path);
    if (!device) return fail(device.error());
    state->device = std::move(*device);
    return Headless(std::move(state));
  }
  return noContext(cause);
}

Headless::Headless(std::unique_ptr<State> state) : state_(std::move(state)) {}
Headless::Headless(Headless&&) noexcept = default;
Headless& Headless::operator=(Headless&&) noexcept = default;
Headless::~Headless() = default;

const render::Device& Headless::device() const { return state_->device.value(); }
void Headless::makeCurrent() const { state_->setCurrent(state_->context); }
void Headless::release() const { state_->setCurrent(EGL_NO_CONTEXT); }

}  // namespace relief::game
