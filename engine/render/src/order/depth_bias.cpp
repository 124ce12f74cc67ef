#include "order/depth_bias.hpp"

#include <bit>
#include <cmath>
#include <relief/core/detail/vector_clones.hpp>

namespace relief::render {
namespace {

// These are the widths of the bands. A face that is biased forwards cuts into what stands on it, so that band
// is the narrowest, but a plane that faces the viewer meets nothing at an angle.
constexpr double kMostPixels = 1.0 / 8, kMostPixelsFaceOn = 1.0 / 2, kMostUnderlayPixels = 3;
constexpr int kMostSteps = 255, kMostUnderlaySteps = 4096, kMostStepsBelowUnderlays = 64;
// With steps of more pixels than this, shingles would sink an underlay visibly.
constexpr float kCoarsestShingleStep = 1.0f / 32;

// Returns the exponent of the power of two at or above that many levels of the key.
int shiftOf(double units) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(units * kLevelsPerUnit) + 1));
}

}  // namespace

class DepthBias::Frame {
 public:
  Frame(DepthBias& owner, VisibleSet& visible, SortedItems& sorted)
      : owner_(owner),
        visible_(visible),
        sorted_(sorted),
        stepUnits_(sorted.depths.stepUnits(visible, 2 * std::max(visible.farthest, 0.0f))),
        shift_(shiftOf(stepUnits_)),
        cardAxis_(axisOf(acrossKey(visible.cards.normal))),
        cardLimit_(visible.hasUnbiasedCards ? 1 : limitFor(visible.cards.normal)) {
    for (int axis = 0; axis < 3; ++axis) limits_.at(axis) = limitFor(glm::mat3(1.0f)[axis]);
    if (!visible.cards.isAlone) limits_.at(cardAxis_) = std::min(limits_.at(cardAxis_), cardLimit_);
  }

  void assign() {
    findUnderlayLevels();
    if (!stackUnderlays() || !placeAll()) {
      flattenUnderlays();
      placeAll();
    }
    sorted_.highestBias = highest_;
    sorted_.biasReach = stepUnits_ * (highest_ - bottom_ + 1);
  }

 private:
  [[nodiscard]] int limitFor(glm::vec3 normal) const {
    const bool faceOn =
        !visible_.view.perspective && std::abs(glm::dot(normal, visible_.view.frame.axis)) > 0.99f;
    const double steps = sorted_.depths.stepsIn(faceOn ? kMostPixelsFaceOn : kMostPixels, visible_, normal);
    return static_cast<int>(std::clamp<double>(steps, 1, kMostSteps));
  }

  Item& itemOf(const SortEntry& face) { return visible_.items[itemOfFace(face)]; }
  void setBias(const SortEntry& face, int steps) {
    itemOf(face).draw.bias[numberOfFace(face)] = static_cast<std::int16_t>(2 * steps);
  }
  void overflow(const SortEntry& face, int steps) {
    setBias(face, steps);
    owner_.overflow_.push_back(face);
  }

  void findUnderlayLevels() {
    std::vector<std::int64_t>& levels = owner_.underlayLevels_;
    levels.clear();
    if (visible_.stacks.empty()) return;
    for (const SortEntry& face : visible_.underlayFaces) {
      if (levels.empty() || levels.back() != levelOf(face.key)) levels.push_back(levelOf(face.key));
    }
    std::ranges::sort(levels);
  }

  // Biases the faces of one underlay that are not shingled among themselves, and then moves them all below
  // the steps that are `taken`. Returns how many more they take.
  float stackLooseFaces(std::span<const SortEntry> all, float taken) {
    std::vector<SortEntry>& faces = owner_.faces_;
    faces.clear();
    std::ranges::copy_if(all, std::back_inserter(faces),
                         [&](const SortEntry& face) { return !itemOf(face).has(Item::kShingled); });
    if (faces.empty()) return 0;
    radixSort(faces, owner_.scratch_);
    owner_.grid_.reset(visible_.cells);
    int highest = 0;
    for (const SortEntry& face : faces) {
      const int steps = owner_.grid_.place(face, {0, kMostUnderlaySteps, shift_}, true);
      setBias(face, steps);
      highest = std::max(highest, steps);
    }
    const int below = static_cast<int>(std::ceil(std::min<float>(taken, kMostUnderlaySteps))) + highest + 1;
    for (const SortEntry& face : faces)
      setBias(face, (itemOf(face).draw.bias[numberOfFace(face)] / 2) - below);
    return static_cast<float>(below) - taken;
  }

  // Returns at most how many steps the things below the underlays of one plane take.
  [[nodiscard]] int stepsBelowUnderlays() const {
    const auto isNegative = [](const SortEntry& entry) { return drawOrderOf(entry.key) < 0; };
    std::ptrdiff_t steps =
        std::ranges::count_if(visible_.order, isNegative) + std::ranges::count_if(visible_.faces, isNegative);
    int stacked = 0;
    for (const Stack& stack : visible_.stacks)
      stacked = std::max(stacked, 1 + stack.height + stack.leastBias);
    return static_cast<int>(std::min<std::ptrdiff_t>(steps + stacked, kMostStepsBelowUnderlays));
  }

  // Returns whether they fit into their band.
  bool stackUnderlays() {
    sorted_.underlayBases.assign(visible_.underlays.size(), 0);
    sorted_.hasUnderlays = !visible_.underlayFaces.empty();
    if (!sorted_.hasUnderlays) return true;
    if (sorted_.depths.stepPixels > kCoarsestShingleStep) return false;
    owner_.stepsUnder_.assign(sorted_.layers.size(), 0);
    for (std::span<const SortEntry> left = visible_.underlayFaces; !left.empty();) {
      const std::uint32_t index = itemOf(left.back()).group;
      const std::span<const SortEntry> own(
          std::ranges::partition_point(left,
                                       [&](const SortEntry& face) { return itemOf(face).group < index; }),
          left.end());
      left = left.first(left.size() - own.size());
      float& taken = owner_.stepsUnder_[sorted_.slotOf(visible_.underlays[index].layer)];
      taken += visible_.underlays[index].steps;
      sorted_.underlayBases[index] = -taken;
      taken += stackLooseFaces(own, taken);
    }
    const bool seesGround = std::abs(visible_.view.frame.axis.z) >= kGrazing;
    const double room = sorted_.depths.stepsIn(kMostUnderlayPixels, visible_,
                                               seesGround ? glm::vec3(0, 0, 1) : visible_.cards.normal);
    const float steps = std::ceil(std::ranges::max(owner_.stepsUnder_));
    if (steps > std::min<double>(room, kMostUnderlaySteps)) return false;
    underlayBottom_ = -static_cast<int>(steps);
    bottom_ = underlayBottom_ - stepsBelowUnderlays();
    return true;
  }

  void flattenUnderlays() {
    isFlat_ = true;
    bottom_ = -1;
    sorted_.underlayBases.clear();
    owner_.overflow_.clear();
    for (const SortEntry& face : visible_.underlayFaces) overflow(face, -1);
  }

  // Notes the bias that the grid gave.
  void settle(const SortEntry& face, int steps, int limit, bool sinks) {
    isCrowdedBelow_ = isCrowdedBelow_ || (sinks && steps == underlayBottom_ &&
                                          underlayBottom_ - bottom_ == kMostStepsBelowUnderlays);
    highest_ = std::max(highest_, steps);
    if (steps > limit) {
      overflow(face, limit);
    } else {
      setBias(face, steps);
    }
  }

  [[gnu::always_inline]] void place(const SortEntry& face, int limit) {
    const bool sinks = sorted_.hasUnderlays && drawOrderOf(face.key) < 0;
    if (sinks && isFlat_) {
      overflow(face, -1);
      return;
    }
    const int steps =
        owner_.grid_.place(face, {sinks ? bottom_ : 0, limit, shift_}, itemOf(face).has(Item::kOpaque));
    settle(face, steps, limit, sinks);
  }

  // Only a face in an underlay's plane, or just behind it, sinks to stay below that.
  [[nodiscard]] bool sinksBelowUnderlay(const SortEntry& face, int shift) const {
    const std::int64_t level = levelOf(face.key);
    const auto next = std::ranges::lower_bound(owner_.underlayLevels_, level);
    return next != owner_.underlayLevels_.end() && *next - level <= std::int64_t{-bottom_} << shift &&
           (*next > level || drawOrderOf(face.key) <= 0);
  }

  // A dense heap of small things fills the grid's cells with faces that nearly coincide and do not touch.
  // Meshes are costly to repaint, so one that the grid would raise far is tried against each face just behind
  // it. This returns nothing if there are too many of those.
  std::optional<int> exactBias(const SortEntry& face, std::span<const SortEntry> earlier,
                               BiasGrid::Room room) {
    constexpr std::size_t kMostTries = 256;
    const auto stepsBehind = [&](const SortEntry& other) {
      return (levelOf(face.key) - levelOf(other.key)) >> room.shift;
    };
    const auto isNear = [&](const SortEntry& other) {
      return stepsBehind(other) <= room.highest - room.lowest;
    };
    if (earlier.size() > kMostTries && isNear(earlier[earlier.size() - kMostTries])) return std::nullopt;
    const ScreenRect rect = visible_.stacks[itemOf(face).group].rect;
    int steps = room.lowest;
    for (auto other = earlier.rbegin(); other != earlier.rend() && isNear(*other); ++other) {
      const Item& item = itemOf(*other);
      if (item.has(Item::kStacked) ? rect.overlaps(visible_.stacks[item.group].rect)
                                   : spansOverlap(spanOf(face), spanOf(*other)))
        steps = std::max(
            steps, (item.draw.bias[numberOfFace(*other)] / 2) + 1 - static_cast<int>(stepsBehind(*other)));
    }
    return steps;
  }

  // The faces have one key and one height in their stacks, and follow `earlier` in the sorted list. Under
  // perspective a step is worth more far away, so each has its own shift: that of a floor which runs to the
  // horizon would chain together all that is near.
  void placeTogether(std::span<const SortEntry> earlier, std::span<const SortEntry> faces) {
    const int limit = limits_.at(axisOf(faces.front().key));
    std::vector<PlacedFace>& placed = owner_.placed_;
    placed.clear();
    for (const SortEntry& face : faces) {
      const Stack& stack = visible_.stacks[itemOf(face).group];
      const int shift = shiftOf(sorted_.depths.stepUnits(visible_, stack.farthest));
      const bool sinks = sinksBelowUnderlay(face, shift);
      if (sinks && isFlat_) {
        overflow(face, -1);
        continue;
      }
      const bool isTooHigh = stack.height == Stack::kTooHigh;
      isCrowdedBelow_ = isCrowdedBelow_ || (sinks && isTooHigh);
      const BiasGrid::Room room{(sinks ? bottom_ : 0) + stack.leastBias, limit, shift};
      int steps = isTooHigh ? limit + 1 : owner_.grid_.biasFor(face, room);
      if (steps > room.lowest + 1 && !isTooHigh) steps = exactBias(face, earlier, room).value_or(steps);
      settle(face, steps, limit, sinks);
      placed.push_back({face, steps, room});
    }
    for (const auto& [face, steps, room] : placed)
      owner_.grid_.add(face, steps, room, itemOf(face).has(Item::kOpaque));
  }

  // Skirts are listed here, so that they overlap in the order of their cards.
  void placeInOrder() {
    const std::span<const SortEntry> order = visible_.order;
    owner_.grid_.reset(visible_.cells);
    for (std::size_t i = 0; i < order.size(); ++i) {
      RELIEF_PREFETCH(&visible_.items[indexOf(ahead(order, i))], 1);
      const SortEntry entry = order[i];
      const Item& item = visible_.items[indexOf(entry)];
      if (item.has(Item::kFaceInOrder)) {
        place(faceEntry((entry.key & ~kUprightBit) | acrossKey(cardAxis_), spanOf(entry), indexOf(entry), 0),
              cardLimit_);
      }
      if (item.has(Item::kSkirt))
        owner_.faces_.push_back(faceEntry(item.groundKey | kSkirtTie, spanOf(entry), indexOf(entry), 2));
    }
  }

  // Returns whether the things below the underlays fit into their band.
  bool placeAll() {
    std::vector<SortEntry>& faces = owner_.faces_;
    faces = visible_.faces;
    highest_ = 0;
    placeInOrder();
    radixSort(faces, owner_.scratch_);
    owner_.grid_.reset(visible_.cells);
    const auto heightOf = [&](const SortEntry& face) {
      return itemOf(face).has(Item::kStacked) ? visible_.stacks[itemOf(face).group].height : -1;
    };
    for (auto face = faces.begin(); face != faces.end();) {
      const int height = heightOf(*face);
      if (height < 0) {
        place(*face, limits_.at(axisOf(face->key)));
        ++face;
        continue;
      }
      const auto end = std::find_if(face, faces.end(), [&](const SortEntry& other) {
        return other.key != face->key || heightOf(other) != height;
      });
      placeTogether({faces.begin(), face}, {face, end});
      face = end;
    }
    return !isCrowdedBelow_;
  }

  DepthBias& owner_;
  VisibleSet& visible_;
  SortedItems& sorted_;
  double stepUnits_;
  int shift_, cardAxis_, cardLimit_;
  std::array<int, 3> limits_{};
  int bottom_ = 0, underlayBottom_ = 0, highest_ = 0;
  bool isFlat_ = false, isCrowdedBelow_ = false;
};

std::vector<SortEntry>& DepthBias::assign(VisibleSet& visible, SortedItems& sorted) {
  overflow_.clear();
  Frame(*this, visible, sorted).assign();
  radixSort(overflow_, scratch_);
  return overflow_;
}

}  // namespace relief::render
