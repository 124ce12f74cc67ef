// Godot runs godot/town.gd in a process of its own, and draws a frame for each line that it is sent.
#include <fmt/format.h>

#include <relief/core/file.hpp>
#include <relief/render/image_file.hpp>

#include "peer_json.hpp"
#include "peer_side.hpp"

namespace relief::bench {
namespace {

class GodotSide final : public PeerSide {
 public:
  GodotSide(const LitWorkload& workload, GodotRenderer renderer, Batching way)
      : PeerSide("godot3-runner", "godot"), workload_(workload) {
    std::filesystem::create_directories(folder() / "godot/app_userdata/town");
    const bool isGles3 = renderer == GodotRenderer::Gles3;
    const bool merges = way == Batching::Second;
    orThrow(writeFile(folder() / "town.json", fmt::format(R"({{"port": {}, "merges": {}, {}}})", port(),
                                                          merges, fieldsOf(workload))));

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
