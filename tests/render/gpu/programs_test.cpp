// What a GPU's profile promises of programs: few of them, none built during play, and binaries that are kept.
#include <cstdlib>
#include <cstring>
#include <relief/core/file.hpp>
#include <relief/game/headless.hpp>
#include <relief/game/world.hpp>

#include "passes/frame.hpp"
#include "support/drawing.hpp"
#include "support/files.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

class ScopedVariable {
 public:
  ScopedVariable(const char* name, const char* value) : name_(name) {
    if (const char* before = std::getenv(name)) before_ = before;
    setenv(name, value, 1);
  }
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable() { before_ ? setenv(name_, before_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> before_;
};

// A context that is treated as a GPU's, with an empty cache.
struct GpuProfile {
  [[nodiscard]] const Device& device() const { return context.device(); }

  ScopedVariable profile{"RELIEF_PROFILE", "gpu"};
  game::Headless context = take(game::Headless::create());
  Folder cache;
  ScopedVariable cacheHome{"XDG_CACHE_HOME", cache.path().c_str()};
};

TEST_CASE("the village takes at most 20 programs, and nothing that play can bring builds another") {
  const GpuProfile forced;
  game::World world = take(game::loadWorld(inRepository("assets/village/village.json")));
  Scene& scene = world.scene;
  const SpriteId hero = scene.addSprite({.position = world.camera.center});
  Renderer own = take(Renderer::create(forced.device()));
  std::vector<float> shares;
  take(own.prepareWithProgress(scene, take(world.camera.view({64, 64})),
                               [&](float share) { shares.push_back(share); }));
  CHECK(own.stats().shadersBuilt <= 20);
  CHECK(std::ssize(shares) == own.stats().shadersBuilt);
  CHECK((std::ranges::is_sorted(shares) && shares.back() < 1));

  const glm::vec3 middle = world.camera.center;
  const std::array<std::function<void()>, 6> additions{
      [&] { scene.submitLight({.position = middle + glm::vec3(0, 0, 1), .shadows = true}); },
      [&] { scene.submitLight({.position = middle + glm::vec3(0, 0, 2), .spot = Spot{}}); },
      [&] { scene.submitDecal({.position = middle}); },
      [&] { scene.submitCutaway({.position = middle}); },
      [&] { scene.submitHighlight(hero, {.outline = kWhite, .silhouette = kBlue}); },
      [&] { scene.submit({.position = middle, .color = {255, 0, 0, 100}, .sampling = Sampling::Filtered}); }};
  for (const auto& add : additions) {
    add();
    for (const Camera& camera : {world.camera, freeCamera(middle, 30, 30, 50)}) {
      take(own.draw(scene, take(camera.view({64, 64}))));
      CHECK(own.stats().shadersBuilt == 0);
    }
  }
  CHECK(forced.device().debugMessageCount() == 0);
}

TEST_CASE("an unlit scene that gains its first light, decal, cutaway or highlight builds nothing") {
  const GpuProfile forced;
  Scene scene;
  const BrushId floor = scene.addBrush({});
  scene.addSprite({});
  const View view = take(Camera{}.view({64, 64}));
  Renderer own = take(Renderer::create(forced.device()));
  scene.submitCutaway({});  // It goes again, and the last round has nothing at all.
  take(own.prepare(scene, view));
  for (int addition = 0; addition < 5; ++addition) {
    CAPTURE(addition);
    scene.clearSubmitted();
    if (addition == 0) scene.submitLight({.position = {0, 0, 2}, .shadows = true});
    if (addition == 1) scene.submitDecal({});
    if (addition == 2) scene.submitCutaway({});
    if (addition == 3) scene.submitHighlight(floor, {.outline = kWhite});
    take(own.draw(scene, view));
    CHECK(own.stats().shadersBuilt == 0);
  }
}

TEST_CASE("on Windows the cache is in the user's local application data") {
  const GpuProfile forced;
  const ScopedVariable noHome("XDG_CACHE_HOME", "");
  const ScopedVariable local("LOCALAPPDATA", forced.cache.path().c_str());
  Scene scene;
  scene.addSprite({});
  take(take(Renderer::create(forced.device())).draw(scene, take(Camera{}.view({8, 8}))));
  CHECK(!is_empty(forced.cache.path() / "relief" / "programs"));
}

TEST_CASE("programs come from the cache at the second start, and a damaged binary is built anew") {
  const GpuProfile forced;
  Scene scene;
  scene.addSprite({.size = {{9, 9}}, .pivot = {0.5f, 0.5f}, .color = kRed});
  scene.addBrush({});
  const auto start = [&] {
    FrameDrawer frames(forced.device());
    take(frames.draw(scene.data(), take(Camera{}.view({64, 64})), false));
    Pixels pixels({64, 64});
    frames.target().read(pixels, {0, 0});
    CHECK(pixels.at(4, 4) == kRed);
    return frames.programs().countFromCache();
  };
  CHECK(start() == 0);
  CHECK(start() == 2);
  for (int damage = 0;
       const auto& file : std::filesystem::directory_iterator(forced.cache.path() / "relief" / "programs")) {
    std::string bytes = take(readFile(file));
    if (damage++ == 0) {
      bytes[bytes.size() / 2] ^= 1;
    } else {
      bytes.resize(9);
    }
    take(writeFile(file, bytes));
  }
  CHECK(start() == 0);
  CHECK(start() == 2);

  // A binary can be whole and still be refused, as after an update of the driver. A file starts with a
  // checksum and a format, and the checksum is an XOR that includes the binary's hash.
  for (const auto& file : std::filesystem::directory_iterator(forced.cache.path() / "relief" / "programs")) {
    std::string bytes = take(readFile(file));
    const auto hashOfBinary = [&] { return std::hash<std::string>{}(bytes.substr(16)); };
    std::uint64_t checksum = 0;
    std::memcpy(&checksum, bytes.data(), sizeof(checksum));
    checksum ^= hashOfBinary();
    bytes.back() ^= 1;
    checksum ^= hashOfBinary();
    std::memcpy(bytes.data(), &checksum, sizeof(checksum));
    take(writeFile(file, bytes));
  }
  CHECK(start() == 0);
  CHECK(start() == 2);
  CHECK(forced.device().debugMessageCount() == 0);
}

}  // namespace
}  // namespace relief::test
