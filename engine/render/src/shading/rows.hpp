// Packs records of several kinds into one table.
#pragma once

#include <cstring>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

namespace relief::render {

// The bytes must fill whole rows.
inline void appendRowBytes(std::vector<glm::uvec4>& rows, std::span<const std::byte> bytes) {
  if (bytes.empty()) return;
  const std::size_t end = rows.size();
  rows.resize(end + (bytes.size() / sizeof(glm::uvec4)));
  std::memcpy(static_cast<void*>(&rows[end]), bytes.data(), bytes.size());
}

// `records` is one record, or a range of them.
template <class Records>
void appendRows(std::vector<glm::uvec4>& rows, const Records& records) {
  if constexpr (requires { records.begin(); }) {
    static_assert(sizeof(*records.begin()) % sizeof(glm::uvec4) == 0);
    appendRowBytes(rows, std::as_bytes(std::span(records)));
  } else {
    appendRows(rows, std::span(&records, 1));
  }
}

}  // namespace relief::render
