// The part of SpriteDrawable that makes shadows and scenery.
#include <bit>

#include "drawables/sprites/sprite_drawable.hpp"
#include "scene/scene_data.hpp"
#include "scenery/patch_builder.hpp"

namespace relief::render {
namespace {

bool casts(const SpriteRecord& sprite) {
  return (sprite.flags & kCastsShadows) != 0 && !sprite.additive() && sprite.color.a > 0;
}

// See CasterLook::form.
std::uint64_t formOf(const SpriteRecord& sprite) {
  std::uint64_t form = 0;
  for (int axis = 0; sprite.shape() >= Shape::Box && axis < 3; ++axis)
    form = mixRevisions(form, std::bit_cast<std::uint32_t>(sprite.box[axis]));
  return form;
}

}  // namespace

ArtCaster SpriteDrawable::casterOf(const SpriteRecord& sprite) const {
  return casterOf(sprite, scene_.atlas.piece(sprite.piece()).size);
}

ArtCaster SpriteDrawable::casterOf(const SpriteRecord& sprite, glm::vec2 size) const {
  return {&quads_.casterArtViews()[sprite.artView()],
          sprite.shape(),
          sprite.position,
          sprite.art,
          sprite.box,
          size,
          &scene_.atlas.texels(sprite.piece()),
          {sprite.color}};
}

Bounds SpriteDrawable::measure(const ArtCaster& caster, CasterSurvey& survey) {
  return caster.size.x == 0 ? Bounds{} : survey.measureArt(caster.bounds(), caster.position);
}

Bounds SpriteDrawable::addKept(const SpriteRecord& sprite, const ArtCaster& caster, CasterSurvey& survey) {
  const Bounds bounds = measure(caster, survey);
  if (sprite.artView() == 0) survey.followView();
  if (!bounds.empty()) survey.lowerFloor(caster.footing(bounds));
  survey.addKept(bounds);
  return bounds;
}

// The sprite of an art mesh may be gone, so its record alone must bound it.
Bounds SpriteDrawable::roughBoundsOf(const SpriteChange& change) const {
  const SpriteRecord& sprite = change.record;
  const Surface& surface = quads_.casterArtViews()[sprite.artView()];
  const ArtRect rect = sprite.art.bounds(change.size, 1);
  const float across = glm::length(glm::max(-rect.low, rect.high)) * surface.unitsPerArt;
  return Bounds{sprite.position, sprite.position}.grown((surface.slope * across) + sprite.box.x);
}

bool SpriteDrawable::followEdits(CasterSurvey& survey) {
  return survey.follow(store_.changes(), seenEdits_, store_.kept().size(), [&](const SpriteChange& change) {
    const SpriteRecord& sprite = change.record;
    const Bounds bounds =
        sprite.isArtMesh() ? roughBoundsOf(change) : addKept(sprite, casterOf(sprite, change.size), survey);
    if (sprite.isArtMesh() && !bounds.empty()) {
      if (sprite.box.y != 0) survey.followView();
      survey.widenArtReach(bounds.longestSide() / 2);
      survey.lowerFloor(sprite.position.z);
      survey.addKept(bounds);
    }
    if (casts(change.record)) {
      survey.addChange(bounds);
    } else {
      survey.addQuietChange(bounds);
    }
  });
}

void SpriteDrawable::measureKept(CasterSurvey& survey) {
  for (std::size_t i = 0; i < store_.kept().size(); ++i) {
    const SpriteRecord& sprite = store_.kept()[i];
    if (!sprite.alive()) continue;
    if (!sprite.isArtMesh()) {
      addKept(sprite, casterOf(sprite), survey);
    } else if (const Bounds bounds = shaper_.measure(shapedArtOf(i, quads_.casterArtViews()), survey);
               !bounds.empty()) {
      if (sprite.box.y != 0) survey.followView();
      survey.lowerFloor(sprite.position.z);
      survey.addKept(bounds);
    }
  }
}

void SpriteDrawable::measureSubmitted(CasterSurvey& survey) {
  const EffectTraitTable& effects = scene_.effectTraits;
  const std::pair revisions(scene_.hasEffects ? store_.revision() : 0, effects.revision());
  if (std::exchange(shapedAt_, revisions) != revisions) {
    shaped_.clear();
    for (std::uint32_t i = 0; scene_.hasEffects && i < store_.kept().size(); ++i) {
      if (casts(store_.kept()[i]) && effects[effectOf(i, store_.kept()[i])].shapesShadow)
        shaped_.push_back(i);
    }
  }
  const auto add = [&](std::size_t i) {
    const SpriteRecord sprite = store_.recordAt(i);
    const Bounds bounds = sprite.isArtMesh()
                              ? shaper_.measure(shapedArtOf(i, quads_.casterArtViews()), survey)
                              : measure(casterOf(sprite), survey);
    survey.addSubmitted(bounds.grown(effects[effectOf(i, sprite)].reach), casts(sprite));
  };
  std::ranges::for_each(shaped_, add);
  for (std::size_t i = store_.kept().size(); i < store_.size(); ++i) add(i);
}

void SpriteDrawable::addCasters(const CasterQuery& query, std::vector<DrawBatch>& batches) {
  const auto isWanted = [&](const Bounds& positions, SpriteIndex::Reach /*reach*/ = {}) {
    return query.reaches(positions.grown(query.artReach));
  };
  const auto add = [&](std::size_t index) {
    const SpriteRecord sprite = store_.recordAt(index);
    const CasterLook look{sprite.color, scene_.effectTraits.ifShapesShadow(effectOf(index, sprite)),
                          casts(sprite), (sprite.flags & kLightingBits) == static_cast<int>(Lighting::Unlit),
                          formOf(sprite)};
    // Ground that casts nothing is scenery all the same, and particles meet whatever shows.
    const bool counts = query.scenery == nullptr
                            ? look.casts
                            : !store_.isRestless(index) && !sprite.additive() &&
                                  (look.casts || (query.scenery->isForParticles() && sprite.color.a > 0) ||
                                   (sprite.shape() == Shape::Flat && casterOf(sprite).isLevel()));
    if (!counts || !query.takes(index >= store_.kept().size(), look.effect) ||
        !isWanted({sprite.position, sprite.position}))
      return;
    if (sprite.isArtMesh()) {
      shaper_.addCaster(shapedArtOf(index, quads_.casterArtViews()), look, query);
    } else {
      ArtCaster caster = casterOf(sprite);
      caster.look = look;
      quads_.addCaster(caster, query);
    }
  };
  if (query.kept) {
    store_.index().find(isWanted, marks_, foundCasters_);
    std::ranges::for_each(foundCasters_, add);
  } else {
    std::ranges::for_each(shaped_, add);
  }
  for (std::size_t i = store_.kept().size(); query.submitted && i < store_.size(); ++i) add(i);
  shaper_.endCasters(batches);
}

}  // namespace relief::render
