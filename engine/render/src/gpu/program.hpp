// A linked pair of shaders. Its inputs have the fixed homes of gpu/bindings.hpp.
#pragma once

#include <glm/mat4x4.hpp>
#include <string_view>

#include "gpu/name.hpp"

namespace relief::render::gpu {

struct ProgramSource {
  std::string_view name;     // for errors
  std::string_view defines;  // lines of #define
  std::string_view vertex, fragment;
};

class Program {
 public:
  [[nodiscard]] static Result<Program> link(Context& context, const ProgramSource& source);

  [[nodiscard]] const Name& name() const { return name_; }
  // The two uniforms that change from one draw to the next. A program may have neither.
  void setFirstRecord(std::size_t index) const;
  void setClipFromRecords(const glm::mat4& matrix) const;

 private:
  Name name_;
  int firstRecord_ = -1, clipFromRecords_ = -1;
};

}  // namespace relief::render::gpu
