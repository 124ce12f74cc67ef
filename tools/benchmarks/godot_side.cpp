// Godot runs godot/town.gd in a process of its own, and draws a frame for each line that it is sent.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <relief/core/file.hpp>
#include <relief/render/image_file.hpp>

#include "peer_side.hpp"

namespace relief::bench {
namespace {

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

class GodotSide final : public PeerSide {
 public:
  GodotSide(const LitWorkload& workload, GodotRenderer renderer, Batching way)
      : PeerSide("godot3-runner", "godot"), workload_(workload) {
    std::filesystem::create_directories(folder() / "godot/app_userdata/town");
    const bool isGles3 = renderer == GodotRenderer::Gles3;
    const bool merges = way == Batching::Second;
    const render::Sun sun = workload.environment.sun.value();
    orThrow(writeFile(
        folder() / "town.json",
        fmt::format(
            R"({{"port": {}, "size": [{}, {}], "pixelsPerUnit": {}, "merges": {}, "ambient": {}, "sun": [{}, {}, {}],)"
            R"("floor": {}, "still": {}, "lights": {}}})",
            port(), kPicture.x, kPicture.y, workload.camera.pixelsPerUnit, merges,
            jsonOf(workload.environment.ambient.value()), jsonOf(sun.direction), jsonOf(sun.color),
            sun.intensity, jsonOf(workload.floor), jsonOf(workload.still), jsonOf(workload.lights))));

    // Godot draws nothing while its window is covered, so each has a place of its own.
    start({"--quiet", "--audio-driver", "Dummy", "--position",
           fmt::format("{},{}", merges ? 200 : 100, isGles3 ? 100 : 200), "--video-driver",
           isGles3 ? "GLES3" : "GLES2", "--path", folder(), "--script", "town.gd"});
  }

  void prepare() override {}
  void finish() override {
    ask(fmt::format(R"({{"center": {}, "moving": {}}})", jsonOf(workload_.camera.center),
                    jsonOf(workload_.moving)));
  }

  Pixels picture() override {
    ask(R"({"picture": true})");
    return orThrow(render::readImage(folder() / "picture.png"));
  }

  std::string driver() override { return ask(R"({"driver": true})"); }

 private:
  const LitWorkload& workload_;
};

}  // namespace

std::unique_ptr<Side> godotSide(const LitWorkload& workload, GodotRenderer renderer, Batching batching) {
  return std::make_unique<GodotSide>(workload, renderer, batching);
}

}  // namespace relief::bench
