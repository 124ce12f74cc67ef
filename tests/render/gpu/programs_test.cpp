// What a GPU's profile promises of programs: few of them, none built during play, and binaries that are kept.
#include <cstdlib>
#include <cstring>
#include <relief/core/file.hpp>
#include <relief/game/headless.hpp>
#include <relief/game/world.hpp>

#include "passes/frame.hpp"
#include "support/drawing.hpp"
#include "support/files.hpp"
#include "support/stage.hpp"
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
  explicit GpuProfile(const char* words = "gpu") : profile("RELIEF_PROFILE", words) {}
  [[nodiscard]] const Device& device() const { return context.device(); }

  ScopedVariable profile;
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

Pixels pictureOf(FrameDrawer& frames, const Scene& scene, const View& view, std::optional<Piece> piece = {}) {
  take(frames.draw(scene.data(), view, false, piece));
  Pixels pixels(frames.size());
  frames.target().read(pixels, {0, 0});
  return pixels;
}

void submitCrowd(Scene& scene, std::size_t count, ImageId image = ImageId::White) {
  Random random(3);
  scene.clearSubmitted();
  for (std::size_t i = 0; i < count; ++i)
    scene.submit({.image = image, .position = random.inside({-0.5f, -0.5f, 0}, {0.5f, 0.5f, 0})});
}

TEST_CASE("a large batch gets a specialised program, which no frame waits for and no capture uses") {
  const bool isStrict = GENERATE(false, true);  // A strict driver cannot build in the background.
  const GpuProfile forced(isStrict ? "gpu,strict" : "gpu");
  Folder shaders;
  shaders.write("drawables/quads/quad.frag",
                "layout(location = 0) out vec4 color;\nvoid main() {\n#ifdef GENERAL\n"
                "color = vec4(1, 0, 0, 1);\n#else\ncolor = vec4(0, 1, 0, 1);\n#endif\n}\n");
  FrameDrawer frames(forced.device());
  take(frames.useShaders(take(builtInShaders().withFilesOf(shaders.path()))));
  Scene scene;
  const View view = take(Camera{}.view({96, 96}));
  const auto shown = [&](std::optional<Piece> piece = {}) {
    return pictureOf(frames, scene, view, piece).at(48, 48);
  };
  submitCrowd(scene, DrawBatch::kFewestInLarge - 1);
  CHECK(shown() == kRed);
  submitCrowd(scene, DrawBatch::kFewestInLarge);
  if (isStrict) {
    CHECK((shown() == kRed && shown() == kRed));
    take(frames.warmUp(scene.data(), view, false, {}));
  }
  const auto binaries = [&] {
    return std::distance(std::filesystem::directory_iterator(forced.cache.path() / "relief" / "programs"),
                         {});
  };
  const auto binariesBefore = binaries();
  for (int frame = 0; frame < 1000 && !isStrict && shown() != kGreen;) ++frame;
  CHECK((shown() == kGreen && binaries() == binariesBefore));
  CHECK(shown(Piece{.whole = {96, 96}}) == kRed);
}

TEST_CASE("crowds and particles look the same with their own programs as with the general ones") {
  const bool isLit = GENERATE(false, true);
  const GpuProfile forced;
  Scene scene;
  if (isLit) scene.setEnvironment({.ambient = Color{90, 90, 120}, .sun = Sun{.shadows = false}});
  submitCrowd(scene, 40'000, take(scene.addImage(figure({6, 9}, kYellow))));
  scene.addEmitter({.burst = 40'000,
                    .speed = Range{0.5f, 3},
                    .spreadDegrees = 80,
                    .size = 0.1f,
                    .color = {0, 90, 255, 60}});
  scene.advanceParticles(0.3);
  const View view = take(Camera{}.view({96, 96}));
  FrameDrawer frames(forced.device());
  take(frames.warmUp(scene.data(), view, false, {}));
  CHECK(std::ranges::count(frames.programs().all(), false, &Variant::isGeneral) == 2);
  const Pixels general = pictureOf(frames, scene, view, Piece{.whole = {96, 96}});
  CHECK(difference(general, pictureOf(frames, scene, view), 1) == "");
  CHECK(general.at(48, 48) != kBlack);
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
