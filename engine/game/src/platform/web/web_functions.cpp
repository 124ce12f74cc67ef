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
EM_JS(void, reliefWatchCalls, (volatile std::uint32_t* changes, volatile std::uint32_t* owesDefaults), {
  const gl = GLctx;
  if (gl.reliefWatches) return;
  gl.reliefWatches = true;
  const usesState = new RegExp('^((en|dis)able|activeT|bind(Buf|Sam|Tex|Vertex)|blend|clearDepth|colorM|cullF|' +
                               'delete|depth|frontF|getParameter|isEnabled|pixelS|useP|vertexA|viewp)');
  for (const name in gl) {
    if (!usesState.test(name)) continue;
    const own = gl[name];
    gl[name] = function() {
      ++HEAPU32[changes >>> 2];
      if (HEAPU32[owesDefaults >>> 2]) {
        HEAPU32[owesDefaults >>> 2] = 0;
        for (const capability of [gl.DEPTH_TEST, gl.BLEND, gl.CULL_FACE]) gl.disable(capability);
        gl.useProgram(null);
        gl.bindVertexArray(null);
        gl.activeTexture(gl.TEXTURE0);
      }
      return own.apply(this, arguments);
    };
  }
});
// clang-format on

// Returns the two words of a render::gpu::StateWatch, and keeps them from now on.
volatile std::uint32_t* watchState() {
  static volatile std::uint32_t words[2]{};
  reliefWatchCalls(&words[0], &words[1]);
  return words;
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
  if (std::string_view(name) == "reliefWatchState") return reinterpret_cast<Function>(&watchState);
  for (const auto& [known, function] : kFunctions) {
    if (known == name) return function;
  }
  return nullptr;
}

}  // namespace relief::game
