#include "drawables/sprites/unsorted_cards.hpp"

#include <bit>
#include <numeric>
#include <relief/core/detail/vector_clones.hpp>

#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

constexpr std::int32_t kNoLayer = std::numeric_limits<std::int32_t>::max();
constexpr std::size_t kEntriesAhead = 8;  // The processor does not foresee the writes to so many slabs.

}  // namespace

// It works on the four sides of a rectangle at once, and holds copies of all that it reads, which the
// compiler then knows that no write can change.
class UnsortedCards::Culler {
 public:
  Culler(UnsortedCards& owner, const SceneData& scene, const Surface& surface, const VisibleSet& visible)
      : owner_(owner),
        atlas_(scene.atlas),
        levels_(owner.levels_.data()),
        originHigh_(visible.view.origin),
        normal_(visible.cards.normal),
        normalAlongAxis_(glm::dot(visible.cards.normal, visible.view.frame.axis)),
        originLevel_(static_cast<double>(owner.originLevel_)),
        skirtShare_(skirtShareOf(surface, visible)) {
    const ViewConstants& view = visible.view;
    for (int i = 0; i < 3; ++i) columns_.at(i) = twice({view.rowX[i], view.rowY[i]}) * kSigns;
    pixelsPerArt_ = twice({surface.pixelFromArt[0].x, surface.pixelFromArt[1].y}) * kSigns;
    const glm::vec2 middle = view.project(glm::dvec3(originHigh_) - view.origin);
    limits_ = Sides{view.size.x, view.size.y, 0, 0} - (twice(middle) * kSigns);
  }

  [[nodiscard, gnu::always_inline]] Art artOf(const SpriteRecord& sprite) const {
    if (!sprite.isPlainCard()) return {Sides{}, 0, 0, Art::Kind::Other, kNoLayer};
    const Sides art = sidesOf(sprite.art, atlas_.piece(sprite.piece()).size);
    const bool isSkirted = hasSkirt(art[1], art[3], skirtShare_);
    return {limits_ - (art * pixelsPerArt_), sprite.forward * normalAlongAxis_, sprite.layer,
            isSkirted ? Art::Kind::Skirted : Art::Kind::Plain,
            isSkirted || sprite.forward != 0 ? kNoLayer : sprite.layer};
  }

  // Finds the level for that place of the list, and returns false if the sprite needs an item.
  [[gnu::always_inline]] bool add(const Art& art, glm::vec3 position, std::size_t place) {
    const glm::vec3 anchor = position - originHigh_;
    const bool isInView =
        isWithin((columns_[0] * anchor.x) + (columns_[1] * anchor.y) + (columns_[2] * anchor.z), art);
    // This rounds as levelAt() does, so that a pan changes no tie.
    const double level =
        ((glm::dot(normal_, glm::dvec3(position)) - art.forward) * kLevelsPerUnit) + (kLevelOffset + 0.5);
    if (art.kind != Art::Kind::Plain || !(std::abs(level - originLevel_) < kFarthestCardLevel)) [[unlikely]] {
      levels_[place] = kNoCard;
      return !isInView && art.kind != Art::Kind::Other;
    }
    if (art.layer != layer_ && isInView) [[unlikely]]
      enterLayer(art.layer, place);
    const auto own = static_cast<std::int32_t>(static_cast<std::int64_t>(level) - owner_.originLevel_);
    levels_[place] = isInView ? own : kNoCard;
    return true;
  }

  // Does the same as add() for the submitted sprites, most of which need only a few instructions each.
  void addSubmitted(const SpriteStore& store, std::vector<std::uint32_t>& others) {
    const auto rowOf = [&](int i) { return glm::vec3(columns_[0][i], columns_[1][i], columns_[2][i]); };
    CardProjection view{originHigh_, rowOf(0), rowOf(1), normal_, owner_.originLevel_};
    std::vector<Art>& allArt = owner_.submittedArt_;
    allArt.resize(std::max(allArt.size(), store.submittedRecords().size()));
    bool isAlike = true;
    for (std::size_t i = 0; const SpriteRecord& record : store.submittedRecords()) {
      Art& art = allArt[i++] = artOf(record);
      const auto limits = std::bit_cast<glm::vec4>(art.limits);
      if (glm::any(glm::isnan(limits))) art.quickLayer = kNoLayer;
      isAlike = isAlike && art.quickLayer == allArt.front().quickLayer;
      if (art.quickLayer == kNoLayer) continue;
      view.inner = glm::min(view.inner, limits);
      view.outer = glm::max(view.outer, limits);
    }

    const std::span<const SpriteInstance> sprites = store.submitted();
    const std::size_t firstPlace = owner_.kept_.size();
    std::int32_t* const levels = levels_ + firstPlace;
    owner_.doubts_.resize(std::max(owner_.doubts_.size(), (sprites.size() + 3) / 4));
    const std::span<const std::uint32_t> doubts =
        findCardLevels(sprites, view, levels, owner_.doubts_.data());
    const auto lookAgain = [&](std::size_t first, std::size_t end) {
      for (std::size_t i = first; i < end; ++i) {
        const Art& art = allArt[sprites[i].record];
        if (art.quickLayer == layer_ && levels[i] != kCardInDoubt) [[likely]]
          continue;
        if (!add(art, sprites[i].position, firstPlace + i)) others.push_back(owner_.indexAt(firstPlace + i));
      }
    };
    if (!isAlike || allArt.front().quickLayer == kNoLayer) {
      lookAgain(0, sprites.size());
      return;
    }
    // A crowd that is all quick cards of one layer needs a second look only where there is doubt.
    enterLayer(allArt.front().layer, firstPlace);
    for (const std::size_t first : doubts) lookAgain(first, std::min(first + 4, sprites.size()));
  }

 private:
  // The sides are negated where they are to be below a limit, so that one comparison tests all four.
  static constexpr Sides kSigns{1, 1, -1, -1};

  // A number that is not finite fails.
  static bool isWithin(Sides position, const Art& art) {
#if RELIEF_VECTOR_EXTENSIONS
    const auto inside = std::bit_cast<std::array<std::int64_t, 2>>(position < art.limits);
    return (inside[0] & inside[1]) == -1;
#else
    return glm::all(glm::lessThan(position, art.limits));
#endif
  }

  static Sides twice(glm::vec2 point) { return Sides{point.x, point.y, point.x, point.y}; }

  static Sides sidesOf(const ArtPlacement& art, glm::vec2 texels) {
    const Sides edges =
        std::bit_cast<Sides>(art.artFromTexel) * Sides{texels.x, texels.x, texels.y, texels.y};
#if RELIEF_VECTOR_EXTENSIONS
    const Sides low = edges < Sides{} ? edges : Sides{};
    const Sides high = edges - low;
    return twice(art.origin) + __builtin_shufflevector(low, high, 0, 1, 4, 5) +
           __builtin_shufflevector(low, high, 2, 3, 6, 7);
#else
    const Sides low = glm::min(Sides(0), edges);
    const Sides high = edges - low;
    return twice(art.origin) + Sides(low.x, low.y, high.x, high.y) + Sides(low.z, low.w, high.z, high.w);
#endif
  }

  void enterLayer(int layer, std::size_t place) {
    layer_ = layer;
    owner_.layers_.push_back({place, layer});
  }

  UnsortedCards& owner_;
  const Atlas& atlas_;
  std::int32_t* levels_;
  std::array<Sides, 3> columns_{};
  Sides pixelsPerArt_{}, limits_{};
  glm::vec3 originHigh_;
  glm::dvec3 normal_;
  float normalAlongAxis_;
  double originLevel_;
  float skirtShare_;
  int layer_ = std::numeric_limits<int>::min();
};

// Marks each plane of a card in which another sprite, or a face that is already there, may lie.
void UnsortedCards::markPlanesOf(const SceneData& scene, std::span<const std::uint32_t> others,
                                 const VisibleSet& visible) {
  const CardPlane& cards = visible.cards;
  if (takenPlanes_.isAny) takenPlanes_ = {};
  for (const std::uint32_t index : others) {
    const SpriteRecord sprite = scene.sprites.recordAt(index);
    if (cards.isAlone && sprite.shape() != Shape::Card) continue;
    // A box's face is half its size from its position, or all of it if that is the top.
    const double box = sprite.shape() == Shape::Box ? glm::dot(glm::abs(cards.normal), sprite.box) : 0;
    for (const double offset : {0.0, box / 2, box})
      takenPlanes_.takeAround(cardLevelOf(sprite, visible, offset));
  }
  if (cards.isAlone) return;
  for (const SortEntry& face : visible.faces) {
    if ((face.key & kAcrossBits) == acrossKey(cards.normal))
      takenPlanes_.takeAround(levelAt(towardsViewerOf(face.key)));
  }
}

// A highlight needs its sprite to be an item.
void UnsortedCards::markHighlighted(const SceneData& scene, const VisibleSet& visible) {
  const SpriteStore& store = scene.sprites;
  for (const auto& [thing, highlight] : scene.highlights) {
    if (const auto* id = std::get_if<SpriteId>(&thing); id != nullptr && store.contains(*id))
      takenPlanes_.takeAround(cardLevelOf(store.kept()[store.firstRecordOf(*id)], visible));
  }
  for (std::size_t place = kept_.size(); !scene.highlights.empty() && place < size_; ++place) {
    const auto isOfCard = [&](const auto& highlight) {
      return highlight.first == store.thingOf(indexAt(place));
    };
    if (levels_[place] != kNoCard && std::ranges::any_of(scene.highlights, isOfCard))
      takenPlanes_.takeAround(originLevel_ + levels_[place]);
  }
}

// Moves the cards that lie in a marked plane to `others`.
void UnsortedCards::leaveMarked(std::vector<std::uint32_t>& others) {
  if (!takenPlanes_.isAny) return;
  left_.clear();
  for (std::size_t place = 0; place < size_; ++place) {
    if (!takenPlanes_.has(originLevel_ + levels_[place]) || levels_[place] == kNoCard) continue;
    left_.push_back(indexAt(place));
    levels_[place] = kNoCard;
  }
  merged_.clear();
  std::ranges::merge(others, left_, std::back_inserter(merged_));
  others = merged_;
}

void UnsortedCards::cull(const SceneData& scene, std::span<const std::uint32_t> kept, const Surface& surface,
                         VisibleSet& visible, SubmittedCrowd& crowd, std::vector<std::uint32_t>& others) {
  const std::span<const SpriteRecord> records = scene.sprites.kept();
  kept_ = kept;
  firstSubmitted_ = static_cast<std::uint32_t>(records.size());
  size_ = kept.size() + scene.sprites.submitted().size();
  levels_.resize(std::max(levels_.size(), size_));
  layers_.clear();
  originLevel_ = levelAt(glm::dot(glm::dvec3(visible.cards.normal), visible.view.origin));
  Culler culler(*this, scene, surface, visible);
  for (std::size_t place = 0; place < kept.size(); ++place) {
    RELIEF_PREFETCH(&records[ahead(kept, place)]);
    const SpriteRecord& sprite = records[kept[place]];
    if (!culler.add(culler.artOf(sprite), sprite.position, place)) others.push_back(kept[place]);
  }
  if (SubmittedCrowd::maySuit(scene, visible.view)) {
    markPlanesOf(scene, others, visible);
    if (!takenPlanes_.isAny && crowd.take(scene, surface, visible)) size_ = kept.size();
  }
  if (size_ > kept.size()) culler.addSubmitted(scene.sprites, others);
  if (crowd.count() == 0) markPlanesOf(scene, others, visible);
  markHighlighted(scene, visible);
  leaveMarked(others);
  tally_ = tallyOfCards(std::span(levels_).first(size_));
  if (tally_.count == 0) return;

  staysInOrder_ = !scene.isShaded() && 4 * count() >= 3 * size_;
  const double depthPerLevel = 1 / (kLevelsPerUnit * glm::dot(visible.cards.normal, visible.view.frame.axis));
  visible.widenDepths(static_cast<float>(tally_.highest * depthPerLevel) - visible.cards.mostShear,
                      static_cast<float>(tally_.lowest * depthPerLevel) + visible.cards.mostShear);
  visible.hasUnbiasedCards = true;
  for (const LayerRun& run : layers_) visible.layers.push_back(run.layer);
}

// Each place of the list gets an entry, from the last to the first.
void UnsortedCards::writeAll(const SortedItems& sorted, QuadEntry* entries) const {
  const CardDepths depths(sorted);
  std::size_t end = size_;
  for (std::size_t run = layers_.size(); run-- > 0;) {
    const CardDepthRule rule{depths.atMiddle(layers_[run].layer),
                             static_cast<std::int32_t>(depths.middle - originLevel_), depths.perLevel};
    const std::size_t first = run > 0 ? layers_[run].first : 0;
    if (const std::size_t submitted = std::max(first, kept_.size()); submitted < end) {
      rule.writeBackwards(indexAt(submitted), std::span(levels_).subspan(submitted, end - submitted),
                          entries + (size_ - end));
      end = submitted;
    }
    for (; end > first; --end) entries[size_ - end] = rule.entryOf(kept_[end - 1], levels_[end - 1]);
  }
}

// One counting sort deals the cards into slabs of depth, and leaves out what is no card.
void UnsortedCards::deal(QuadEntry* entries) {
  constexpr unsigned kSlabBits = 6;
  const auto highest = static_cast<std::uint32_t>(tally_.highest);
  const unsigned shift = std::max<unsigned>(std::bit_width(highest - tally_.lowest), kSlabBits) - kSlabBits;
  slabs_.resize(undealt_.size());
  QuadEntry* const cards = undealt_.data();
  std::uint16_t* const slabs = slabs_.data();
  const std::int32_t* level = levels_.data() + size_;
  // Whether a sprite is in view is hard to predict, so it is copied in any case.
  for (std::size_t i = 0, size = size_, next = 0; i < size; ++i) {
    cards[next] = cards[i];
    slabs[next] = static_cast<std::uint16_t>((highest - *--level) >> shift);
    next += *level != kNoCard ? 1 : 0;
  }
  std::array<std::uint32_t, 1U << kSlabBits> places{};
  for (const std::uint16_t slab : std::span(slabs, count())) ++places[slab];
  std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
  for (std::size_t i = 0, size = count(); i < size; ++i) {
    QuadEntry* const entry = entries + places[slabs[i]]++;
    RELIEF_PREFETCH(entry + kEntriesAhead, 1);
    *entry = cards[i];
  }
}

void UnsortedCards::addEntries(const SortedItems& sorted, std::vector<QuadEntry>& entries) {
  if (count() == 0) return;
  const std::size_t first = entries.size();
  entries.resize(first + size_ + kEntriesAhead);
  if (staysInOrder_) {
    writeAll(sorted, &entries[first]);
  } else {
    undealt_.resize(std::max(undealt_.size(), size_));
    writeAll(sorted, undealt_.data());
    deal(&entries[first]);
  }
  entries.resize(first + (staysInOrder_ ? size_ : count()));
}

}  // namespace relief::render
