// The drawables' only way to the GPU. After a failure every call does nothing, and the frame fails with that
// first error, so callers need not check.
#pragma once

#include <glm/vec4.hpp>
#include <initializer_list>
#include <relief/core/result.hpp>
#include <span>
#include <vector>

#include "shading/table.hpp"
#include "shading/variant.hpp"

namespace relief::render {

inline constexpr std::uint32_t kThreadsPerGroup = 256;
// A page has no compute shaders, so the code that calls them is left out of it.
#ifdef __EMSCRIPTEN__
inline constexpr bool kMayCompute = false;
#else
inline constexpr bool kMayCompute = true;
#endif

struct ComputeCall {
  const Shader* shader;
  std::size_t threads;  // A few more than this may run.
  glm::uvec4 arguments{0};
  std::array<Table*, 3> storage{};   // These are bound as storage buffers 0 to 2.
  const TableSet* tables = nullptr;  // The shader may read these too.
  std::uint32_t options = 0;
};

class Uploader {
 public:
  Uploader() = default;
  Uploader(const Uploader&) = delete;
  Uploader& operator=(const Uploader&) = delete;
  virtual ~Uploader() = default;

  // Makes room, and returns whether that lost the table's contents.
  virtual bool reserve(Table& table, std::size_t bytes, Slack slack) = 0;
  // Makes room, and drops the contents in any case.
  virtual void renew(Table& table, std::size_t bytes) = 0;
  virtual void write(Table& table, std::size_t offset, std::span<const std::byte> bytes) = 0;
  virtual void compute(const ComputeCall& call) = 0;
  // Has the GPU start on all that it was given.
  virtual void flush() = 0;
  virtual void failWith(const Error& error) = 0;
  // Work that only feeds the GPU can be skipped once this holds.
  [[nodiscard]] virtual bool hasFailed() const = 0;

  template <class Rows>
  void replace(Table& table, const Rows& rows) {
    if (rows.empty()) return;
    renew(table, std::span(rows).size_bytes());
    write(table, 0, std::as_bytes(std::span(rows)));
  }
};

}  // namespace relief::render
