#include "platform/web/web_functions.hpp"

#include <emscripten.h>
#include <webgl/webgl1.h>
#include <webgl/webgl2.h>

#include <cstdint>
#include <string_view>
#include <utility>

namespace relief::game {
namespace {

// clang-format off
EM_JS(void, reliefCountCalls, (volatile std::uint32_t* count), {
  if (GLctx.reliefCounts) return;
  GLctx.reliefCounts = true;
  const setsState = new RegExp('^((en|dis)able$|activeT|bind(Buf|Sam|Tex|Vertex)|blend|clearDepth|colorM|' +
                               'cullF|delete|depth|frontF|pixelS|useP|viewp)');
  for (const name in GLctx) {
    if (!setsState.test(name)) continue;
    const own = GLctx[name];
    GLctx[name] = function() {
      ++HEAPU32[count >>> 2];
      return own.apply(this, arguments);
    };
  }
});
// clang-format on

// Returns a number that rises with each call, by anyone, that sets what a renderer remembers of the context.
// So a frame need not set it all again unless someone else has drawn since the last.
const volatile std::uint32_t* countStateChanges() {
  static volatile std::uint32_t changes = 0;
  reliefCountCalls(&changes);
  return &changes;
}

}  // namespace

render::Device::GlFunction webGlFunctionNamed(const char* name) {
  using Function = render::Device::GlFunction;
#define GL(function) {"gl" #function, reinterpret_cast<Function>(&emscripten_gl##function)}
  // clang-format off
  static const std::pair<std::string_view, Function> kFunctions[] = {
      GL(ActiveTexture), GL(AttachShader), GL(BindBuffer), GL(BindBufferBase), GL(BindFramebuffer),
      GL(BindRenderbuffer), GL(BindSampler), GL(BindTexture), GL(BindVertexArray), GL(BlendEquation),
      GL(BlendFuncSeparate), GL(BlitFramebuffer), GL(BufferData), GL(BufferSubData), GL(Clear),
      GL(ClearColor), GL(ClearDepthf), GL(ColorMask), GL(CompileShader), GL(CopyBufferSubData),
      GL(CopyTexSubImage3D), GL(CreateProgram), GL(CreateShader), GL(CullFace), GL(DeleteBuffers),
      GL(DeleteFramebuffers), GL(DeleteProgram), GL(DeleteQueries), GL(DeleteRenderbuffers),
      GL(DeleteShader), GL(DeleteTextures), GL(DeleteVertexArrays), GL(DepthFunc), GL(DepthMask),
      GL(DepthRangef), GL(Disable), GL(DrawArrays), GL(DrawBuffers), GL(DrawElements),
      GL(DrawElementsInstanced), GL(Enable), GL(EnableVertexAttribArray), GL(Finish), GL(Flush),
      GL(FramebufferRenderbuffer), GL(FramebufferTexture2D), GL(FramebufferTextureLayer), GL(FrontFace),
      GL(GenBuffers), GL(GenFramebuffers), GL(GenQueries), GL(GenRenderbuffers), GL(GenTextures),
      GL(GenVertexArrays), GL(GenerateMipmap), GL(GetAttachedShaders), GL(GetError), GL(GetInteger64v),
      GL(GetIntegerv), GL(GetInternalformativ), GL(GetProgramBinary), GL(GetProgramInfoLog),
      GL(GetProgramiv), GL(GetShaderInfoLog), GL(GetShaderiv), GL(GetString), GL(GetStringi),
      GL(GetUniformBlockIndex), GL(GetUniformLocation), GL(LinkProgram), GL(PixelStorei), GL(ProgramBinary),
      GL(ProgramParameteri), GL(ReadBuffer), GL(ReadPixels), GL(RenderbufferStorageMultisample),
      GL(Scissor), GL(ShaderSource), GL(TexImage2D), GL(TexImage3D), GL(TexParameteri), GL(TexStorage2D),
      GL(TexStorage3D), GL(TexSubImage2D), GL(TexSubImage3D), GL(Uniform1i), GL(Uniform3fv), GL(Uniform4fv),
      GL(Uniform4uiv), GL(UniformBlockBinding), GL(UniformMatrix4fv), GL(UseProgram),
      GL(VertexAttribPointer), GL(Viewport)};
  // clang-format on
#undef GL
  if (std::string_view(name) == "reliefCountStateChanges")
    return reinterpret_cast<Function>(&countStateChanges);
  for (const auto& [known, function] : kFunctions) {
    if (known == name) return function;
  }
  return nullptr;
}

}  // namespace relief::game
