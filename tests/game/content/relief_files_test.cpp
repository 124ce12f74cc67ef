// Depth art, ramps, yaws and transparency as levels, maps and sheets give them.
#include <fmt/format.h>

#include <relief/render/image_file.hpp>
#include <relief/sim/character.hpp>

#include "support/drawing.hpp"
#include "support/maps.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace game;
using namespace render;

// It has a picture of 64x64, and depth maps whose values are all 3/4.
struct ReliefFolder : Folder {
  ReliefFolder() {
    write("art.png", Pixels({64, 64}, kGreen));
    write("depth.png", take(encodeDepthMap(Pixels({64, 64}, {191, 255, 0}))));
    write("depth-8.png", Pixels({64, 64}, {191, 191, 191}));
    write("small.png", Pixels({64, 32}, kWhite));
  }

  Result<World> level(const std::string& keys) {
    return loadWorld(write("level.json", R"({"relief": 1, )" + keys + "}"));
  }
  Result<World> map(const std::string& ofTileset, const std::string& ofTile, const char* tileWidth = "64") {
    return loadWorld(
        write("map.tmx",
              fmt::format(
                  R"(<map orientation="isometric" width="1" height="1" tilewidth="64" tileheight="32">
           <tileset firstgid="1" tilewidth="{}" tileheight="64">{}<image source="art.png"/><tile id="0">{}</tile></tileset>
           {}</map>)",
                  tileWidth, properties(ofTileset), properties(ofTile), csvLayer("things", "1"))),
        MapOrder::Placed);
  }
};

// Returns how far towards the viewer the art lies that is drawn just above `position`.
double reliefAt(const World& world, glm::dvec3 position) {
  const View view = take(Camera{.center = position}.view({64, 64}));
  const auto pick = take(renderer().pick(world.scene, view, glm::vec2(32.5f, 28.5f)));
  REQUIRE(pick);
  return glm::dot(pick->point - position, glm::normalize(glm::dvec3(1, -1, std::sqrt(2.0 / 3))));
}

TEST_CASE("a depth map of 16 or 8 bits is read as stored, for a sprite and for a tile") {
  ReliefFolder folder;
  for (const auto& [name, value] : {std::pair("depth.png", 49151 / 65535.0), {"depth-8.png", 191 / 255.0}}) {
    const World sprite = take(folder.level(fmt::format(
        R"("sprites": [{{"image": "art.png", "shape": "depth", "depthMap": "{}", "depthRange": [-2, 6]}}])",
        name)));
    CHECK(reliefAt(sprite, {0, 0, 0}) == Near((8 * value) - 2, 1e-3));
    const std::string maps = fmt::format("depthMap={} depthRange=-2,6", name);
    CHECK(reliefAt(take(folder.map(maps, "")), {0.5, -0.5, 0}) == Near((8 * value) - 2, 1e-3));
    CHECK(reliefAt(take(folder.map("", maps + " shape=depth")), {0.5, -0.5, 0}) ==
          Near((8 * value) - 2, 1e-3));
  }
}

TEST_CASE("a depth map of the wrong size or kind is refused with its cause") {
  ReliefFolder folder;
  folder.write("words.png", "not a picture");
  for (const auto& [name, cause] : {std::pair("small.png", "64x32"),
                                    {"art.png", "pixel (0, 0): a depth map must be grey"},
                                    {"words.png", "words.png"},
                                    {"gone.png", "cannot read the file"}}) {
    const std::string error = errorOf(folder.level(
        fmt::format(R"("sprites": [{{"image": "art.png", "shape": "depth", "depthMap": "{}"}}])", name)));
    CHECK(error == Containing{"sprites[0].depthMap"});
    CHECK(error == Containing{cause});
    CHECK(errorOf(folder.map(std::string("depthMap=") + name, "")) == Containing{cause});
  }
  CHECK(errorOf(folder.level(R"("sprites": [{"image": "art.png", "shape": "depth"}])")) ==
        Containing{"needs a \"depthMap\""});
  CHECK(errorOf(folder.map("depthMap=depth.png depthRange=2", "")) == Containing{"expected two numbers"});
  CHECK(errorOf(folder.level(R"("sprites": [{"image": "art.png", "yaws": 5}])")) == Containing{"1, 4 or 8"});
  CHECK(errorOf(folder.map("", "yaws=4")) == Containing{"map.tmx"});
  CHECK(take(folder.map("", "yaws=4", "16")).maps.size() == 1);
}

TEST_CASE("the new keys leave a digest alone at their defaults, and reach the scene otherwise") {
  ReliefFolder folder;
  const World plain = take(folder.level(R"("view": {"mode": "iso"}, "sprites": [{"image": "art.png"}])"));
  CHECK(take(folder.level(R"("view": {"mode": "iso", "yaw": 0}, "transparency": "sorted",
                             "sprites": [{"image": "art.png", "rise": "+x", "depthRange": [-1, 1], "yaws": 1}])"))
            .digest == plain.digest);
  const World world = take(folder.level(R"("view": {"mode": "iso", "yaw": 90}, "transparency": "exact",
                                           "emitters": [{"rate": 5, "trail": {"seconds": 0.5, "width": 2}}])"));
  CHECK(world.camera.yawDegrees == 90);
  CHECK(world.scene.environment().transparency == Transparency::Exact);
  CHECK(world.scene.emitter(world.emitters[0]).trail.value().seconds == 0.5f);
}

// Returns where a small walker ends up after pushing that way for `units`, with the ground at 0.
glm::vec3 walkOver(const World& world, glm::vec3 start, glm::vec2 way, float units) {
  sim::Colliders colliders;
  colliders.add({sim::obbOf({{-9, -9, -1}, {9, 9, 0}})});
  for (const sim::Collider& solid : world.solids) colliders.add(solid);
  sim::Character walker{.position = start, .size = {0.2f, 0.2f, 1}};
  for (int step = 0; step < 100; ++step) sim::moveCharacter(colliders, walker, {way * (units / 100), -0.1f});
  return walker.position;
}

TEST_CASE("a solid ramp is a slope from its low end, and a wall from its high end and its sides") {
  ReliefFolder folder;
  for (const auto& [rise, way] :
       {std::pair("+x", glm::vec2(1, 0)), {"-x", {-1, 0}}, {"+y", {0, 1}}, {"-y", {0, -1}}}) {
    CAPTURE(rise);
    const World sprite = take(folder.level(fmt::format(
        R"("sprites": [{{"image": "art.png", "shape": "ramp", "box": [2, 2, 1], "rise": "{}", "solid": true}}])",
        rise)));
    for (const float units : {1.0f, 1.5f, 2.2f}) {
      const glm::vec3 end = walkOver(sprite, {-1.5f * way, 0}, way, units);
      CHECK(end.z > 0.2f);
      CHECK(end.z == Near((glm::dot(glm::vec2(end), way) + 1.1f) / 2, 0.01));
    }
    CHECK(walkOver(sprite, {1.5f * way, 0}, -way, 1) == Near(glm::vec3(1.1f * way, 0), 0.02));
    const glm::vec2 across(way.y, way.x);
    CHECK(walkOver(sprite, {0.8f * way + 1.5f * across, 0}, -across, 1) ==
          Near(glm::vec3(0.8f * way + 1.1f * across, 0), 0.02));
    sim::Colliders wedge;
    for (const sim::Collider& solid : sprite.solids) wedge.add(solid);
    CHECK(wedge.raycast({0.8f * way + 2.0f * across, 0.3f}, {0.8f * way, 0.3f}).value().position ==
          Near(glm::vec3(0.8f * way + across, 0.3f), 0.01));
    CHECK(sprite.sourceOf(sprite.solids.back()).value().kind == SolidSource::Kind::Sprite);

    const World tile = take(folder.map("", fmt::format("shape=ramp height=0.5 solid=true rise={}", rise)));
    const glm::vec2 middle(0.5f, -0.5f);
    const glm::vec3 end = walkOver(tile, {middle - way, 0}, way, 1.2f);
    CHECK(end.z > 0.3f);
    CHECK(end.z == Near((glm::dot(glm::vec2(end) - middle, way) + 0.6f) / 2, 0.01));
  }
}

TEST_CASE("a tile object keeps its depth map when it is scaled, and its ramp is flipped with it") {
  ReliefFolder folder;
  const auto objectOf = [&](const std::string& given, const std::string& attributes) {
    return take(loadWorld(
        folder.write("map.tmx",
                     fmt::format(
                         R"(<map orientation="isometric" width="1" height="1" tilewidth="64" tileheight="32">
           <tileset firstgid="1" tilewidth="64" tileheight="64"><image source="art.png"/><tile id="0">{}</tile></tileset>
           <objectgroup><object x="0" y="0" {}/></objectgroup></map>)",
                         properties(given), attributes)),
        MapOrder::Placed));
  };
  const std::string relief = "depthMap=depth.png depthRange=-2,6";
  CHECK(reliefAt(objectOf(relief, R"(gid="1" width="90" height="90")"), {0, 0, 0}) > 3);
  CHECK(objectOf("shape=ramp solid=true rise=-x", R"(gid="2147483649")").solids ==
        objectOf("shape=ramp solid=true rise=+y", R"(gid="1")").solids);
}

TEST_CASE("a sheet that the first version of the baker wrote is a whole entry of a level") {
  ReliefFolder folder;
  const World world =
      take(folder.level(fmt::format(R"("sprites": [{{"sheet": "{}", "shape": "depth", "yaws": 4}}])",
                                    inRepository("tests/samples/sheets/baked-1.json").string())));
  // The model is a box from (-0.5, -0.25, 0) to (0.5, 0.25, 1).
  for (const float yaw : {0.0f, 90.0f, 180.0f, 270.0f}) {
    const View view = take(Camera{.yawDegrees = yaw}.view({96, 96}));
    for (const glm::dvec3 point : {glm::dvec3(0.4, 0.15, 1), {-0.4, -0.15, 1}}) {
      const auto pick = take(renderer().pick(world.scene, view, view.worldToPixel(point)));
      REQUIRE(pick);
      CHECK(pick->point == Near(point, 0.05));
      CHECK(pick->face == Face::Top);
    }
  }
}

}  // namespace
}  // namespace relief::test
