#include "assets/store_core.hpp"

#include <array>

namespace relief::render {
namespace {

constexpr std::uint32_t kStoreTags = 62;

// Each tag counts the stores that have it. Tag 0 is never given.
std::atomic<int>& usersOfTag(std::uint32_t tag) {
  static std::array<std::atomic<int>, kStoreTags + 1> users{};
  return users.at(tag);
}

// The tags are given in turn, so that the ids of a store that has just ended are known to be foreign too.
std::uint32_t takeTag() {
  static std::atomic<std::uint32_t> turn{0};
  for (std::uint32_t tries = 0;; ++tries) {
    const std::uint32_t tag = 1 + (turn++ % kStoreTags);
    if (usersOfTag(tag)++ == 0 || tries == kStoreTags) return tag;
    --usersOfTag(tag);
  }
}

}  // namespace

StoreCore::StoreCore() : tag_(takeTag()) {}
StoreCore::~StoreCore() { --usersOfTag(tag_); }

}  // namespace relief::render
