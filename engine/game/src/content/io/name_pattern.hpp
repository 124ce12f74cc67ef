// Regular expressions for the names of files, in Perl's syntax. The standard library's can take exponential
// time and overflow the stack. This matcher visits each instruction once for each letter, so it has no
// backreferences or lookaround.
#pragma once

#include <cstdint>

#include "content/io/source.hpp"

namespace relief::game {

class NamePattern {
 public:
  // It refuses at `place` what it cannot read.
  NamePattern(std::string_view pattern, Place place);

  // Returns how many groups capture.
  [[nodiscard]] std::size_t groups() const { return groups_; }
  // Returns what each group has captured in the first match within `name`. It refuses once it has used up
  // `stepsLeft`.
  [[nodiscard]] std::optional<std::vector<std::string_view>> search(std::string_view name,
                                                                    std::int64_t& stepsLeft) const;

 private:
  class Compiler;

  // A letter is its bytes of UTF-8 as one number, which keeps the order of Unicode.
  using Letter = std::uint32_t;
  using Ranges = std::vector<std::pair<Letter, Letter>>;

  struct Instruction {
    enum class Kind : std::uint8_t { OneOf, NoneOf, Fork, Jump, Save, AtStart, AtEnd };
    Kind kind;
    // This is the index of a set or of a capture's end, or how far ahead a jump or a fork's first choice
    // lies.
    int first = 0;
    int second = 0;  // A fork's second choice lies this far ahead.
  };

  // Moves `offset` past the letter.
  [[nodiscard]] static Letter takeLetter(std::string_view text, std::size_t& offset);
  [[nodiscard]] bool isInSet(Letter letter, int set) const;

  Place place_;
  std::vector<Instruction> program_;
  std::vector<Ranges> sets_;
  std::size_t groups_ = 0;
  bool ignoresCase_ = false;
};

}  // namespace relief::game
