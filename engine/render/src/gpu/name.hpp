// The owner of one OpenGL object.
#pragma once

#include <cstdint>
#include <utility>

namespace relief::render::gpu {

struct Context;

enum class ObjectKind : std::uint8_t {
  Buffer,
  Texture,
  Renderbuffer,
  Framebuffer,
  VertexArray,
  Program,
  Query
};

class Name {
 public:
  Name() = default;
  Name(Context& context, ObjectKind kind);
  Name(Name&& other) noexcept { *this = std::move(other); }
  Name& operator=(Name&& other) noexcept {
    std::swap(context_, other.context_);
    std::swap(kind_, other.kind_);
    std::swap(id_, other.id_);
    std::swap(generation_, other.generation_);
    return *this;
  }
  ~Name();

  [[nodiscard]] unsigned id() const { return id_; }
  [[nodiscard]] Context& context() const { return *context_; }

 private:
  Context* context_ = nullptr;
  ObjectKind kind_ = ObjectKind::Buffer;
  unsigned id_ = 0;
  int generation_ = 0;  // The object went with its context if that has another by now.
};

}  // namespace relief::render::gpu
