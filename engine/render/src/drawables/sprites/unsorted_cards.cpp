#include "drawables/sprites/unsorted_cards.hpp"

#include <bit>
#include <numeric>
#include <relief/core/detail/vector_clones.hpp>

#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

// A card takes the short way if it is within so many levels of the view origin.
constexpr std::int32_t kFarthestLevel = 1 << 30;
constexpr std::int32_t kNoLayer = std::numeric_limits<std::int32_t>::max();

struct BlockProjection {
  glm::vec3 origin, rowX, rowY;
  glm::dvec3 normal;
  double lowestLevel;
  // A sprite within the first limits is in view whatever its art, and one outside the second is not.
  glm::vec4 inner, outer;
};

struct ProjectedBlock {
  static constexpr std::size_t kSize = 256;

  static constexpr std::int32_t kInDoubt = 2;

  std::array<std::int32_t, kSize> levels;    // These count from that of the view origin.
  std::array<std::int32_t, kSize> isInView;  // Each is 0, 1 or kInDoubt.
};

// It rounds a level as levelAt() does, so that a pan changes no tie.
RELIEF_VECTOR_CLONES void projectBlock(std::span<const SpriteInstance> sprites, BlockProjection view,
                                       ProjectedBlock& __restrict block) {
  for (std::size_t i = 0; i < sprites.size(); ++i) {
    // The compiler vectorises plain numbers, and not GLM's vectors.
    const float x = sprites[i].position.x;
    const float y = sprites[i].position.y;
    const float z = sprites[i].position.z;
    const auto along = [&](const glm::vec3& row) {
      return (row.x * (x - view.origin.x)) + (row.y * (y - view.origin.y)) + (row.z * (z - view.origin.z));
    };
    const float across = along(view.rowX);
    const float up = along(view.rowY);
    const auto isWithin = [&](const glm::vec4& limits) {
      return int{across < limits.x} & int{up < limits.y} & int{-across < limits.z} & int{-up < limits.w};
    };
    const double towards = (view.normal.x * x) + (view.normal.y * y) + (view.normal.z * z);
    const double level = ((towards * kLevelsPerUnit) + (kLevelOffset + 0.5)) - view.lowestLevel;
    const auto whole = static_cast<std::int32_t>(std::max(0.0, level < 2.0 * kFarthestLevel ? level : 0.0));
    block.levels[i] = whole - kFarthestLevel;
    block.isInView[i] = (isWithin(view.inner) & int{whole != 0}) != 0 ? 1 : 2 * isWithin(view.outer);
  }
}

RELIEF_VECTOR_CLONES glm::ivec2 levelRangeOf(std::span<const UnsortedCards::Card> cards) {
  std::int32_t lowest = kFarthestLevel;
  std::int32_t highest = -kFarthestLevel;
  for (const UnsortedCards::Card& card : cards) {
    lowest = std::min(lowest, card.level);
    highest = std::max(highest, card.level);
  }
  // Clang 19 does not instantiate a constructor that only a cloned function calls.
  glm::ivec2 range{};
  range.x = lowest;
  range.y = highest;
  return range;
}

}  // namespace

// It works on the four sides of a rectangle at once, and holds copies of all that it reads, which the
// compiler then knows that no write can change.
class UnsortedCards::Culler {
 public:
  Culler(UnsortedCards& owner, const SceneData& scene, const Surface& surface, const VisibleSet& visible)
      : owner_(owner),
        atlas_(scene.atlas),
        next_(owner.cards_.data()),
        originHigh_(visible.view.origin),
        normal_(visible.cards.normal),
        normalAlongAxis_(glm::dot(visible.cards.normal, visible.view.frame.axis)),
        originLevel_(static_cast<double>(owner.originLevel_)),
        skirtShare_(!visible.cards.isLevel && surface.hasGround() ? 1e-4f
                                                                  : std::numeric_limits<float>::max()) {
    const ViewConstants& view = visible.view;
    for (int i = 0; i < 3; ++i) columns_.at(i) = twice({view.rowX[i], view.rowY[i]}) * kSigns;
    pixelsPerArt_ = twice({surface.pixelFromArt[0].x, surface.pixelFromArt[1].y}) * kSigns;
    const glm::vec2 middle = view.project(glm::dvec3(originHigh_) - view.origin);
    limits_ = Sides{view.size.x, view.size.y, 0, 0} - (twice(middle) * kSigns);
  }

  [[nodiscard, gnu::always_inline]] Art artOf(const SpriteRecord& sprite) const {
    if (!sprite.isPlainCard()) return {Sides{}, 0, 0, Art::Kind::Other, kNoLayer};
    const Sides art = sidesOf(sprite.art, atlas_.piece(sprite.piece()).size);
    const bool hasSkirt = art[1] < skirtShare_ * (art[1] - art[3]);
    return {limits_ - (art * pixelsPerArt_), sprite.forward * normalAlongAxis_, sprite.layer,
            hasSkirt ? Art::Kind::Skirted : Art::Kind::Plain,
            hasSkirt || sprite.forward != 0 ? kNoLayer : sprite.layer};
  }

  // Returns false if the sprite needs an item.
  [[gnu::always_inline]] bool add(const Art& art, glm::vec3 position, std::uint32_t index) {
    const glm::vec3 anchor = position - originHigh_;
    const bool isInView =
        isWithin((columns_[0] * anchor.x) + (columns_[1] * anchor.y) + (columns_[2] * anchor.z), art);
    // This rounds as levelAt() does, so that a pan changes no tie.
    const double level =
        ((glm::dot(normal_, glm::dvec3(position)) - art.forward) * kLevelsPerUnit) + (kLevelOffset + 0.5);
    if (art.kind != Art::Kind::Plain || !(std::abs(level - originLevel_) < kFarthestLevel)) [[unlikely]]
      return !isInView && art.kind != Art::Kind::Other;
    if (art.layer != layer_ && isInView) [[unlikely]]
      beginLayer(art.layer);
    // Whether a sprite is in view is hard to predict, so the card is written in any case.
    *next_ = {index, static_cast<std::int32_t>(static_cast<std::int64_t>(level) - owner_.originLevel_)};
    next_ += isInView ? 1 : 0;
    return true;
  }

  // Call this for all the art that addBlock() will meet.
  void widenLimits(Art& art) {
    const auto limits = std::bit_cast<glm::vec4>(art.limits);
    if (glm::any(glm::isnan(limits))) art.quickLayer = kNoLayer;
    if (art.quickLayer == kNoLayer) return;
    inner_ = glm::min(inner_, limits);
    outer_ = glm::max(outer_, limits);
  }

  // Does the same as add() for a block of submitted sprites, most of which need only a few instructions each.
  void addBlock(std::span<const SpriteInstance> sprites, std::uint32_t firstIndex,
                std::vector<std::uint32_t>& others) {
    ProjectedBlock block;
    const auto rowOf = [&](int i) { return glm::vec3(columns_[0][i], columns_[1][i], columns_[2][i]); };
    projectBlock(sprites,
                 {originHigh_, rowOf(0), rowOf(1), normal_, originLevel_ - kFarthestLevel, inner_, outer_},
                 block);
    const Art* const allArt = owner_.submittedArt_.data();
    Card* next = next_;
    int layer = layer_;
    for (std::uint32_t i = 0; i < sprites.size(); ++i) {
      const Art& art = allArt[sprites[i].record];
      if (art.quickLayer == layer && block.isInView[i] != ProjectedBlock::kInDoubt) [[likely]] {
        next->index = firstIndex + i;
        next->level = block.levels[i];
        next += block.isInView[i];
        continue;
      }
      next_ = next;
      if (!add(art, sprites[i].position, firstIndex + i)) others.push_back(firstIndex + i);
      next = next_;
      layer = layer_;
    }
    next_ = next;
  }

  [[nodiscard]] std::size_t count() const { return next_ - owner_.cards_.data(); }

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

  void beginLayer(int layer) {
    layer_ = layer;
    owner_.layers_.push_back({count(), layer});
  }

  UnsortedCards& owner_;
  const Atlas& atlas_;
  Card* next_;
  std::array<Sides, 3> columns_{};
  Sides pixelsPerArt_{}, limits_{};
  glm::vec4 inner_{std::numeric_limits<float>::max()}, outer_{std::numeric_limits<float>::lowest()};
  glm::vec3 originHigh_;
  glm::dvec3 normal_;
  float normalAlongAxis_;
  double originLevel_;
  float skirtShare_;  // A card with more than this share of its height below its pivot has a skirt.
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
  for (const Card& card : std::span(cards_).first(scene.highlights.empty() ? 0 : count_)) {
    const auto isOfCard = [&](const auto& highlight) { return highlight.first == store.thingOf(card.index); };
    if (card.index >= store.kept().size() && std::ranges::any_of(scene.highlights, isOfCard))
      takenPlanes_.takeAround(originLevel_ + card.level);
  }
}

// Moves the cards that lie in a marked plane to `others`.
void UnsortedCards::leaveMarked(std::vector<std::uint32_t>& others) {
  if (!takenPlanes_.isAny) return;
  left_.clear();
  std::size_t kept = 0;
  for (std::size_t run = 0; run < layers_.size(); ++run) {
    const std::size_t end = run + 1 < layers_.size() ? layers_[run + 1].first : count_;
    for (std::size_t i = std::exchange(layers_[run].first, kept); i < end; ++i) {
      if (takenPlanes_.has(originLevel_ + cards_[i].level)) {
        left_.push_back(cards_[i].index);
      } else {
        cards_[kept++] = cards_[i];
      }
    }
  }
  count_ = kept;
  merged_.clear();
  std::ranges::merge(others, left_, std::back_inserter(merged_));
  others = merged_;
}

void UnsortedCards::cull(const SceneData& scene, std::span<const std::uint32_t> kept, const Surface& surface,
                         VisibleSet& visible, std::vector<std::uint32_t>& others) {
  const std::span<const SpriteRecord> keptRecords = scene.sprites.kept();
  const std::span<const SpriteInstance> submitted = scene.sprites.submitted();
  cards_.resize(std::max(cards_.size(), kept.size() + submitted.size()));
  layers_.clear();
  originLevel_ = levelAt(glm::dot(glm::dvec3(visible.cards.normal), visible.view.origin));
  Culler culler(*this, scene, surface, visible);
  for (std::size_t i = 0; const std::uint32_t index : kept) {
    RELIEF_PREFETCH(&keptRecords[ahead(kept, i++)]);
    const SpriteRecord& sprite = keptRecords[index];
    if (!culler.add(culler.artOf(sprite), sprite.position, index)) others.push_back(index);
  }
  const std::span<const SpriteRecord> records = scene.sprites.submittedRecords();
  submittedArt_.resize(std::max(submittedArt_.size(), records.size()));
  for (std::size_t i = 0; i < records.size(); ++i)
    culler.widenLimits(submittedArt_[i] = culler.artOf(records[i]));
  for (std::size_t first = 0; first < submitted.size(); first += ProjectedBlock::kSize) {
    culler.addBlock(submitted.subspan(first, std::min(ProjectedBlock::kSize, submitted.size() - first)),
                    static_cast<std::uint32_t>(keptRecords.size() + first), others);
  }
  count_ = culler.count();
  markPlanesOf(scene, others, visible);
  markHighlighted(scene, visible);
  leaveMarked(others);
  if (count_ == 0) return;

  const glm::ivec2 range = levelRangeOf(std::span(cards_).first(count_));
  lowest_ = range.x;
  highest_ = range.y;
  const double depthPerLevel = 1 / (kLevelsPerUnit * glm::dot(visible.cards.normal, visible.view.frame.axis));
  visible.widenDepths(static_cast<float>(highest_ * depthPerLevel) - visible.cards.mostShear,
                      static_cast<float>(lowest_ * depthPerLevel) + visible.cards.mostShear);
  visible.hasUnbiasedCards = true;
  for (const LayerRun& run : layers_) visible.layers.push_back(run.layer);
}

void UnsortedCards::addEntries(const SortedItems& sorted, std::vector<QuadEntry>& entries) const {
  if (count_ == 0) return;
  // One counting sort deals them into slabs of depth, so that a GPU seldom shades what is hidden.
  constexpr unsigned kSlabBits = 6;
  constexpr std::size_t kEntriesAhead = 8;  // The processor does not foresee the writes to so many slabs.
  const std::int32_t highest = highest_;
  const unsigned shift =
      std::max<unsigned>(std::bit_width(static_cast<std::uint32_t>(highest - lowest_)), kSlabBits) -
      kSlabBits;
  const auto slabOf = [=](const Card& card) {
    return static_cast<std::uint32_t>(highest - card.level) >> shift;
  };
  std::array<std::uint32_t, 1U << kSlabBits> places{};
  const std::span<const Card> cards = std::span(cards_).first(count_);
  for (const Card& card : cards) ++places[slabOf(card)];
  std::exclusive_scan(places.begin(), places.end(), places.begin(),
                      static_cast<std::uint32_t>(entries.size()));
  entries.resize(entries.size() + count_ + kEntriesAhead);
  entries.resize(entries.size() - kEntriesAhead);
  QuadEntry* const list = entries.data();

  const CardDepths depths(sorted);
  const auto middle = static_cast<std::int32_t>(depths.middle - originLevel_);
  const float perLevel = depths.perLevel;
  constexpr std::uint32_t kRef =
      QuadEntry::kOwnDepth | (static_cast<std::uint32_t>(Part::Whole) << QuadEntry::kPartShift);
  std::size_t end = count_;
  for (auto run = layers_.rbegin(); run != layers_.rend(); end = (run++)->first) {
    const float atMiddle = depths.atMiddle(run->layer);
    for (std::size_t i = end, first = run->first; i-- > first;) {
      const Card card = cards[i];
      QuadEntry* const entry = list + places[slabOf(card)]++;
      RELIEF_PREFETCH(entry + kEntriesAhead, 1);
      *entry = {kRef | card.index, std::bit_cast<std::uint32_t>(
                                       atMiddle + (static_cast<float>(card.level - middle) * perLevel))};
    }
  }
}

}  // namespace relief::render
