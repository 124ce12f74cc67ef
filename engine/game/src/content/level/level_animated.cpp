#include "content/level/level_animated.hpp"

#include <fmt/format.h>

#include <relief/game/sheet_file.hpp>

#include "content/gltf/gltf_file.hpp"
#include "content/level/level_images.hpp"
#include "content/world_motion.hpp"

namespace relief::game {
namespace {

template <class Named>
std::string noneNamed(const std::string& file, std::string_view what, const std::string& name,
                      const std::vector<Named>& things) {
  constexpr std::size_t kMostListed = 12;
  std::string names;
  for (std::size_t i = 0; i < std::min(things.size(), kMostListed); ++i)
    names += (i > 0 ? ", " : "") + inQuotes(things[i].name);
  return fmt::format("{} has no {} named {}; it has {}{}", file, what, inQuotes(name),
                     things.empty() ? "none" : names, things.size() > kMostListed ? " and more" : "");
}

}  // namespace

std::shared_ptr<const render::SpriteSheet> LevelAnimated::withPbr(
    const std::shared_ptr<const render::SpriteSheet>& sheet, const LevelSprite& entry) {
  const std::optional<render::Pbr> pbr = entry.art.images.pbr();
  if (!pbr) return sheet;
  auto& known = pbrSheets_[{sheet.get(), pbr->roughness, pbr->metalness}];
  if (known) return known;
  auto copy = std::make_shared<render::SpriteSheet>(*sheet);
  for (render::SheetFrame& frame : copy->frames)
    frame.image =
        takeAt(level_, world_.scene.assets().shareImageWith(frame.image, *pbr), entry.path + ".sheet");
  return known = copy;
}

render::SpriteId LevelAnimated::addSprite(const LevelSprite& entry, render::Sprite sprite) {
  const LevelAnimation& wanted = entry.animation;
  const auto placeOf = [&](const char* key) { return level_.document->placeOf(entry.path + key); };
  const std::filesystem::path file = level_.source->resolve(*wanted.sheet);
  const std::pair key(file, entry.art.images.yaws);
  if (!sheets_.contains(key)) {
    sheets_.emplace(key,
                    loadSheetWithYaws(file, world_.scene, key.second).map([](render::SpriteSheet&& sheet) {
                      return std::make_shared<const render::SpriteSheet>(std::move(sheet));
                    }));
  }
  const auto loaded = withPbr(takeAt(level_, sheets_.at(key), entry.path + ".sheet"), entry);
  if (sprite.shape == render::Shape::Depth && !loaded->hasDepth)
    placeOf(".shape").refuse(
        fmt::format(R"(depth art needs a depth map, and {} names no "depthMap")", *wanted.sheet));
  if (loaded->artView && !entry.artView)
    sprite.artView = takeAt(level_, world_.scene.addArtView(*loaded->artView), entry.path + ".sheet");
  const WorldMotion::Actor actor{loaded, sprite, wanted.hasPivot, wanted.speed};
  const render::SpriteSheet& sheet = *actor.sheet;
  if (wanted.clip) {
    const render::Clip* clip = sheet.clip(*wanted.clip);
    if (clip == nullptr && *wanted.clip != "all")
      placeOf(".animation").refuse(noneNamed(*wanted.sheet, "animation", *wanted.clip, sheet.clips));
    return addActor(world_, actor, clip != nullptr ? *clip : sheet.all);
  }
  const std::optional<std::uint32_t> frame = wanted.frameName ? sheet.frame(*wanted.frameName) : wanted.frame;
  if (!frame) placeOf(".frame").refuse(noneNamed(*wanted.sheet, "frame", *wanted.frameName, sheet.frames));
  if (*frame >= sheet.frames.size())
    placeOf(".frame").refuse(
        fmt::format("{} has {}, counted from 0", *wanted.sheet, counted(sheet.frames.size(), "frame")));
  return world_.scene.addSprite(actor.spriteOf(*frame));
}

void LevelAnimated::addModel(const LevelModel& entry, render::EffectId effect) {
  if (!entry.file) return;
  const std::filesystem::path file = level_.source->resolve(*entry.file);
  const std::pair key(file, entry.pbr);
  if (!models_.contains(key))
    models_.emplace(key,
                    loadModel(file, world_.scene, entry.pbr ? ModelMaterials::Pbr : ModelMaterials::Matte));
  render::Figure figure = entry.figure;
  figure.finish.effect = effect;
  figure.model = takeAt(level_, models_.at(key), entry.path + ".file");
  const render::Model& model = world_.scene.model(figure.model);
  const auto animation = entry.animation ? model.animation(*entry.animation) : std::nullopt;
  if (entry.animation && !animation)
    level_.document->placeOf(entry.path + ".animation")
        .refuse(noneNamed(*entry.file, "animation", *entry.animation, model.animations));
  if (entry.animated)
    figure.playing = animation ? std::vector<render::Playing>{{*animation}} : usualPlaying(model);
  addPlayingFigure(world_, figure, entry.speed);
  world_.things.push_back({world_.figures.back()});
  if (!model.sun || sun_) return;
  const glm::vec3 direction = glm::mat3(figure.worldFromModel) * model.sun->direction;
  if (direction != glm::vec3(0)) sun_ = {direction, model.sun->color, model.sun->intensity};
}

}  // namespace relief::game
