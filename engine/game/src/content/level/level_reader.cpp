#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <nlohmann/json.hpp>
#include <relief/core/file.hpp>
#include <relief/render/image_file.hpp>

#include "content/level/canonical.hpp"
#include "content/level/level.hpp"
#include "content/level/level_values.hpp"

namespace relief::game {
namespace {

using render::Camera;
using render::ProjectionMode;

constexpr int kFormatVersion = 1;

// Each in the order of its enumeration.
constexpr std::array<std::string_view, 2> kPresets{"dimetric", "true"};
constexpr std::array<std::string_view, 2> kBlendings{"linear", "gamma"};
constexpr std::array<std::string_view, 2> kPlanes{"xy", "xz"};

Camera readView(JsonObject& view) {
  view.text("id");
  Camera camera{.mode = choose<ProjectionMode>(view, "mode", kViewModes),
                .center = vectorOr<3>(view, "center", kAny, {0, 0, 0}),
                .pixelsPerUnit = numberOr(view, "pixelsPerUnit", {1e-3, 1e6}, 32)};
  if (choose<bool>(view, "preset", kPresets)) camera.iso = render::IsoSteps::trueIso();
  camera.yawDegrees = numberOr(view, "yaw", kAny, 0);
  if (camera.yawDegrees != 0 && camera.mode != ProjectionMode::Iso)
    view.placeOf("yaw").warn(R"(it counts only with "mode": "iso")");
  const auto eye = view.vector<3>("eye", kAny);
  if (eye) camera.eyeOffset = *eye - camera.center;
  if (!eye && camera.mode == ProjectionMode::FreeCinematic) {
    view.fault("", R"(a "free" view needs an "eye")");
    camera.eyeOffset = {0, -1, 1};
  }
  camera.fovDegrees = static_cast<float>(view.number("fov", {0.01, 179}).value_or(0));
  camera.nearDistance = view.number("near", kAny);
  camera.farDistance = view.number("far", kAny);
  if (view.isSound() && camera.mode != ProjectionMode::FreeCinematic &&
      (eye || camera.fovDegrees > 0 || camera.nearDistance || camera.farDistance)) {
    view.placeOf().warn(R"("eye", "fov", "near" and "far" count only with "mode": "free")");
  }
  const auto usable = camera.view({1, 1});
  if (!usable && view.isSound()) view.fault("", std::string(usable.error().cause()));
  return usable ? camera : Camera{};
}

// A whole view, or just the name of a mode.
std::optional<Camera> readArtView(JsonObject& owner) {
  std::optional<Camera> camera;
  if (owner.isText("artView")) {
    const auto mode = owner.choice("artView", std::span(kViewModes).first(3));
    camera = Camera{.mode = static_cast<ProjectionMode>(mode.value_or(0))};
  } else {
    if (owner.object("artView", [&](JsonObject& view) { camera = readView(view); }))
      owner.shorten("artView", "mode", kViewModes[0]);
  }
  return camera;
}

ImageNames readImageNames(JsonObject& entry) {
  return {entry.text("image"), entry.text("normalMap"), entry.text("emissiveMap")};
}

GivenPbr readGivenPbr(JsonObject& entry) {
  return {entry.number("roughness", kShare), entry.number("metalness", kShare)};
}

void readPbr(JsonObject& entry, ImageNames& names) {
  names.given = readGivenPbr(entry);
  names.roughness = entry.text("roughnessMap");
  names.metalness = entry.text("metalnessMap");
  names.occlusion = entry.text("occlusionMap");
}

// Reads the keys that go with the shapes "depth" and "ramp", and the number of yaws.
void readRelief(JsonObject& entry, LevelSprite& read) {
  ImageNames& images = read.art.images;
  render::Shape& shape = read.sprite.shape;
  const auto rise = choose<std::size_t>(entry, "rise", kRiseNames);
  if (rise != 0 && !render::isRamp(shape))
    entry.placeOf("rise").warn(R"(it counts only with "shape": "ramp")");
  shape = withRise(shape, rise);

  images.depth = entry.text("depthMap");
  const glm::vec2 range = vectorOr<2>(entry, "depthRange", kAny, {-1, 1});
  images.depthRange = {range.x, range.y};
  if (images.depth && !images.color) entry.fault("depthMap", R"(a "depthMap" needs an "image")");
  if (images.depth && shape != render::Shape::Depth)
    entry.placeOf("depthMap").warn(R"(it counts only with "shape": "depth")");
  if (shape == render::Shape::Depth && !images.depth && !read.animation.sheet)
    entry.fault("shape", R"(depth art needs a "depthMap", or a "sheet" that has one)");

  const int yaws = entry.integer("yaws", {1, 8}, 1).value_or(1);
  if (yaws != 1 && yaws != 4 && yaws != 8) {
    entry.fault("yaws", fmt::format("expected 1, 4 or 8 pictures, found {}", yaws));
  } else if (yaws > 1 && !images.color && !read.animation.sheet) {
    entry.fault("yaws", R"("yaws" need an "image" or a "sheet")");
  } else {
    images.yaws = yaws;
  }
}

LevelSprite readSprite(JsonObject& entry) {
  entry.text("id");
  LevelSprite result{.path = entry.pathOf(""), .art = readArt(entry), .animation = readAnimation(entry)};
  result.artView = readArtView(entry);
  // A sheet's frames may have pivots of their own, so there no pivot is the default.
  constexpr glm::dvec2 kFeet(0.5, 0);
  const auto pivot =
      entry.vector<2>("pivot", {-1000, 1000}, result.animation.sheet ? std::nullopt : std::optional(kFeet));
  result.animation.hasPivot = pivot.has_value();
  result.sprite = {.position = vectorOr<3>(entry, "position", kAny, {0, 0, 0}),
                   .size = entry.vector<2>("size", kNotNegative),
                   .pivot = pivot.value_or(kFeet),
                   .scale = vectorOr<2>(entry, "scale", {-1000, 1000}, {1, 1}),
                   .rotation = glm::radians(numberOr(entry, "rotation", kAny, 0)),
                   .flips = {flag(entry, "flipX"), flag(entry, "flipY"), flag(entry, "flipDiagonal")},
                   .shape = choose<render::Shape>(entry, "shape", kShapeNames),
                   .box = vectorOr<3>(entry, "box", kNotNegative, {1, 1, 1}),
                   .color = entry.color("color", kWhite),
                   .blend = choose<render::Blend>(entry, "blend", kBlends),
                   .sampling = choose<render::Sampling>(entry, "sampling", kSamplings),
                   .layer = integerOrZero<std::int16_t>(entry, "layer", kLayers),
                   .drawOrder = integerOrZero<std::int8_t>(entry, "drawOrder", kDrawOrders),
                   .forward = numberOr(entry, "forward", kAny, 0)};
  readLighting(entry, result.sprite);
  readRelief(entry, result);
  readPbr(entry, result.art.images);
  if (result.art.images.hasPbrMap() && result.animation.sheet)
    entry.fault("sheet", R"(a sheet names its own "roughnessMap", "metalnessMap" and "occlusionMap")");
  result.solid = flag(entry, "solid");
  result.effect = readEffectUse(entry);
  return result;
}

LevelBrush readBrush(JsonObject& entry) {
  const auto min = entry.vector<3>("min", kAny);
  const auto max = entry.vector<3>("max", kAny);
  LevelBrush result{.path = entry.pathOf(""),
                    .id = entry.text("id").value_or(""),
                    .images = readImageNames(entry),
                    .repeat = vectorOr<2>(entry, "repeat", {1e-3, kLargestNumber}, {1, 1}),
                    .sampling = choose<render::Sampling>(entry, "sampling", kSamplings),
                    .solid = flag(entry, "solid", true),
                    .oneWay = flag(entry, "oneWay"),
                    .breachable = flag(entry, "breachable", true)};
  readPbr(entry, result.images);
  result.effect = readEffectUse(entry);
  render::Finish finish = readSolidFinish(entry);
  finish.stopsParticles = result.solid;
  if (!min || !max) {
    if (!min) entry.fault("", R"(a brush needs a "min" corner)");
    if (!max) entry.fault("", R"(a brush needs a "max" corner)");
    return result;
  }
  for (int axis = 0; axis < 3; ++axis) {
    if ((*min)[axis] <= (*max)[axis]) continue;
    entry.fault("min", fmt::format(R"("min" is above "max" along {}: {} against {})", "xyz"[axis],
                                   (*min)[axis], (*max)[axis]));
  }
  result.brush = {*min, *max, finish};
  return result;
}

Placing readPlacing(JsonObject& layer) {
  Placing placing{.height = layer.number("height", kNotNegative),
                  .elevation = layer.number("elevation", kAny),
                  .solid = layer.boolean("solid"),
                  .oneWay = layer.boolean("oneWay"),
                  .castsShadows = layer.boolean("castsShadows"),
                  .receivesShadows = layer.boolean("receivesShadows"),
                  .cutsAway = layer.boolean("cutsAway"),
                  .visible = layer.boolean("visible"),
                  .rise = layer.choice("rise", kRiseNames),
                  .facesViewer = layer.boolean("facesViewer"),
                  .pbr = readGivenPbr(layer)};
  if (const auto layers = layer.number("collisionLayers", {1, sim::kAllLayers})) {
    if (*layers != std::floor(*layers))
      layer.fault("collisionLayers", fmt::format("expected a whole number, found {}", *layers));
    placing.collisionLayers = static_cast<sim::Layers>(*layers);
  }
  if (const auto lighting = layer.choice("lighting", kLightingNames))
    placing.lighting = static_cast<render::Lighting>(*lighting);
  if (const auto shape = layer.choice("shape", kShapeNames))
    placing.shape = static_cast<render::Shape>(*shape);
  return placing;
}

// A map's grid already says how its art lies on the ground, so of a view only the pitch is left to give.
std::optional<float> readArtPitch(JsonObject& entry) {
  const std::optional<Camera> camera = readArtView(entry);
  if (!camera) return std::nullopt;
  double sine = 0;
  switch (camera->mode) {
    case ProjectionMode::Iso: sine = std::sqrt(1 - (camera->iso.z * camera->iso.z)); break;
    case ProjectionMode::TopDown: sine = 1; break;
    case ProjectionMode::FreeCinematic: sine = glm::normalize(camera->eyeOffset).z; break;
    case ProjectionMode::SideView: break;
  }
  return static_cast<float>(glm::degrees(std::asin(std::min(sine, 1.0))));
}

LevelMap readMap(JsonObject& entry) {
  entry.text("id");
  const auto file = entry.text("file");
  MapSettings map{.position = vectorOr<3>(entry, "position", kAny, {0, 0, 0}),
                  .plane = choose<render::GridPlane>(entry, "plane", kPlanes),
                  .artPitchDegrees = readArtPitch(entry),
                  .sampling = choose<render::Sampling>(entry, "sampling", kSamplings),
                  .layer = integerOrZero<std::int16_t>(entry, "layer", kLayers)};
  readLighting(entry, map);
  if (!file) entry.fault("", R"(a map needs a "file")");
  if (map.plane == render::GridPlane::XZ) map.artPitchDegrees.reset();
  if (map.artPitchDegrees.value_or(90) < 5) {
    entry.fault(
        "artView",
        R"(art on the ground is seen from at least 5 degrees above; for a side-on map, give "plane": "xz")");
    map.artPitchDegrees.reset();
  }
  map.pbr = readGivenPbr(entry);
  std::map<std::string, EffectUse> effects;
  entry.eachMember("layers", [&](const std::string& name, JsonObject& layer) {
    map.layers[name] = readPlacing(layer);
    // A sway of 0 counts here, since it stills a layer that sways in its map.
    const std::optional<double> sway = layer.number("sway", {0, kLargestSway});
    map.layers[name].sway = sway;
    EffectUse use{layer.pathOf("effect"), layer.text("effect"), static_cast<float>(sway.value_or(0))};
    expectOneEffect(layer, use);
    if (use.name) effects[name] = std::move(use);
  });
  return {entry.pathOf(""), file, std::move(map), entry.text("level").value_or(""), std::move(effects)};
}

int readSamples(JsonObject& root) {
  const int samples = root.integer("antialiasing", {1, 8}, 1).value_or(1);
  if (std::has_single_bit(static_cast<unsigned>(samples))) return samples;
  root.fault("antialiasing", fmt::format("expected 1, 2, 4 or 8 samples to a pixel, found {}", samples));
  return 1;
}

}  // namespace

LevelArt readArt(JsonObject& entry) {
  LevelArt art{readImageNames(entry)};
  if (const auto rect = entry.vector<4>("rect", {0, render::kMaxImageSide})) {
    if (!art.images.color) entry.fault("rect", R"(a "rect" needs an "image")");
    if (*rect != glm::floor(*rect)) {
      entry.fault("rect", "expected whole pixels: [left, top, width, height]");
    } else {
      art.rect = PixelRect{{rect->x, rect->y}, {rect->z, rect->w}};
    }
  }
  if (!art.images.color && (art.images.normal || art.images.emissive))
    entry.fault("", R"(a "normalMap" or "emissiveMap" needs an "image")");
  return art;
}

Level readLevel(const Source& source) {
  Level level{.source = &source, .document = std::make_unique<JsonDocument>(source)};
  JsonObject::readRoot(*level.document, [&](JsonObject& root) {
    expectVersion(root, "relief", "level", kFormatVersion);
    level.document->collectInto(*level.faults);
    root.text("id");
    root.object("view", [&](JsonObject& view) {
      level.camera = readView(view);
      level.ySort = view.boolean("ySort");
      level.camera.pixelArt = view.number("pixelArt", {1e-3, 1e6});
    });
    level.artView = readArtView(root);
    level.settings = {.background = root.color("background", kBlack),
                      .blending = choose<render::Blending>(root, "blending", kBlendings),
                      .pixelsPerUnit = level.camera.pixelsPerUnit,
                      .samples = readSamples(root)};
    level.environment = readEnvironment(root);
    root.object("post", [&](JsonObject& post) { readPost(post, level); });
    root.eachMember("effects", [&](const std::string& name, JsonObject& entry) {
      level.effects[name] = readEffect(entry);
    });
    root.eachElement("water", [&](JsonObject& entry) { level.water.push_back(readWater(entry)); });
    root.eachElement("lights", [&](JsonObject& entry) { level.lights.push_back(readLight(entry)); });
    root.eachElement("brushes", [&](JsonObject& entry) { level.brushes.push_back(readBrush(entry)); });
    root.eachElement("sprites", [&](JsonObject& entry) { level.sprites.push_back(readSprite(entry)); });
    root.eachElement("maps", [&](JsonObject& entry) { level.maps.push_back(readMap(entry)); });
    std::uint64_t bursts = 0;
    root.eachElement("emitters", [&](JsonObject& entry) {
      const bool hadRoom = bursts <= render::kMaxSceneParticles;
      bursts += level.emitters.emplace_back(readEmitter(entry)).emitter.burst;
      if (hadRoom && bursts > render::kMaxSceneParticles) {
        entry.fault(
            "burst",
            fmt::format("with those before it, this makes {} particles, past the limit of {} in a level",
                        bursts, render::kMaxSceneParticles),
            ErrorCode::Unsupported);
      }
    });
    root.eachElement("splats", [&](JsonObject& entry) { level.clouds.push_back(readCloud(entry)); });
    root.eachElement("entities", [&](JsonObject& entry) { level.entities.push_back(readEntity(entry)); });
    root.eachElement("models", [&](JsonObject& entry) { level.models.push_back(readModel(entry)); });
  });
  warnOfRepeatedIds(*level.document);
  if (!level.faults->empty()) return level;
  respellNumbers(level.document->canonical());
  level.digest = digestOfLevel(level.document->canonical());
  return level;
}

void refuseAll(std::vector<Error> faults) {
  if (faults.empty()) return;
  // Those of the level go by their lines, before those of the files that it names.
  const std::string file(faults.front().file());
  std::ranges::stable_sort(faults, {}, [&](const Error& fault) {
    constexpr std::string_view kLine = "line ";
    const std::string_view place = fault.place();
    const bool hasLine = fault.file() == file && place.starts_with(kLine);
    return (hasLine ? parseNumber(place.substr(0, place.find(',')).substr(kLine.size())) : std::nullopt)
        .value_or(1e18);
  });
  throw Refusal(Error(std::move(faults)));
}

bool isOtherJson(const std::filesystem::path& file) {
  Result<std::string> bytes = readFile(file);
  try {
    return bytes && !JsonDocument(Source(file, std::move(*bytes))).has("relief");
  } catch (const Refusal&) {
    return false;
  }
}

}  // namespace relief::game
