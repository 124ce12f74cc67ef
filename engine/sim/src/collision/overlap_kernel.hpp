// The separating-axis test, written once for one pair and for a vector of them, so that both give the same
// answers.
#pragma once

#include <array>
#include <relief/sim/obb.hpp>

namespace relief::sim {

// The cross product of two axes is too short to trust below this squared length. Its test would then fail by
// rounding more often than it would part boxes that the other axes do not.
inline constexpr float kShortestCross = 1e-7f;

// An Obb's numbers in order: centre, axes, half extents.
template <class Number>
using BoxNumbers = std::array<Number, 15>;

// `Lanes` has the type Number, magnitude(), and for the results of comparisons the type Mask and none().
template <class Lanes>
struct OverlapKernel {
  using Number = typename Lanes::Number;
  using Mask = typename Lanes::Mask;
  using Box = BoxNumbers<Number>;
  static constexpr int kAxes = 3, kHalves = 12;

  [[gnu::always_inline]] static void inVolume(const Box& a, const Box& b, Mask& hit) {
    const std::array<Number, 3> between{b[0] - a[0], b[1] - a[1], b[2] - a[2]};
    const Number* const ea = &a[kHalves];
    const Number* const eb = &b[kHalves];
    // The second box's axes and centre, along the first's axes.
    std::array<std::array<Number, 3>, 3> r;
    std::array<std::array<Number, 3>, 3> size;
    std::array<Number, 3> t;
    Number away;
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i) {
      const Number* const axis = &a[kAxes + (3 * i)];
      t[i] = (axis[0] * between[0] + axis[1] * between[1]) + axis[2] * between[2];
#pragma GCC unroll 3
      for (int j = 0; j < 3; ++j) {
        const Number* const other = &b[kAxes + (3 * j)];
        r[i][j] = (axis[0] * other[0] + axis[1] * other[1]) + axis[2] * other[2];
        Lanes::magnitude(r[i][j], size[i][j]);
      }
      Lanes::magnitude(t[i], away);
      hit &= away <= ea[i] + ((eb[0] * size[i][0] + eb[1] * size[i][1]) + eb[2] * size[i][2]);
    }
    if (Lanes::none(hit)) return;
#pragma GCC unroll 3
    for (int j = 0; j < 3; ++j) {
      Lanes::magnitude((t[0] * r[0][j] + t[1] * r[1][j]) + t[2] * r[2][j], away);
      hit &= away <= eb[j] + ((ea[0] * size[0][j] + ea[1] * size[1][j]) + ea[2] * size[2][j]);
    }
    if (Lanes::none(hit)) return;
#pragma GCC unroll 9
    for (int pair = 0; pair < 9; ++pair) {
      const int i = pair / 3;
      const int j = pair % 3;
      const int i1 = (i + 1) % 3;
      const int i2 = (i + 2) % 3;
      const int j1 = (j + 1) % 3;
      const int j2 = (j + 2) % 3;
      Lanes::magnitude(t[i2] * r[i1][j] - t[i1] * r[i2][j], away);
      const Number reach =
          (ea[i1] * size[i2][j] + ea[i2] * size[i1][j]) + (eb[j1] * size[i][j2] + eb[j2] * size[i][j1]);
      hit &= (away <= reach) | (r[i1][j] * r[i1][j] + r[i2][j] * r[i2][j] < kShortestCross);
    }
  }

  // An outline's sides run along its three flattened axes. The test across each holds at any length, so none
  // is normalised, and one of no length parts nothing. `V` is the plane's second coordinate.
  template <int V>
  [[gnu::always_inline]] static void inPlane(const Box& a, const Box& b, Mask& hit) {
    const auto boxOf = [&](int side) -> const Box& { return side < 3 ? a : b; };
    std::array<Number, 6> reach{};
#pragma GCC unroll 6
    for (int i = 0; i < 6; ++i) {
      const Number* const axis = &boxOf(i)[kAxes + (3 * (i % 3))];
      Number across;
#pragma GCC unroll 5
      for (int j = i + 1; j < 6; ++j) {
        const Number* const other = &boxOf(j)[kAxes + (3 * (j % 3))];
        Lanes::magnitude(axis[0] * other[V] - axis[V] * other[0], across);
        reach[i] += across * boxOf(j)[kHalves + (j % 3)];
        reach[j] += across * boxOf(i)[kHalves + (i % 3)];
      }
      Lanes::magnitude(axis[0] * (b[V] - a[V]) - axis[V] * (b[0] - a[0]), across);
      hit &= across <= reach[i];
      if (i % 3 == 1 && Lanes::none(hit)) return;
    }
  }

  // `hit` starts with every lane set.
  [[gnu::always_inline]] static void test(const Box& a, const Box& b, CollisionSpace space, Mask& hit) {
    switch (space) {
      case CollisionSpace::PlaneXY: inPlane<1>(a, b, hit); break;
      case CollisionSpace::PlaneXZ: inPlane<2>(a, b, hit); break;
      case CollisionSpace::Volume: inVolume(a, b, hit); break;
      case CollisionSpace::Off: hit = Mask{}; break;
    }
  }
};

}  // namespace relief::sim
