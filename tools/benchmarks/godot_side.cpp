// Godot runs godot/town.gd in a process of its own, and draws a frame for each line that it is sent.
#include <arpa/inet.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <relief/core/file.hpp>
#include <relief/render/image_file.hpp>

#include "side.hpp"

namespace relief::bench {
namespace {

constexpr const char* kGodot = "godot3-runner";
constexpr int kPatienceSeconds = 120;

std::string jsonOf(glm::dvec3 point) { return fmt::format("[{}, {}, {}]", point.x, point.y, point.z); }
std::string jsonOf(Color color) { return fmt::format(R"("{:02x}{:02x}{:02x}")", color.r, color.g, color.b); }
std::string jsonOf(const render::Brush& brush) {
  return fmt::format("[{}, {}, {}]", jsonOf(brush.min), jsonOf(brush.max), jsonOf(brush.finish.color));
}
std::string jsonOf(const render::Light& light) {
  return fmt::format("[{}, {}, {}, {}]", jsonOf(light.position), jsonOf(light.color), light.intensity,
                     light.radius);
}

template <class Thing>
std::string jsonOf(const std::vector<Thing>& things) {
  std::vector<std::string> texts;
  texts.reserve(things.size());
  for (const Thing& thing : things) texts.push_back(jsonOf(thing));
  return fmt::format("[{}]", fmt::join(texts, ","));
}

// What must be undone even if Godot does not start.
struct GodotProcess {
  std::filesystem::path folder;
  int listener = -1, connection = -1;
  pid_t id = 0;

  GodotProcess() = default;
  GodotProcess(const GodotProcess&) = delete;
  GodotProcess& operator=(const GodotProcess&) = delete;
  ~GodotProcess() {
    if (id != 0 && kill(id, SIGKILL) == 0) waitpid(id, nullptr, 0);
    close(connection);
    close(listener);
    std::error_code ignored;
    if (!folder.empty()) std::filesystem::remove_all(folder, ignored);
  }
};

class GodotSide final : public Side {
 public:
  GodotSide(const LitWorkload& workload, GodotRenderer renderer, Batching way) : workload_(workload) {
    std::string folder = std::filesystem::temp_directory_path() / "relief-godot-XXXXXX";
    require(mkdtemp(folder.data()) != nullptr, "cannot make a folder for it");
    process_.folder = folder;
    std::filesystem::copy(RELIEF_GODOT_PROJECT, process_.folder);
    std::filesystem::create_directories(process_.folder / "godot/app_userdata/town");
    const bool isGles3 = renderer == GodotRenderer::Gles3;
    const bool merges = way == Batching::Second;
    const render::Sun sun = workload.environment.sun.value();
    orThrow(writeFile(
        process_.folder / "town.json",
        fmt::format(
            R"({{"port": {}, "size": [{}, {}], "pixelsPerUnit": {}, "merges": {}, "ambient": {}, "sun": [{}, {}, {}],)"
            R"("floor": {}, "still": {}, "lights": {}}})",
            listenOnLoopback(), kPicture.x, kPicture.y, workload.camera.pixelsPerUnit, merges,
            jsonOf(workload.environment.ambient.value()), jsonOf(sun.direction), jsonOf(sun.color),
            sun.intensity, jsonOf(workload.floor), jsonOf(workload.still), jsonOf(workload.lights))));

    // Godot draws nothing while its window is covered, so each has a place of its own.
    std::vector<std::string> words{"env",
                                   "LANG=en_US",
                                   "XDG_DATA_HOME=" + folder,
                                   "XDG_CONFIG_HOME=" + folder,
                                   "XDG_CACHE_HOME=" + folder,
                                   kGodot,
                                   "--quiet",
                                   "--audio-driver",
                                   "Dummy",
                                   "--position",
                                   fmt::format("{},{}", merges ? 200 : 100, isGles3 ? 100 : 200),
                                   "--video-driver",
                                   isGles3 ? "GLES3" : "GLES2",
                                   "--path",
                                   folder,
                                   "--script",
                                   "town.gd"};
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    require(posix_spawnp(&process_.id, "env", nullptr, nullptr, arguments.data(), environ) == 0,
            "cannot start it");
    await(process_.listener);
    process_.connection = accept(process_.listener, nullptr, nullptr);
  }

  void enter() override {}
  void leave() override {}
  void prepare() override {}
  void finish() override {
    ask(fmt::format(R"({{"center": {}, "moving": {}}})", jsonOf(workload_.camera.center),
                    jsonOf(workload_.moving)));
  }

  Pixels picture() override {
    ask(R"({"picture": true})");
    return orThrow(render::readImage(process_.folder / "picture.png"));
  }

  std::string driver() override { return ask(R"({"driver": true})"); }

 private:
  static void require(bool condition, std::string_view problem) {
    if (!condition) throw std::runtime_error(fmt::format("{}: {}", kGodot, problem));
  }

  void await(int socket) {
    pollfd wanted{socket, POLLIN, 0};
    for (int second = 0; poll(&wanted, 1, 1000) != 1; ++second) {
      if (waitpid(process_.id, nullptr, WNOHANG) != 0) process_.id = 0;
      require(process_.id != 0, "it has stopped, or is not installed");
      require(second < kPatienceSeconds, "it does not answer");
    }
  }

  // Returns the port.
  int listenOnLoopback() {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* general = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof(address);
    process_.listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    require(bind(process_.listener, general, size) == 0 && listen(process_.listener, 1) == 0 &&
                getsockname(process_.listener, general, &size) == 0,
            "cannot open a port for it");
    return ntohs(address.sin_port);
  }

  // Godot reads a length and then the text. Its answer is a line.
  std::string ask(const std::string& text) {
    const std::string message = fmt::format("{:08}{}", text.size(), text);
    require(send(process_.connection, message.data(), message.size(), MSG_NOSIGNAL) == std::ssize(message),
            "it has gone");
    std::string answer;
    for (char letter = 0;; answer += letter) {
      await(process_.connection);
      require(read(process_.connection, &letter, 1) == 1, "it has gone");
      if (letter == '\n') return answer;
    }
  }

  const LitWorkload& workload_;
  GodotProcess process_;
};

}  // namespace

std::unique_ptr<Side> godotSide(const LitWorkload& workload, GodotRenderer renderer, Batching batching) {
  return std::make_unique<GodotSide>(workload, renderer, batching);
}

}  // namespace relief::bench
