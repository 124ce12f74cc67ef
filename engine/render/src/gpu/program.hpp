// A linked pair of shaders, or a compute shader. Its inputs have the fixed bindings of gpu/bindings.hpp.
#pragma once

#include <glm/mat4x4.hpp>
#include <optional>
#include <relief/core/result.hpp>
#include <span>
#include <string>

#include "gpu/name.hpp"

namespace relief::render::gpu {

struct ProgramSource {
  std::string name;  // Errors give this as their file.
  std::string vertex, fragment;
  std::string compute;    // A program has either this or the other two.
  bool usesCache = true;  // To read or write a binary there waits for the disk and for the driver.
};

class Program {
 public:
  // Starts to build it, or loads its binary from the cache. It does not wait for the driver, which can so
  // build several at once.
  Program(Context& context, const ProgramSource& source);
  // Waits for the driver. It must have succeeded before the program is used, and does nothing after that.
  [[nodiscard]] Result<void> finish();

  // Returns whether finish() would not have to wait. The driver must have Caps::parallelCompile.
  [[nodiscard]] bool isReady() const;

  [[nodiscard]] const Name& name() const { return name_; }
  [[nodiscard]] bool isFinished() const { return isFinished_; }
  [[nodiscard]] bool isFromCache() const { return isFromCache_; }

  // Draws and the setters below then act on this program.
  void use() const;
  // These set the uniforms that change from one draw to the next. A program need not have them.
  void setSwitches(glm::uvec4 switches) const;
  void setFirstRecord(std::size_t index) const;
  void setClipFromRecords(const glm::mat4& matrix, glm::vec3 origin) const;
  void setArguments(glm::uvec4 arguments) const;
  void setMaterial(std::span<const glm::vec4> rows) const;
  void setValues(std::span<const glm::vec4> rows) const;

  // Runs the compute shader in use, in at least that many groups. All that follows sees what it wrote.
  void dispatch(std::size_t groups) const;

 private:
  void findInputs();

  Name name_;
  std::string file_;
  std::optional<std::size_t> cacheKey_;
  bool isFromCache_ = false, isFinished_ = false;
  int switches_ = -1, firstRecord_ = -1, clipFromRecords_ = -1, recordOrigin_ = -1, arguments_ = -1,
      material_ = -1, values_ = -1;
  // The uniforms hold these, so a draw that needs the same sets nothing. OpenGL starts each at zero.
  mutable glm::uvec4 lastSwitches_{0}, lastArguments_{0};
};

}  // namespace relief::render::gpu
