#include "streaming.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <random>
#include <relief/core/file.hpp>
#include <relief/game/app.hpp>
#include <relief/game/headless.hpp>
#include <relief/game/world_stream.hpp>
#include <relief/render/image_file.hpp>
#include <set>

#include "contest.hpp"
#include "memory.hpp"

namespace relief::bench {
namespace {

constexpr glm::ivec2 kStreamedMaps(250, 4);
constexpr int kMapSide = 24;  // It is in cells, of 32 pixels.

Pixels noisyPixels(glm::ivec2 size, std::mt19937& random) {
  const auto base = static_cast<unsigned>(random());
  const auto channel = [&](unsigned shift) {
    return static_cast<std::uint8_t>(((base >> shift) % 192) + (random() % 64));
  };
  Pixels pixels(size);
  for (Color& color : pixels.data()) color = {channel(0), channel(8), channel(16), 255};
  return pixels;
}

// A world in a folder that lasts as long as this does. Each two columns of maps have art of their own: 64
// tiles of ground, and 8 tall solid ones that stand on one cell in twelve.
class GeneratedWorld {
 public:
  GeneratedWorld() {
    std::mt19937 random(1);
    for (int region = 0; region < kStreamedMaps.x / 2; ++region) {
      orThrow(
          render::writePng(folder / fmt::format("ground-{}.png", region), noisyPixels({256, 256}, random)));
      orThrow(render::writePng(folder / fmt::format("tall-{}.png", region), noisyPixels({256, 64}, random)));
    }
    for (int i = 0; i < kStreamedMaps.x * kStreamedMaps.y; ++i)
      orThrow(writeFile(mapFile(i), mapText(i, random)));
    orThrow(
        writeFile(folder / "long.world", fmt::format(R"({{"patterns": [{{"regexp": "map-(\\d+)-(\\d+).tmx",)"
                                                     R"( "multiplierX": {0}, "multiplierY": {0}}}]}})",
                                                     32 * kMapSide)));
  }
  GeneratedWorld(const GeneratedWorld&) = delete;
  GeneratedWorld& operator=(const GeneratedWorld&) = delete;
  ~GeneratedWorld() {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  }

  [[nodiscard]] std::filesystem::path mapFile(int index) const {
    return folder / fmt::format("map-{}-{}.tmx", index / kStreamedMaps.y, index % kStreamedMaps.y);
  }

  std::filesystem::path folder =
      std::filesystem::temp_directory_path() / fmt::format("relief-bench-{}", std::random_device()());

 private:
  static std::string mapText(int index, std::mt19937& random) {
    std::string ground;
    std::string tall;
    for (int i = 0; i < kMapSide * kMapSide; ++i) {
      ground += fmt::format("{}{}", i > 0 ? "," : "", 1 + (random() % 64));
      tall += fmt::format("{}{}", i > 0 ? "," : "", random() % 12 == 0 ? 65 + (random() % 8) : 0);
    }
    return fmt::format(
        R"(<map orientation="orthogonal" width="{0}" height="{0}" tilewidth="32" tileheight="32">)"
        R"(<tileset firstgid="1" tilewidth="32" tileheight="32"><image source="ground-{1}.png"/></tileset>)"
        R"(<tileset firstgid="65" tilewidth="32" tileheight="64"><image source="tall-{1}.png"/></tileset>)"
        R"(<layer><data encoding="csv">{2}</data></layer><layer name="collisions"><data encoding="csv">{3}</data></layer>)"
        R"(<objectgroup><object type="guard" x="64" y="64"/></objectgroup></map>)",
        kMapSide, index / kStreamedMaps.y / 2, ground, tall);
  }
};

}  // namespace

std::vector<std::string> timeStreamWalk(std::optional<render::GlPath> path) {
  constexpr float kCellsPerFrame = 0.75f;
  const GeneratedWorld files;
  const game::Headless context = orThrow(game::Headless::create(path));
  render::Renderer renderer = orThrow(render::Renderer::create(context.device()));
  game::WorldStream stream = orThrow(game::WorldStream::open(files.folder / "long.world", {.reach = 26}));
  game::World& world = stream.world();
  std::set<std::size_t> crossed;
  stream.onArrival([&](std::size_t map) { crossed.insert(map); });
  sim::Simulation simulation;
  sim::Spawner spawner;
  spawner.on("guard", [](sim::Simulation&, sim::EntityId, const sim::Spawn&) {});

  megabytesGrown();
  std::vector<double> times;
  double early = 0;
  for (glm::vec3 place(0, -kMapSide * kStreamedMaps.y / 2, 0); place.x < kMapSide * kStreamedMaps.x;
       place.x += kCellsPerFrame) {
    const auto start = std::chrono::steady_clock::now();
    stream.step(simulation, spawner, {&place, 1});
    world.camera.center = place;
    const render::View view = orThrow(world.camera.view(kPicture));
    stream.show(view);
    orThrow(renderer.draw(world.scene, view));
    context.device().finish();
    times.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    if (early == 0 && crossed.size() >= 10) early = peakMegabytes();
  }
  if (crossed.size() != world.maps.size()) throw std::runtime_error("the walk has missed some maps");
  std::ranges::sort(times);
  const double median = times[times.size() / 2];
  const double slow = times[times.size() * 99 / 100];
  fmt::print("stream-walk: {} maps in {} frames\n", crossed.size(), times.size());
  fmt::print("  frames       {:8.2f} ms at the median, {:.2f} ms at the 99th percentile: {:.2f} times\n",
             median, slow, slow / median);
  fmt::print("  memory       {:8.1f} MB with ten maps, {:.1f} MB at most: {:.2f} times\n", early,
             peakMegabytes(), peakMegabytes() / early);
  return {
      fmt::format(R"({{"name": "stream-walk", "peer": null, "oursMs": {:.3f}, "peerMs": null}})", median)};
}

void reportAssetMemory(std::optional<render::GlPath> path) {
  const game::Headless context = orThrow(game::Headless::create(path));
  render::Renderer renderer = orThrow(render::Renderer::create(context.device()));
  const auto draw = [&](const render::Scene& scene, const render::Camera& camera) {
    orThrow(renderer.draw(scene, orThrow(camera.view(kPicture))));
    context.device().finish();
  };
  fmt::print("asset-memory\n");

  const GeneratedWorld files;
  const render::Assets store;
  game::World world;
  double early = 0;
  megabytesGrown();
  for (int i = 0; i < kStreamedMaps.x * kStreamedMaps.y; ++i) {
    world = orThrow(game::loadWorld(files.mapFile(i), game::MapOrder::Placed, store));
    draw(world.scene, world.camera);
    if (i == 9) early = peakMegabytes();
  }
  fmt::print("  {:.1f} MB after 10 changes of map, and {:.1f} MB after 1,000\n", early, peakMegabytes());

  render::Scene scene;
  static_cast<void>(orThrow(scene.addFont(game::asset("ui/pixel.ttf"))));
  draw(scene, {});
  megabytesGrown();
  for (int size = 16; size <= 250; ++size) {
    scene.clearSubmitted();
    scene.overlay().text("The quick brown fox jumps\nover the lazy dog, 0123456789", {0, 0},
                         {.size = static_cast<float>(size), .outline = kBlack});
    draw(scene, {});
  }
  fmt::print("  {:.0f} MB more for text that grows from 16 to 250 pixels\n", megabytesGrown());

  std::mt19937 random(2);
  scene = render::Scene();
  for (int i = 0; i < 100; ++i) {
    scene.addSprite({.image = orThrow(scene.addImage(noisyPixels({1024, 1024}, random))),
                     .position = glm::ivec3(i % 10, i / 10, 0),
                     .size = {{1, 1}}});
  }
  draw(scene, {});
  fmt::print(
      "  {:.0f} MB in all with a hundred images of 1024x1024, whose atlas is {:.2f} times their texels\n",
      peakMegabytes(), static_cast<double>(renderer.stats().atlasBytes) / (100 << 22));
}

}  // namespace relief::bench
