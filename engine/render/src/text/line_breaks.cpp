// The numbers in the comments are those of the annex's rules. Rule 25 is as its example 7 has it.
#include "text/line_breaks.hpp"

#include <algorithm>

namespace relief::render {
namespace uax14 {
namespace {

// These are the annex's classes. OW is an opening bracket of East Asian width.
// clang-format off
enum Class : std::uint8_t {
  AL, B2, BA, BB, BK, CB, CL, CM, CP, CR, EB, EM, EX, GL, H2, H3, HL, HY, ID, IN, IS, JL, JT, JV, LF, NS, NU, OP, OW,
  PO, PR, QU, RI, SP, SY, WJ, ZW, ZWJ,
};
// clang-format on

struct Range {
  char32_t first : 24;
  char32_t kind : 8;
};

// NOLINTNEXTLINE(modernize-avoid-c-arrays)
constexpr Range kRanges[] = {
#include "text/line_break_table.inc"
};

Class classOf(char32_t point) {
  const Range* after =
      std::ranges::upper_bound(kRanges, point, {}, [](Range it) { return char32_t{it.first}; });
  const auto found = static_cast<Class>(after[-1].kind);
  return found == H3 && (point - 0xac00) % 28 == 0 ? H2 : found;
}

template <Class... Classes>
bool is(Class kind) {
  return (((std::uint64_t{1} << Classes) | ...) >> kind & 1U) != 0;
}

// What the rules need to know of the text so far. Marks count as what they are attached to.
struct Before {
  Class last = WJ, second = WJ, pastSpaces = WJ;
  bool isJoined = false;  // The last code point was a zero-width joiner.
  bool isInNumber = false, isPastNumber = false;
  bool hasOddFlags = false;

  void take(Class next) {
    isPastNumber = isInNumber && is<CL, CP>(next);
    isInNumber = next == NU || (isInNumber && is<SY, IS>(next));
    hasOddFlags = next == RI && !hasOddFlags;
    second = last;
    last = next;
    if (next != SP) pastSpaces = next;
  }
};

// Rules 11 to 17 hold even after a space.
bool holdsPastSpaces(const Before& before, Class next) {
  return is<WJ, GL>(before.last) || is<WJ, CL, CP, EX, IS, SY>(next) ||
         (next == GL && !is<SP, BA, HY>(before.last)) || is<OP, OW>(before.pastSpaces) ||
         (before.pastSpaces == QU && is<OP, OW>(next)) || (is<CL, CP>(before.pastSpaces) && next == NS) ||
         (before.pastSpaces == B2 && next == B2);
}

// Rules 23 to 25 keep a number with its letters and signs.
bool holdsNumber(const Before& before, Class next, bool digitFollows) {
  const Class last = before.last;
  return (is<AL, HL>(last) && is<NU, PR, PO>(next)) || (is<NU, PR, PO>(last) && is<AL, HL>(next)) ||
         (last == PR && is<ID, EB, EM>(next)) || (is<ID, EB, EM>(last) && next == PO) ||
         (is<PR, PO>(last) && is<OP, OW>(next) && digitFollows) ||
         ((is<PR, PO, HY>(last) || before.isInNumber) && next == NU) ||
         ((before.isInNumber || before.isPastNumber) && is<PO, PR>(next));
}

// Rules 26, 30a and 30b keep a Hangul syllable, a flag or an emoji whole.
bool continuesCharacter(const Before& before, Class next) {
  const Class last = before.last;
  return (last == JL && is<JL, JV, H2, H3>(next)) || (is<JV, H2>(last) && is<JV, JT>(next)) ||
         (is<JT, H3>(last) && next == JT) || (before.hasOddFlags && next == RI) ||
         (last == EB && next == EM) || (before.isJoined && is<ID, EB, EM>(next));
}

// These are rules 21, 22 and 27 to 30.
bool holdsWord(const Before& before, Class next) {
  const Class last = before.last;
  return is<BA, HY, NS, IN>(next) || last == BB || (before.second == HL && is<HY, BA>(last)) ||
         (last == SY && next == HL) || (is<JL, JV, JT, H2, H3>(last) && next == PO) ||
         (last == PR && is<JL, JV, JT, H2, H3>(next)) || (is<AL, HL, IS>(last) && is<AL, HL>(next)) ||
         (is<AL, HL, NU>(last) && next == OP) || (last == CP && is<AL, HL, NU>(next));
}

Break breakBefore(const Before& before, Class next, bool digitFollows) {
  if (before.last == CR && next == LF) return Break::Nothing;
  if (is<BK, CR, LF>(before.last)) return Break::Forced;
  if (is<BK, CR, LF, SP, ZW>(next)) return Break::Forbidden;
  if (before.pastSpaces == ZW) return Break::Allowed;
  if (continuesCharacter(before, next)) return Break::Nothing;
  if (before.isJoined || holdsPastSpaces(before, next)) return Break::Forbidden;
  if (before.last == SP) return Break::Allowed;
  if (before.last == QU || next == QU) return Break::Forbidden;
  if (before.last == CB || next == CB) return Break::Allowed;
  return holdsWord(before, next) || holdsNumber(before, next, digitFollows) ? Break::Forbidden
                                                                            : Break::Allowed;
}

}  // namespace
}  // namespace uax14

void findLineBreaks(std::span<const char32_t> text, std::vector<Break>& breaks) {
  using namespace uax14;
  breaks.clear();
  Before before;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const Class own = classOf(text[i]);
    if (is<CM, ZWJ>(own) && i > 0 && !is<BK, CR, LF, SP, ZW>(before.last)) {
      breaks.push_back(Break::Nothing);
    } else {
      const Class next = is<CM, ZWJ>(own) ? AL : own;
      breaks.push_back(
          breakBefore(before, next, is<OP, OW>(next) && i + 1 < text.size() && classOf(text[i + 1]) == NU));
      before.take(next);
    }
    before.isJoined = own == ZWJ;
  }
}

}  // namespace relief::render
