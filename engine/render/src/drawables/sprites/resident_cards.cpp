#include "drawables/sprites/resident_cards.hpp"

#include "scene/scene_data.hpp"
#include "shading/rows.hpp"

namespace relief::render {
namespace {

constexpr Shader kCullCardsShader{"drawables/sprites/cull_cards", Shader::Kind::Compute};

}  // namespace

void ResidentCards::declare(Glsl& glsl) {
  glsl.constant("kFirstLayerless", kDead);
  glsl.constant("kPlaneShift", TakenPlanes::kShift);
  glsl.constant("kPlaneCount", TakenPlanes::kCount);
  RELIEF_RECORD(glsl, Card, RELIEF_FIELD(position), RELIEF_FIELD(level), RELIEF_FIELD(layer));
  RELIEF_RECORD(glsl, CardView, RELIEF_FIELD(rowX), RELIEF_FIELD(rowY), RELIEF_FIELD(limits),
                RELIEF_FIELD(origin), RELIEF_FIELD(middleLevel), RELIEF_FIELD(perLevel),
                RELIEF_FIELD(keysPerDepth));
}

void ResidentCards::listVariants(VariantSet& variants) {
  ComputedQuads::listVariants(kCullCardsShader, variants);
}

void ResidentCards::unlink(std::uint32_t index) {
  const Card& card = cards_[index];
  if (card.layer >= kDead) return;
  (card.previous != kNone ? cards_[card.previous].next : firstInPlane_[TakenPlanes::planeOf(card.level)]) =
      card.next;
  if (card.next != kNone) cards_[card.next].previous = card.previous;
  --layers_[card.layer].second;
  --own_;
}

void ResidentCards::write(std::uint32_t index, const SceneData& scene, const VisibleSet& visible) {
  const SpriteRecord& sprite = scene.sprites.kept()[index];
  unlink(index);
  const bool wasRest = cards_[index].layer == kNone;
  Card& card = cards_[index] = {.position = sprite.position, .layer = sprite.alive() ? kNone : kDead};
  const ArtRect art =
      sprite.isPlainCard() ? sprite.art.bounds(scene.atlas.piece(sprite.piece()).size, 0) : ArtRect{};
  const float sum = glm::length(sprite.position) + glm::distance(art.low, art.high) + sprite.forward;
  if (sprite.isPlainCard() && !hasSkirt(art.low.y, art.high.y, facing_->skirtShare) && std::isfinite(sum)) {
    auto layer = std::ranges::find(layers_, int{sprite.layer}, &std::pair<int, std::size_t>::first);
    if (layer == layers_.end()) layer = layers_.emplace(layer, sprite.layer, 0);
    ++layer->second;
    ++own_;
    card.layer = static_cast<std::uint32_t>(layer - layers_.begin());
    card.level = static_cast<std::uint32_t>(cardLevelOf(sprite, visible));
    card.next = std::exchange(firstInPlane_[TakenPlanes::planeOf(card.level)], index);
    if (card.next != kNone) cards_[card.next].previous = index;
    positions_.add(sprite.position);
    art_ = {glm::min(art_.low, art.low), glm::max(art_.high, art.high)};
    forward_ = std::max(forward_, std::abs(sprite.forward));
  }
  isRestStale_ = isRestStale_ || wasRest != (card.layer == kNone);
}

void ResidentCards::follow(const SceneData& scene, const VisibleSet& visible) {
  const SpriteStore& store = scene.sprites;
  if (facing_ != lastFacing_ || store.kept().size() < cards_.size()) {
    facing_ = lastFacing_;
    revision_ = own_ = 0;
    cards_.clear();
    rest_.clear();
    layers_.clear();
    unsent_.clear();
    firstInPlane_.assign(TakenPlanes::kCount, kNone);
    positions_ = {};
    art_ = {};
    forward_ = 0;
  }
  cards_.resize(store.kept().size());
  store.forEachEditSince(std::exchange(revision_, store.revision()), [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) write(static_cast<std::uint32_t>(i), scene, visible);
    unsent_.emplace_back(first, end);
  });
  if (unsent_.size() > cards_.size() / SpriteStore::kBlockSize) unsent_.assign(1, {0, cards_.size()});
  if (!std::exchange(isRestStale_, false)) return;
  rest_.clear();
  for (std::uint32_t i = 0; i < cards_.size(); ++i) {
    if (cards_[i].layer == kNone) rest_.push_back(i);
  }
}

// Edits only ever grow the box, so a card that has strayed and come back would leave it too deep for good.
void ResidentCards::shrinkBoxNowAndThen() {
  constexpr unsigned kFramesApart = 32;
  if (++refusals_ % kFramesApart != 0) return;
  positions_ = {};
  for (const Card& card : cards_) {
    if (card.layer < kDead) positions_.add(card.position);
  }
}

bool ResidentCards::take(const SceneData& scene, const Surface& surface, VisibleSet& visible) {
  constexpr std::size_t kLeastShareInView = 32;  // The shaders look at every card, in view or not.
  const SpriteStore& store = scene.sprites;
  const ViewConstants& view = visible.view;
  if (store.kept().size() < kFewest || view.mirrorHeight || store.hasAnyTieOrder() ||
      store.hasAnyUnderTiles())
    return false;
  // While the view turns, writing every card anew in each frame would cost more than it saves.
  const Facing facing{visible.cards.normal, view.frame.axis, skirtShareOf(surface, visible)};
  if (std::exchange(lastFacing_, facing) != facing && facing_ && facing_ != facing) return false;
  const CardSample sample(view, store.kept().size(), 512, [&](std::size_t i) {
    return store.kept()[i].isPlainCard() ? &store.kept()[i].position : nullptr;
  });
  if (sample.inView < std::max(kFewest, store.kept().size() / kLeastShareInView)) return false;
  follow(scene, visible);
  if (own_ == 0 || rest_.size() > sample.inView) return false;
  if (!sample.widenDepths(positions_, shapeRadius(surface, art_, 0) + forward_, visible)) {
    shrinkBoxNowAndThen();
    return false;
  }

  for (const auto& [layer, count] : layers_) {
    if (count > 0) visible.layers.push_back(layer);
  }
  visible.hasUnbiasedCards = true;
  const glm::vec3 origin = view.origin;
  const glm::vec2 middle = view.project(glm::dvec3(origin) - view.origin);
  const glm::vec2 one = surface.pixelFromArt * art_.low;
  const glm::vec2 other = surface.pixelFromArt * art_.high;
  view_ = {.rowX = {glm::vec3(view.rowX), middle.x},
           .rowY = {glm::vec3(view.rowY), middle.y},
           .limits = {-glm::max(one, other) - 1.0f, view.size - glm::min(one, other) + 1.0f},
           .origin = origin};
  return true;
}

void ResidentCards::leave(const TakenPlanes& planes, std::vector<std::uint32_t>& others) {
  const std::size_t before = others.size();
  for (std::uint32_t word = 0; planes.isAny && word < planes.words.size(); ++word) {
    for (std::uint32_t bits = planes.words[word]; bits != 0; bits &= bits - 1) {
      for (std::uint32_t i = firstInPlane_[(32 * word) + std::countr_zero(bits)]; i != kNone;
           i = cards_[i].next)
        others.push_back(i);
    }
  }
  left_ = others.size() - before;
  if (left_ > 0) std::ranges::sort(others);
  rows_.resize(sizeof(CardView) / sizeof(glm::uvec4));
  appendRowBytes(rows_, std::as_bytes(std::span(planes.words)));
}

void ResidentCards::arrange(const SortedItems& sorted) {
  const CardDepths depths(sorted);
  view_.middleLevel = static_cast<std::uint32_t>(depths.middle);
  view_.perLevel = depths.perLevel;
  view_.keysPerDepth = static_cast<float>(ComputedQuads::kCulled * sorted.depths.layerSlots) / 2;
  std::memcpy(static_cast<void*>(rows_.data()), &view_, sizeof(view_));
  for (const auto& [layer, count] : layers_) rows_.emplace_back(glm::floatBitsToUint(depths.atMiddle(layer)));
}

void ResidentCards::compute(Uploader& uploader) {
  if (uploader.reserve(cardTable_, std::span(cards_).size_bytes(), Slack::Quarter))
    unsent_.assign(1, {0, cards_.size()});
  for (const auto& [first, end] : unsent_)
    uploader.write(cardTable_, first * sizeof(Card),
                   std::as_bytes(std::span(cards_).subspan(first, end - first)));
  unsent_.clear();
  uploader.replace(viewTable_, rows_);
  TableSet read{};
  read[kVertexTableSlots] = &viewTable_;
  read[kVertexTableSlots + 1] = &cardTable_;
  quads_.compute({.shader = &kCullCardsShader, .threads = cards_.size(), .tables = &read}, uploader);
}

}  // namespace relief::render
