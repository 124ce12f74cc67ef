// Space is cut into columns across two axes, and each column is swept along the third. A box goes into every
// column that it touches. The columns wrap round, so strays and far-apart crowds need no more of them.
// Where many long or large boxes would make that slow, a tree takes over.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>
#include <relief/core/assert.hpp>
#include <relief/core/detail/vector_clones.hpp>
#include <relief/core/radix_sort.hpp>
#include <relief/sim/broad_phase.hpp>

#include <relief/sim/detail/box_tree.hpp>

namespace relief::sim {
namespace {

constexpr std::size_t kSamples = 128;
constexpr double kBoxesAcrossStrip = 5;  // of the usual size. Wider strips repeat fewer, and sweep past more.
constexpr std::size_t kLeastPerColumn = 32;
constexpr std::size_t kLanes = 8;
// For each box, about what the tree would cost.
constexpr std::size_t kMostEntries = 16, kMostSteps = 128;

// Along one axis.
struct Strips {
  int axis = 0;
  double crowd = 0;  // how many strips the boxes are spread over
  float perUnit = 0;
  std::uint32_t count = 1;  // a power of two

  [[nodiscard]] std::uint32_t of(float place) const {
    constexpr float kFarthest = 1 << 29;
    // Raised, so that cutting the fraction off rounds down.
    return static_cast<std::uint32_t>(
        static_cast<std::int32_t>(double{std::clamp(place * perUnit, -kFarthest, kFarthest)} + kFarthest));
  }
};

Strips stripsAlong(int axis, std::span<const Aabb> boxes) {
  const std::size_t count = std::min(kSamples, boxes.size());
  std::array<double, kSamples> placeRoom{};
  std::array<double, kSamples> sizeRoom{};
  const std::span places = std::span(placeRoom).first(count);
  const std::span sizes = std::span(sizeRoom).first(count);
  for (std::size_t i = 0; i < count; ++i) {
    // By a large prime, so that no pattern in the boxes' order is sampled in step.
    const Aabb& box = boxes[(i * std::uint64_t{2654435761U}) % boxes.size()];
    places[i] = box.min[axis];
    sizes[i] = double{box.max[axis]} - box.min[axis];
  }
  std::ranges::sort(places);
  std::ranges::sort(sizes);
  // The largest few are left out, and so are the widest gaps, which part strays and crowds.
  const std::size_t usual = count - (count / 16);
  const double size =
      std::accumulate(sizes.begin(), sizes.begin() + static_cast<std::ptrdiff_t>(usual), 0.0) /
      static_cast<double>(usual);
  std::adjacent_difference(places.begin(), places.end(), places.begin());
  places[0] = 0;
  std::ranges::sort(places);
  const double spread =
      std::accumulate(places.begin(), places.begin() + static_cast<std::ptrdiff_t>(usual), 0.0);
  const double width =
      std::max({kBoxesAcrossStrip * size, spread / static_cast<double>(boxes.size()), 1e-20});
  return {axis, spread / width, static_cast<float>(1 / width)};
}

// The boxes of all the columns, a row for each number, with the swept axis first. Each column is in order
// along it.
struct Columns {
  std::array<Strips, 2> strips;
  std::array<std::vector<float>, 3> low, high;
  std::vector<std::uint32_t> indices, starts;

  template <class Visit>
  void forEachOf(const Aabb& box, Visit visit) const {
    const auto& [u, v] = strips;
    const std::uint32_t firstU = u.of(box.min[u.axis]);
    const std::uint32_t firstV = v.of(box.min[v.axis]);
    const std::uint32_t lastU = std::min(u.of(box.max[u.axis]), firstU + u.count - 1);
    const std::uint32_t lastV = std::min(v.of(box.max[v.axis]), firstV + v.count - 1);
    for (std::uint32_t y = firstV; y <= lastV; ++y) {
      for (std::uint32_t x = firstU; x <= lastU; ++x) visit(columnAt(x, y));
    }
  }
  [[nodiscard]] std::uint32_t columnAt(std::uint32_t x, std::uint32_t y) const {
    return ((y & (strips[1].count - 1)) * strips[0].count) + (x & (strips[0].count - 1));
  }
};

struct Found {
  std::vector<IndexPair> pairs;
  std::ptrdiff_t stepsLeft = 0;
  std::size_t most = 0;

  [[nodiscard]] bool isOverfull() const { return pairs.size() > most; }
};

}  // namespace

// Not local, because Clang 19 then fails to emit the parts of a vector that only a clone needs.
// NOLINTNEXTLINE(misc-use-internal-linkage)
void addFoundPair(std::vector<IndexPair>& pairs, std::uint32_t a, std::uint32_t b) {
  pairs.push_back({std::min(a, b), std::max(a, b)});
}

namespace {

// It stops early if the steps run out.
RELIEF_VECTOR_CLONES void sweepColumn(const Columns& columns, std::uint32_t column, Found& found) {
  const std::array low{columns.low[0].data(), columns.low[1].data(), columns.low[2].data()};
  const std::array high{columns.high[0].data(), columns.high[1].data(), columns.high[2].data()};
  const std::size_t end = columns.starts[column + 1];
  for (std::size_t i = columns.starts[column]; i < end && found.stepsLeft >= 0 && !found.isOverfull(); ++i) {
    for (std::size_t j = i + 1; j < end; j += kLanes) {
      --found.stepsLeft;
#if RELIEF_VECTOR_EXTENSIONS
      using Eight = float __attribute__((vector_size(32)));
      using Bits = int __attribute__((vector_size(32)));
      Bits bits{1, 2, 4, 8, 16, 32, 64, 128};
#pragma GCC unroll 3
      for (std::size_t axis = 0; axis < 3; ++axis) {
        Eight others;
        std::memcpy(&others, low[axis] + j, sizeof(others));
        bits &= others <= high[axis][i];
        if (axis == 0) continue;  // they are sorted along it
        std::memcpy(&others, high[axis] + j, sizeof(others));
        bits &= others >= low[axis][i];
      }
      bits |= __builtin_shufflevector(bits, bits, 4, 5, 6, 7, 0, 1, 2, 3);
      bits |= __builtin_shufflevector(bits, bits, 2, 3, 0, 1, 6, 7, 4, 5);
      const unsigned touching = bits[0] | bits[1];
#else
      unsigned touching = 0;
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        const auto meets = [&](std::size_t axis) {
          return low[axis][j + lane] <= high[axis][i] && (axis == 0 || high[axis][j + lane] >= low[axis][i]);
        };
        touching |= static_cast<unsigned>(meets(0) && meets(1) && meets(2)) << lane;
      }
#endif
      for (unsigned left = touching & ((1U << std::min(end - j, kLanes)) - 1); left != 0; left &= left - 1) {
        const std::size_t k = j + std::countr_zero(left);
        // Two that share several columns count in the one where their overlap starts.
        if (columns.columnAt(columns.strips[0].of(std::max(low[1][i], low[1][k])),
                             columns.strips[1].of(std::max(low[2][i], low[2][k]))) == column) {
          addFoundPair(found.pairs, columns.indices[i], columns.indices[k]);
          found.stepsLeft += kLanes;
        }
      }
      if (low[0][j + kLanes - 1] > high[0][i]) break;
    }
  }
}

}  // namespace

struct BroadPhase::State {
  int choose(std::span<const Aabb> boxes);
  bool fill(std::span<const Aabb> boxes, int sweptAxis);
  bool sweep(std::span<const Aabb> boxes);
  void searchTree(std::span<const Aabb> boxes);

  Columns columns;
  std::vector<SortEntry> order, scratch;
  std::vector<std::uint32_t> ends;
  BoxTree tree;
  std::vector<BoxTree::Leaf> leaves;
  Found found;
};

// Returns the axis to sweep: the one that parts the boxes best.
int BroadPhase::State::choose(std::span<const Aabb> boxes) {
  std::array all{stripsAlong(0, boxes), stripsAlong(1, boxes), stripsAlong(2, boxes)};
  std::ranges::sort(all, {}, [](const Strips& strips) { return std::pair(-strips.crowd, strips.axis); });
  columns.strips = {all[1], all[2]};
  auto& [u, v] = columns.strips;
  while (2 * kLeastPerColumn * u.count * v.count <= boxes.size()) {
    Strips& tighter = u.crowd / u.count >= v.crowd / v.count ? u : v;
    if (tighter.crowd < tighter.count) break;
    tighter.count *= 2;
  }
  return all[0].axis;
}

// Returns whether the boxes fit.
bool BroadPhase::State::fill(std::span<const Aabb> boxes, int sweptAxis) {
  const std::size_t most =
      std::min<std::size_t>(kMostEntries * boxes.size(), std::numeric_limits<std::int32_t>::max());
  columns.starts.assign((columns.strips[0].count * columns.strips[1].count) + 1, 0);
  order.resize(boxes.size());
  std::size_t total = 0;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    order[i] = {risingBits(boxes[i].min[sweptAxis]), i};
    columns.forEachOf(boxes[i], [&](std::uint32_t column) { ++columns.starts[column], ++total; });
    if (total > most) return false;
  }
  std::exclusive_scan(columns.starts.begin(), columns.starts.end(), columns.starts.begin(), 0U);
  radixSort(order, scratch);

  ends = columns.starts;
  columns.indices.resize(total);
  for (std::size_t i = 0; i < order.size(); ++i) {
    RELIEF_PREFETCH(&boxes[order[std::min(i + 16, order.size() - 1)].value]);
    const auto index = static_cast<std::uint32_t>(order[i].value);
    columns.forEachOf(boxes[index], [&](std::uint32_t column) { columns.indices[ends[column]++] = index; });
  }
  const std::array axes{sweptAxis, columns.strips[0].axis, columns.strips[1].axis};
  for (int a = 0; a < 3; ++a) {
    columns.low.at(a).resize(total + kLanes);
    columns.high.at(a).resize(total + kLanes);
  }
  for (std::size_t at = 0; at < total; ++at) {
    RELIEF_PREFETCH(&boxes[columns.indices[std::min(at + 16, total - 1)]]);
    const auto numbers = std::bit_cast<std::array<float, 6>>(boxes[columns.indices[at]]);
    for (int a = 0; a < 3; ++a) {
      columns.low[a][at] = numbers[axes[a]];
      columns.high[a][at] = numbers[3 + axes[a]];
    }
  }
  return true;
}

// Returns whether it got to the end.
bool BroadPhase::State::sweep(std::span<const Aabb> boxes) {
  if (!fill(boxes, choose(boxes))) return false;
  found.stepsLeft = static_cast<std::ptrdiff_t>(kMostSteps * boxes.size());
  for (std::uint32_t column = 0; column + 1 < columns.starts.size() && found.stepsLeft >= 0; ++column)
    sweepColumn(columns, column, found);
  return found.stepsLeft >= 0;
}

void BroadPhase::State::searchTree(std::span<const Aabb> boxes) {
  found.pairs.clear();
  leaves.clear();
  for (std::uint32_t i = 0; i < boxes.size(); ++i) leaves.push_back({boxes[i], i});
  tree.build(leaves);
  for (const BoxTree::Leaf& leaf : leaves) {
    if (found.isOverfull()) return;
    tree.search([&](const Aabb& box) { return overlaps(box, leaf.box); },
                [&](std::uint32_t other) {
                  if (leaf.item < other) found.pairs.push_back({leaf.item, other});
                });
  }
  std::ranges::sort(found.pairs);  // the tree's shape depends on the standard library
}

BroadPhase::BroadPhase() : state_(std::make_unique<State>()) {}
BroadPhase::BroadPhase(BroadPhase&&) noexcept = default;
BroadPhase& BroadPhase::operator=(BroadPhase&&) noexcept = default;
BroadPhase::~BroadPhase() = default;

std::span<const IndexPair> BroadPhase::pairsOf(std::span<const Aabb> boxes) {
  return fewPairsOf(boxes, std::numeric_limits<std::size_t>::max()).value_or(std::span<const IndexPair>());
}

std::optional<std::span<const IndexPair>> BroadPhase::fewPairsOf(std::span<const Aabb> boxes,
                                                                 std::size_t most) {
  for (const Aabb& box : boxes) {
    const glm::vec3 size = box.max - box.min;
    expect(size.x >= 0 && size.y >= 0 && size.z >= 0 && box.min * 0.0f == box.max * 0.0f, "InvalidBox",
           "a box must be finite, with min at most max");
  }
  state_->found.pairs.clear();
  state_->found.most = most;
  if (boxes.size() > 1 && !state_->sweep(boxes)) state_->searchTree(boxes);
  if (state_->found.isOverfull()) return std::nullopt;
  return state_->found.pairs;
}

}  // namespace relief::sim
