#include "content/io/name_pattern.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace relief::game {

// Jumps are relative, so a piece of code can be copied and joined as it is.
class NamePattern::Compiler {
 public:
  Compiler(NamePattern& made, std::string_view text) : made_(made), text_(text) {}

  void compile() {
    constexpr std::size_t kLongest = 1024;
    if (text_.size() > kLongest) refuse(fmt::format("a pattern has at most {} bytes", kLongest));
    made_.ignoresCase_ = skip("(?i)");
    made_.program_ = readChoices(0);
    if (at_ < text_.size()) refuse("this ) closes no group");
  }

 private:
  using Code = std::vector<Instruction>;
  using Kind = Instruction::Kind;
  static constexpr int kMostInstructions = 4096, kAnyCount = kMostInstructions + 1;

  [[noreturn]] void refuse(std::string_view cause) const {
    made_.place_.refuse(fmt::format("after {} of the pattern: {}", counted(at_, "byte"), cause));
  }
  [[nodiscard]] bool isAt(std::string_view letters) const {
    return at_ < text_.size() && letters.find(text_[at_]) != std::string_view::npos;
  }
  bool skip(std::string_view word) {
    if (!text_.substr(at_).starts_with(word)) return false;
    at_ += word.size();
    return true;
  }
  static int sizeOf(const Code& code) { return static_cast<int>(code.size()); }
  void append(Code& code, const Code& more) const {
    if (sizeOf(code) + sizeOf(more) > kMostInstructions)
      refuse(fmt::format("with its repeats written out, it has over {} parts", kMostInstructions));
    code.insert(code.end(), more.begin(), more.end());
  }

  Code readChoices(int depth) {
    constexpr int kDeepest = 32;
    if (depth > kDeepest) refuse(fmt::format("groups are nested more than {} deep", kDeepest));
    Code code = readSequence(depth);
    while (skip("|")) {
      const Code other = readSequence(depth);
      code.insert(code.begin(), {Kind::Fork, 1, sizeOf(code) + 2});
      code.push_back({Kind::Jump, sizeOf(other) + 1});
      append(code, other);
    }
    return code;
  }

  Code readSequence(int depth) {
    Code code;
    while (at_ < text_.size() && !isAt("|)")) append(code, repeated(readAtom(depth)));
    return code;
  }

  std::optional<int> readCount() {
    std::optional<int> count;
    for (; isAt("0123456789"); ++at_)
      count = std::min((count.value_or(0) * 10) + (text_[at_] - '0'), kMostInstructions);
    return count;
  }

  // Returns the least and the most times. A brace that starts no count is a plain letter.
  std::optional<std::pair<int, int>> readRepeat() {
    if (skip("*")) return {{0, kAnyCount}};
    if (skip("+")) return {{1, kAnyCount}};
    if (skip("?")) return {{0, 1}};
    const std::size_t start = at_;
    if (const std::optional<int> least = skip("{") ? readCount() : std::nullopt) {
      const int most = skip(",") ? readCount().value_or(kAnyCount) : *least;
      if (skip("}")) return {{*least, most}};
    }
    at_ = start;
    return std::nullopt;
  }

  Code repeated(const Code& atom) {
    const auto times = readRepeat();
    if (!times) return atom;
    const auto [least, most] = *times;
    if (most < least) refuse("the counts in { } are out of order");
    if (isAt("+")) refuse("possessive repeats are not supported");
    const bool isLazy = skip("?");
    const auto forkPast = [&](int size) {
      return Code{isLazy ? Instruction{Kind::Fork, size + 1, 1} : Instruction{Kind::Fork, 1, size + 1}};
    };
    Code code;
    for (int i = 0; i < least; ++i) append(code, atom);
    if (most == kAnyCount) {
      for (const Code& part : {forkPast(sizeOf(atom) + 1), atom, Code{{Kind::Jump, -sizeOf(atom) - 1}}})
        append(code, part);
      return code;
    }
    for (int left = most - least; left > 0; --left) {
      append(code, forkPast((left * (sizeOf(atom) + 1)) - 1));
      append(code, atom);
    }
    return code;
  }

  Code readAtom(int depth) {
    if (readRepeat()) refuse("there is nothing to repeat");
    if (skip("(")) return readGroup(depth);
    if (skip("^") || skip("\\A")) return {{Kind::AtStart}};
    if (skip("$") || skip("\\z") || skip("\\Z")) return {{Kind::AtEnd}};
    if (skip(".")) return codeFor(Kind::NoneOf, {{'\n', '\n'}});
    if (skip("[")) return readSet();
    return codeFor(Kind::OneOf, readMember());
  }

  Code readGroup(int depth) {
    const bool captures = !skip("?:");
    if (captures && (skip("?P<") || skip("?<")) && !isAt("=!")) {
      at_ = std::min(text_.find('>', at_), text_.size());
      if (!skip(">")) refuse("the group's name has no >");
    } else if (captures && (isAt("?*") || text_[at_ - 1] == '<')) {
      refuse("lookaround, and flags other than a leading (?i), are not supported");
    }
    const int save = captures ? 2 * static_cast<int>(made_.groups_++) : 0;
    Code code = readChoices(depth + 1);
    if (!skip(")")) refuse("a group has no )");
    if (!captures) return code;
    code.insert(code.begin(), {Kind::Save, save});
    code.push_back({Kind::Save, save + 1});
    return code;
  }

  Code readSet() {
    const Kind kind = skip("^") ? Kind::NoneOf : Kind::OneOf;
    const auto isOneLetter = [](const Ranges& member) {
      return member.size() == 1 && member[0].first == member[0].second;
    };
    Ranges set;
    while (set.empty() || !skip("]")) {
      if (at_ == text_.size()) refuse("a set has no ]");
      if (skip("[:")) refuse("classes such as [:digit:] are not supported");
      Ranges member = readMember();
      if (isOneLetter(member) && at_ + 1 < text_.size() && text_[at_ + 1] != ']' && skip("-")) {
        const Ranges last = readMember();
        if (!isOneLetter(last) || last[0].first < member[0].first) refuse("the range is out of order");
        member[0].second = last[0].first;
      }
      set.insert(set.end(), member.begin(), member.end());
    }
    return codeFor(kind, std::move(set));
  }

  // Reads one letter, or a class such as \d.
  Ranges readMember() {
    const bool isEscaped = skip("\\");
    if (at_ == text_.size()) refuse("it ends in a backslash");
    const Letter letter = takeLetter(text_, at_);
    const Letter lower = letter | 0x20U;
    if (!isEscaped || ((lower < 'a' || lower > 'z') && (letter < '0' || letter > '9')))
      return {{letter, letter}};
    Ranges set;
    if (lower == 'd') set = {{'0', '9'}};
    if (lower == 'w') set = {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}};
    if (lower == 's') set = {{'\t', '\r'}, {' ', ' '}};
    if (set.empty()) refuse(fmt::format("\\{} is not supported", static_cast<char>(letter)));
    if (letter == lower) return set;
    Ranges others{{0, ~Letter{0}}};
    for (const auto& [first, last] : set) {
      others.back().second = first - 1;
      others.emplace_back(last + 1, ~Letter{0});
    }
    return others;
  }

  Code codeFor(Kind kind, Ranges set) {
    made_.sets_.push_back(std::move(set));
    return {{kind, static_cast<int>(made_.sets_.size() - 1)}};
  }

  NamePattern& made_;
  std::string_view text_;
  std::size_t at_ = 0;
};

NamePattern::NamePattern(std::string_view pattern, Place place) : place_(std::move(place)) {
  Compiler(*this, pattern).compile();
}

NamePattern::Letter NamePattern::takeLetter(std::string_view text, std::size_t& offset) {
  const auto byteAt = [&](std::size_t index) { return static_cast<unsigned char>(text[index]); };
  Letter letter = byteAt(offset++);
  for (const bool leads = letter >= 0xc0;
       leads && offset < text.size() && byteAt(offset) >> 6U == 2 && letter < (1U << 24U);)
    letter = (letter << 8U) | byteAt(offset++);
  return letter;
}

bool NamePattern::isInSet(Letter letter, int set) const {
  const bool hasOtherCase = ignoresCase_ && (letter | 0x20U) >= 'a' && (letter | 0x20U) <= 'z';
  const Letter other = hasOtherCase ? letter ^ 0x20U : letter;
  return std::ranges::any_of(sets_[set], [&](std::pair<Letter, Letter> range) {
    return (letter >= range.first && letter <= range.second) ||
           (other >= range.first && other <= range.second);
  });
}

// It backtracks, but a state that has failed once would fail again, and is not tried twice.
std::optional<std::vector<std::string_view>> NamePattern::search(std::string_view name,
                                                                 std::int64_t& stepsLeft) const {
  using Kind = Instruction::Kind;
  // A choice to come back to. One with a negative `next` puts the end of a capture back instead.
  struct Choice {
    int next;
    std::size_t offset;
  };
  std::vector<Choice> choices;
  for (std::size_t offset = 0; choices.push_back({0, offset}), offset < name.size();)
    static_cast<void>(takeLetter(name, offset));
  std::ranges::reverse(choices);
  std::vector<bool> isTried(program_.size() * (name.size() + 1));
  stepsLeft -= std::ssize(isTried) / 256;
  std::vector<std::size_t> ends(2 * groups_);

  // Runs one instruction, and returns whether the match can go on.
  const auto step = [&](int& next, std::size_t& offset) {
    auto tried = isTried[(offset * program_.size()) + next];
    if (tried) return false;
    tried = true;
    const auto [kind, first, second] = program_[next];
    if (kind == Kind::Fork) choices.push_back({next + second, offset});
    if (kind == Kind::Save) choices.push_back({~first, std::exchange(ends[first], offset)});
    next += kind == Kind::Fork || kind == Kind::Jump ? first : 1;
    if (kind == Kind::AtStart || kind == Kind::AtEnd)
      return offset == (kind == Kind::AtEnd ? name.size() : 0);
    if (kind != Kind::OneOf && kind != Kind::NoneOf) return true;
    stepsLeft -= std::ssize(sets_[first]) / 8;
    return offset < name.size() && isInSet(takeLetter(name, offset), first) == (kind == Kind::OneOf);
  };
  while (!choices.empty()) {
    auto [next, offset] = choices.back();
    choices.pop_back();
    if (next < 0) {
      ends[~next] = offset;
      continue;
    }
    bool goesOn = true;
    for (; goesOn && next < std::ssize(program_); --stepsLeft) goesOn = step(next, offset);
    if (stepsLeft < 0)
      place_.refuse("matching the names in its folder would take too long", ErrorCode::Unsupported);
    if (!goesOn) continue;
    std::vector<std::string_view> captured;
    for (std::size_t i = 0; i < ends.size(); i += 2)
      captured.push_back(name.substr(ends[i], ends[i + 1] - ends[i]));
    return captured;
  }
  return std::nullopt;
}

}  // namespace relief::game
