// The splat formats: each gives back what was written, and refuses what is cut short or claims too much.
#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <limits>
#include <relief/core/file.hpp>
#include <relief/game/splat_file.hpp>
#include <relief/game/world.hpp>
#include <relief/render/image_file.hpp>

#include "support/files.hpp"
#include "support/points.hpp"
#include "support/splat_files.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using render::SplatSet;

Result<SplatSet> splatsOf(const std::string& bytes, const std::string& name = "cloud") {
  return game::readSplats(Folder().write(name, bytes));
}

Result<SplatSet> splatsOf(const NamedFiles& files) {
  Folder folder;
  for (const auto& [name, bytes] : files) folder.write(name, bytes);
  return game::readSplats(folder.path());
}

std::string replacedIn(std::string text, const std::string& part, const std::string& by) {
  REQUIRE(text == Containing{part});
  return text.replace(text.find(part), part.size(), by);
}

// The largest difference in any number. Scales count by their logarithms, and rotations by a tenth of their
// angle.
float largestError(const SplatSet& expected, const SplatSet& actual) {
  REQUIRE(actual.splats.size() == expected.splats.size());
  REQUIRE(actual.shDegree == expected.shDegree);
  float largest = 0;
  const auto see = [&](glm::vec3 error) {
    largest = std::max({largest, std::abs(error.x), std::abs(error.y), std::abs(error.z)});
  };
  for (std::size_t i = 0; i < actual.splats.size(); ++i) {
    const render::Splat& a = expected.splats[i];
    const render::Splat& b = actual.splats[i];
    const glm::quat between = glm::normalize(a.rotation) * glm::conjugate(glm::normalize(b.rotation));
    for (const glm::vec3 error :
         {10.0f * (a.position - b.position), glm::log(a.scale / b.scale), a.color - b.color,
          glm::vec3(a.opacity - b.opacity), glm::vec3(between.x, between.y, between.z) / 5.0f}) {
      see(error);
    }
  }
  for (std::size_t i = 0; i < actual.sh.size(); ++i) see(expected.sh[i] - actual.sh[i]);
  return largest;
}

TEST_CASE("every format gives back what was written, to within its own steps") {
  const Warnings warnings;
  for (int degree = 0; degree <= render::kMaxShDegree; ++degree) {
    CAPTURE(degree);
    const SplatSet set = randomSplats(300, degree);
    for (const char* format : {"ascii", "binary_little_endian", "binary_big_endian"})
      CHECK(largestError(set, take(splatsOf(plyOf(set, format)))) < 1e-5);
    CHECK(largestError(set, take(splatsOf(compressedPlyOf(set)))) < 0.016);
    for (const int version : {2, 3, 4}) CHECK(largestError(set, take(splatsOf(spzOf(set, version)))) < 0.032);
    for (const int version : {1, 2}) CHECK(largestError(set, take(splatsOf(sogOf(set, version)))) < 0.008);
    for (const char* folder : {"", "scan/"})
      CHECK(largestError(set, take(splatsOf(zipOf(sogOf(set, 2), folder)))) < 0.008);
  }
  SplatSet set = randomSplats(300, 0);
  CHECK(largestError(set, take(splatsOf(bareSplatsOf(set), "cloud.SPLAT"))) < 0.003);
  set.antialiased = true;
  CHECK(take(splatsOf(spzOf(set, 3))).antialiased);
  const std::string ply = take(readFile(inRepository("tests/samples/splats/binary.ply")));
  for (const auto& [comment, flag] : {std::pair("SplatRenderMode: mip", true),
                                      {"SplatRenderMode: default", false},
                                      {"antialiased 1", true},
                                      {"antialiased 0", false},
                                      {"postshot.anti_aliasing=1", true}}) {
    CHECK(take(splatsOf(replacedIn(ply, "element", "comment " + std::string(comment) + "\nelement")))
              .antialiased == flag);
  }
  Folder sog;
  std::filesystem::copy(inRepository("tests/samples/splats"), sog.path());
  CHECK_FALSE(take(game::readSplats(sog.path())).antialiased);
  sog.write("meta.json",
            replacedIn(take(readFile(sog.path() / "meta.json")), "{", R"({"model": "antialiased", )"));
  CHECK(take(game::readSplats(sog.path())).antialiased);
  CHECK(warnings.text == "");
}

TEST_CASE("a PLY's numbers mean what trainers mean by them, however its lines end") {
  const std::string text =
      "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nproperty float z\n"
      "property float f_dc_0\nproperty float f_dc_1\nproperty float f_dc_2\nproperty float opacity\n"
      "property float scale_0\nproperty float scale_1\nproperty float scale_2\n"
      "property float rot_0\nproperty float rot_1\nproperty float rot_2\nproperty float rot_3\nend_header\n"
      "1 +2 3e0  1.7724539 0 -1.7724539\t0 0 -2.3025851 0.6931472 2 0 0 2 \n";
  const SplatSet expected{{{{1, 2, 3},
                            {1, 0.1f, 2},
                            glm::angleAxis(glm::radians(90.0f), glm::vec3(0, 0, 1)),
                            {1, 0.5f, 0},
                            0.5f}}};
  for (const std::string ending : {"\n", "\r\n", "\r"}) {
    std::string saved = "\xef\xbb\xbf";
    for (const char letter : text) saved += letter == '\n' ? ending : std::string(1, letter);
    CHECK(largestError(expected, take(splatsOf(saved))) < 1e-6);
  }
  CHECK(errorOf(splatsOf(replacedIn(text, "3e0", "3,5"))) ==
        Containing{R"(cloud: line 19: "3,5" is not a number)"});
  CHECK(errorOf(splatsOf(replacedIn(text, "3e0", "3 4"))) ==
        Containing{"line 19: the line has more numbers"});
  CHECK(errorOf(splatsOf(replacedIn(text, "3e0", ""))) == Containing{"line 19: the line has fewer numbers"});
  CHECK(errorOf(splatsOf(replacedIn(text, "rot_2", "turn"))) ==
        Containing{R"(line 3: the element "vertex" needs a property "rot_2")"});
  CHECK(errorOf(splatsOf(replacedIn(text, "float y", "real y"))) ==
        Containing{R"(line 5: "real" is not a PLY type)"});
  CHECK(errorOf(splatsOf(replacedIn(text, "vertex 1", "vertex -1"))) == Containing{R"("-1" is not a count)"});
  CHECK(errorOf(splatsOf("ply\nformat ascii 1.0\nelement vertex 0\nproperty float x\nend_header\n")) ==
        Containing{"a mesh or a point cloud"});
  const Warnings warnings;
  take(splatsOf(text + "1 2 3\n"));
  CHECK(warnings.text == Containing{"past what the header claims are not read"});
}

std::vector<std::string> everyFileOf(const SplatSet& set) {
  return {plyOf(set, "ascii"),  plyOf(set, "binary_little_endian"),
          compressedPlyOf(set), spzOf(set, 2),
          spzOf(set, 3),        spzOf(set, 4),
          zipOf(sogOf(set, 2))};
}

TEST_CASE("a file that is cut short anywhere is refused, and says so") {
  const SplatSet set = randomSplats(40, 1);
  for (const std::string& bytes : everyFileOf(set)) {
    for (std::size_t size = 4; size + 24 < bytes.size(); size += 1 + (size / 6)) {
      CAPTURE(bytes.substr(0, 30), size);
      CHECK(errorOf(splatsOf(bytes.substr(0, size))) == Containing{"cut short"});
    }
  }
  CHECK(errorOf(splatsOf(bareSplatsOf(set).substr(0, 70), "a.splat")) ==
        Containing{"a.splat: byte 64: the file is cut short: its last splat has 6 of 32 bytes"});
  CHECK(errorOf(splatsOf(bareSplatsOf(set))) == Containing{"not a file of splats"});
  NamedFiles sog = sogOf(set, 2);
  sog["quats.webp"].resize(60);
  CHECK(errorOf(splatsOf(sog)) == Containing{"quats.webp: byte 60: the WebP is cut short"});
  sog.erase("quats.webp");
  CHECK(errorOf(splatsOf(sog)) == Containing{"meta.json: line 4, quats: "});
  CHECK(errorOf(splatsOf(zipOf(sog))) == Containing{"quats.webp: the zip has no such file"});
}

TEST_CASE("a header that claims more than the file holds, or than the limit, is refused") {
  const SplatSet set = randomSplats(40, 1);
  for (const auto& [count, cause] : {std::pair{16'000'000U, "claims 16000000"},
                                     {16'777'217U, "16777217 splats are past the limit of 16777216"}}) {
    for (const std::string& ply :
         {plyOf(set, "ascii"), plyOf(set, "binary_little_endian"), compressedPlyOf(set)})
      CHECK(errorOf(splatsOf(replacedIn(ply, "vertex 40", "vertex " + std::to_string(count)))) ==
            Containing{cause});
    for (const int version : {2, 3, 4})
      CHECK(errorOf(splatsOf(spzOf(set, version, count))) == Containing{cause});
    NamedFiles sog = sogOf(set, 2);
    sog["meta.json"] = replacedIn(sog["meta.json"], R"("count": 40)", R"("count": )" + std::to_string(count));
    CHECK(errorOf(splatsOf(sog)) == Containing{cause});
  }
  CHECK(errorOf(splatsOf(spzOf(set, 5))) == Containing{"SPZ version 5"});
  CHECK(errorOf(splatsOf(sogOf(set, 3))) == Containing{"SOG version 3"});
}

TEST_CASE("splats with a number that is not finite are dropped, with one warning") {
  SplatSet set = randomSplats(6, 1);
  SplatSet kept{.splats = {set.splats[0], set.splats[5]}, .shDegree = 1, .sh = set.sh};
  kept.sh.erase(kept.sh.begin() + 3, kept.sh.begin() + 15);
  set.splats[1].position.y = std::numeric_limits<float>::infinity();
  set.splats[2].scale.x = std::numeric_limits<float>::infinity();
  set.splats[3].rotation.w = set.sh[13].g = std::numeric_limits<float>::quiet_NaN();
  for (const char* format : {"ascii", "binary_little_endian"}) {
    const Warnings warnings;
    Folder folder;
    const std::filesystem::path file = folder.write("holes.ply", plyOf(set, format));
    CHECK(take(game::loadWorld(file)).summary == "2 splats with spherical harmonics of degree 1");
    CHECK(warnings.text ==
          file.string() +
              ": splat 1: dropped 4 of 6 splats for a number that is not finite; this is the first\n");
    CHECK(largestError(kept, take(game::readSplats(file))) < 1e-5);
  }
}

TEST_CASE("what converters write at the ends of a range is read") {
  const Warnings warnings;
  SplatSet set = randomSplats(3, 0);
  set.splats[0].opacity = 1;
  set.splats[1].opacity = set.splats[2].scale.y = 0;
  const SplatSet read = take(splatsOf(plyOf(set, "binary_little_endian")));
  REQUIRE(read.splats.size() == 3);
  CHECK(read.splats[0].opacity == 1);
  CHECK(read.splats[1].opacity == 0);
  CHECK(read.splats[2].scale.y == 0);

  std::string bare = bareSplatsOf(set);
  CHECK(take(splatsOf(bare.replace(0, 3, "\x1f\x8b\x08"), "a.splat")).splats.size() == 3);

  set = randomSplats(3, 0);
  set.splats[0].scale.x = std::exp(-6.0f);
  NamedFiles sog = sogOf(set, 2);
  const SplatSet whole = take(splatsOf(sog));
  std::string& meta = sog["meta.json"];
  const std::size_t first = meta.find('[', meta.find("codebook", meta.find("scales"))) + 1;
  meta.replace(first, meta.find(',', first) - first, "null");
  CHECK(largestError(whole, take(splatsOf(sog))) < 1e-3);
  CHECK(warnings.text.empty());
}

TEST_CASE("a SOG's image that is far larger than its splats need is refused by its header") {
  NamedFiles sog = sogOf(randomSplats(3, 0), 2);
  sog["quats.webp"] = take(render::encodePng(Pixels({1100, 1000})));
  CHECK(errorOf(splatsOf(sog)) == Containing{"quats.webp: image header: 1100x1000 is past the limit"});
}

TEST_CASE("harmonics past degree 3 are left out with a warning") {
  const SplatSet set = randomSplats(5, 4);
  for (const std::string& bytes : {plyOf(set, "binary_little_endian"), spzOf(set, 4)}) {
    const Warnings warnings;
    CHECK(take(splatsOf(bytes)).sh.at((4 * 15) + 14) == Near(set.sh.at((4 * 24) + 14), 0.01));
    CHECK(warnings.text == Containing{"degree 4"});
  }
}

TEST_CASE("no damaged byte crashes a reader") {
  const Warnings warnings;
  Random random(9);
  int refused = 0;
  for (const std::string& whole : everyFileOf(randomSplats(12, 1))) {
    for (int trial = 0; trial < 150; ++trial) {
      std::string bytes = whole;
      bytes[random.below(trial % 2 == 0 ? 48 : static_cast<int>(bytes.size()))] =
          static_cast<char>(random.below(256));
      refused += game::loadWorld(Folder().write("cloud", bytes)) ? 0 : 1;
    }
  }
  CHECK(refused > 300);
}

TEST_CASE("a file of splats on its own is framed at any size, whatever strays it has") {
  SplatSet set = randomSplats(300, 0, 0.01f);
  for (render::Splat& splat : set.splats) splat.position = splat.position * 40.0f + glm::vec3(500, -70, 9);
  set.splats[7].position.x = 1e6f;
  const game::World world = take(game::loadWorld(Folder().write("far.ply", plyOf(set, "ascii"))));
  CHECK(world.scene.settings().blending == render::Blending::Gamma);
  for (const glm::ivec2 size : {glm::ivec2(1280, 720), glm::ivec2(4000, 2000), glm::ivec2(64, 36)}) {
    const render::View view = take(world.view(size));
    CHECK(view.worldToPixel({500, 9, 70}) == Near(glm::vec2(size) / 2.0f, size.y * 0.02));
    CHECK(view.worldToPixel({500, 9, 110}).y == Near(size.y * 0.2, size.y * 0.05));
  }
}

}  // namespace
}  // namespace relief::test
