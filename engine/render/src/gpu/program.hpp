// A linked pair of shaders, or a compute shader. Its inputs have the fixed homes of gpu/bindings.hpp.
#pragma once

#include <glm/mat4x4.hpp>
#include <span>
#include <string_view>

#include "gpu/name.hpp"

namespace relief::render::gpu {

struct ProgramSource {
  std::string_view name;     // for errors
  std::string_view defines;  // lines of #define
  std::string_view vertex, fragment;
  std::string_view compute;  // in place of those
};

class Program {
 public:
  [[nodiscard]] static Result<Program> link(Context& context, const ProgramSource& source);

  [[nodiscard]] const Name& name() const { return name_; }
  // The uniforms that change from one draw to the next. A program may have none.
  void setFirstRecord(std::size_t index) const;
  void setClipFromRecords(const glm::mat4& matrix) const;
  void setArguments(glm::uvec4 arguments) const;
  void setMaterial(std::span<const glm::vec4> rows) const;
  void setValues(std::span<const glm::vec4> rows) const;

  // Runs a compute shader in at least that many groups. All that follows sees what it wrote.
  void dispatch(std::size_t groups) const;

 private:
  Name name_;
  int firstRecord_ = -1, clipFromRecords_ = -1, arguments_ = -1, material_ = -1, values_ = -1;
};

}  // namespace relief::render::gpu
