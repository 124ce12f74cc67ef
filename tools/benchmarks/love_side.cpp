// LÖVE runs love/main.lua in a process of its own, and steps or draws its ParticleSystem for each message.
#include <fmt/format.h>

#include <relief/core/file.hpp>
#include <relief/render/image_file.hpp>

#include "peer_side.hpp"

namespace relief::bench {
namespace {

class LoveSide final : public PeerSide {
 public:
  LoveSide(const PointWorkload& workload, PointTiming timing) : PeerSide("love", "love"), timing_(timing) {
    // In pixels, with y down.
    const render::Emitter& e = workload.emitter.value();
    const float scale = workload.camera.pixelsPerUnit;
    const auto luaOf = [](Color c) {
      return fmt::format("{{{}, {}, {}, {}}}", c.r / 255.0, c.g / 255.0, c.b / 255.0, c.a / 255.0);
    };
    orThrow(
        writeFile(folder() / "fountain.lua",
                  fmt::format("return {{port = {}, size = {{{}, {}}}, below = {}, rate = {}, warmup = {}, "
                              "life = {{{}, {}}}, box = {{{}, {}}},"
                              "speed = {{{}, {}}}, spread = {}, gravity = {}, drag = {}, sizes = {{{}, {}}}, "
                              "spin = {{{}, {}}}, colors = {{{}, {}}}}}",
                              port(), kPicture.x, kPicture.y, workload.camera.center.z * scale, e.rate,
                              e.warmup, e.life.low, e.life.high, e.box.x * scale, e.box.z * scale,
                              e.speed->low * scale, e.speed->high * scale, e.spreadDegrees,
                              -e.gravity.z * scale, e.drag, e.size.low * scale * e.sizeOverLife.front().value,
                              e.size.low * scale * e.sizeOverLife.back().value, e.spin.low, e.spin.high,
                              luaOf(e.colorOverLife.front().value), luaOf(e.colorOverLife.back().value))));
    start({folder()});
  }

  void prepare() override {}
  void finish() override {
    milliseconds_ = std::stod(ask(timing_ == PointTiming::WholeFrame ? "frame" : "update"));
  }
  [[nodiscard]] std::optional<double> ownMilliseconds() const override { return milliseconds_; }

  Pixels picture() override { return blurred(orThrow(render::readImage(ask("picture")))); }
  std::string driver() override { return ask("driver"); }

 private:
  PointTiming timing_;
  double milliseconds_ = 0;
};

}  // namespace

std::unique_ptr<Side> loveSide(const PointWorkload& workload, PointTiming timing) {
  return std::make_unique<LoveSide>(workload, timing);
}

}  // namespace relief::bench
