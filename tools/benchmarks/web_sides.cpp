#include "web_sides.hpp"

#include <algorithm>
#include <cstring>
#include <relief/core/file.hpp>
#include <relief/render/image_file.hpp>
#include <sstream>

#include "peer_json.hpp"
#include "peer_side.hpp"
#include "view/view_constants.hpp"

namespace relief::bench {
namespace {

// web/host.js runs it.
struct Browser : PeerProcess {
  explicit Browser(const std::filesystem::path& installed) : PeerProcess("node", "web") {
    std::filesystem::create_directory_symlink(absolute(installed) / "node_modules",
                                              folder() / "node_modules");
    std::filesystem::create_directory_symlink(absolute(installed) / "relief", folder() / "relief");
  }

  std::string frame = "{}";  // This tells a peer what is new in the frame.
};

class PageSide final : public Side {
 public:
  // `script` names a file of web/, and `way` is for that.
  PageSide(std::shared_ptr<Browser> browser, WebScene scene, const char* script, const char* way)
      : browser_(std::move(browser)),
        timesMainThread_(scene == WebScene::Sprites),
        page_(browser_->ask(fmt::format(R"({{"open": "{}", "way": "{}", "scene": {}}})", script, way,
                                        static_cast<int>(scene)))) {}

  void enter() override {}
  void leave() override {}
  void prepare() override {}
  void finish() override {
    std::istringstream(call("time", browser_->frame)) >> mainThread_.emplace_back() >> whole_.emplace_back();
  }
  void startTiming() override {
    mainThread_.clear();
    whole_.clear();
  }
  [[nodiscard]] std::optional<double> ownMilliseconds() const override {
    return (timesMainThread_ ? mainThread_ : whole_).back();
  }
  [[nodiscard]] std::string remark() const override {
    const auto medianOf = [](std::vector<double> times) {
      std::ranges::sort(times);
      return times[(times.size() - 1) / 2];
    };
    return fmt::format("main thread {:.2f} ms, whole frame {:.2f} ms", medianOf(mainThread_),
                       medianOf(whole_));
  }
  Pixels picture() override {
    call("picture");
    return orThrow(render::readImage(browser_->folder() / "picture.png"));
  }
  std::string driver() override { return call("driver"); }

 private:
  std::string call(const char* name, const std::string& argument = "null") {
    return browser_->ask(
        fmt::format(R"({{"page": {}, "call": "{}", "argument": {}}})", page_, name, argument));
  }

  std::shared_ptr<Browser> browser_;
  bool timesMainThread_;
  std::string page_;
  std::vector<double> mainThread_, whole_;
};

std::string viewFieldsOf(const render::Camera& camera) {
  const render::ViewConstants view = orThrow(camera.view(kPicture).and_then(render::ViewConstants::from));
  return fmt::format(R"("origin": {}, "axis": {}, "pixelsPerUnit": {})", jsonOf(view.origin),
                     jsonOf(view.frame.axis), view.pixelsPerUnit);
}

struct Peer {
  const char *name, *script, *way;
};

// Each of these writes the files that the peers load, sets the contest's rules, and returns the peers.
std::vector<Peer> describeSprites(Browser& browser, Contest& contest) {
  const Workload workload = movingSprites(kWebSprites, true);
  orThrow(render::writePng(browser.folder() / "sheet.png", workload.sheet));
  orThrow(writeFile(browser.folder() / "scene.json",
                    fmt::format(R"({{"margin": {}, "background": {}, "actors": {}}})", kMargin,
                                jsonOf(kBackground), jsonOf(workload.actors))));
  contest.advance = [] {};
  contest.warmUpFrames = 10;  // The peers' code is optimised as it runs.
  contest.samePicture = {.levels = 3};
  return {{"PixiJS", "pixi", "particles"}, {"Phaser", "phaser", "blitter"}, {"Phaser", "phaser", "layer"}};
}

std::vector<Peer> describeTown(Browser& browser, Contest& contest) {
  LitWorkload town = peopledTown();
  orThrow(writeFile(browser.folder() / "scene.json", fmt::format("{{{}}}", fieldsOf(town))));
  contest.advance = [town, &browser]() mutable {
    town.advance();
    browser.frame = fmt::format(R"({{{}, "moving": {}}})", viewFieldsOf(town.camera), jsonOf(town.moving));
  };
  contest.samePicture = {.levels = 16, .pixels = kPicture.x * kPicture.y / 20};
  return {{"three.js", "three", "instanced"}, {"three.js", "three", "merged"}};
}

std::vector<Peer> describeSplats(Browser& browser, Contest& contest) {
  std::vector<float> numbers;
  for (const auto& [position, scale, rotation, color, opacity] : hillSplats(kWebSplats).splats)
    numbers.insert(numbers.end(), {position.x, position.y, position.z, scale.x, scale.y, scale.z, rotation.x,
                                   rotation.y, rotation.z, rotation.w, color.r, color.g, color.b, opacity});
  orThrow(writeFile(
      browser.folder() / "splats.bin",
      std::string_view(reinterpret_cast<const char*>(numbers.data()), std::span(numbers).size_bytes())));
  const auto field = std::make_shared<PointWorkload>(splatField(0));
  orThrow(writeFile(browser.folder() / "scene.json",
                    fmt::format(R"({{"background": {}}})", jsonOf(field->scene.settings().background))));
  contest.advance = [field, &browser] {
    field->advance();
    browser.frame = fmt::format("{{{}}}", viewFieldsOf(field->camera));
  };
  // Spark keeps each splat in 16 bytes, which moves some by a pixel.
  contest.samePicture = {.levels = 16, .pixels = kPicture.x * kPicture.y / 20};
  return {{"Spark", "spark", ""}};
}

}  // namespace

std::vector<std::string> timeInBrowser(Contest contest, WebScene scene, const std::filesystem::path& folder,
                                       bool isAlone) {
  if (folder.empty()) {
    fmt::print("{} is left out, since tools/bench has not set up the browser for it.\n", contest.name);
    return {};
  }
  const auto browser = std::make_shared<Browser>(folder);
  constexpr std::array kDescribers{&describeSprites, &describeTown, &describeSplats};
  const std::vector<Peer> peers = kDescribers.at(static_cast<std::size_t>(scene))(*browser, contest);
  browser->start({browser->folder() / "host.js", std::to_string(browser->port())});
  const auto pageOf = [&](const char* script, const char* way) {
    return std::make_unique<PageSide>(browser, scene, script, way);
  };
  // As in sprites-cpu, the main thread's time is that of the path which a GPU gets.
  if (scene == WebScene::Sprites) contest.entrants.push_back({"Relief", pageOf("relief", "gpu")});
  contest.entrants.push_back(
      {"Relief", pageOf("relief", ""), scene == WebScene::Sprites ? "on this driver's own path" : ""});
  for (const auto& [name, script, way] : isAlone ? std::vector<Peer>() : peers)
    contest.entrants.push_back({name, pageOf(script, way)});
  return hold(std::move(contest));
}

}  // namespace relief::bench
