#include <SDL.h>

#include "side.hpp"

namespace relief::bench {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

template <class T>
Owned<T> own(T* object, void (*destroy)(T*)) {
  if (object == nullptr) throw std::runtime_error(std::string("SDL: ") + SDL_GetError());
  return {object, destroy};
}

SDL_Window* openWindow() {
  SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
  SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  return SDL_CreateWindow("bench", 0, 0, kPicture.x, kPicture.y, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
}

class SdlSide final : public Side {
 public:
  SdlSide(const Workload& workload, Batching batching)
      : workload_(workload),
        batching_(batching),
        window_(own(openWindow(), SDL_DestroyWindow)),
        renderer_(own(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_ACCELERATED), SDL_DestroyRenderer)),
        target_(makeTexture(SDL_TEXTUREACCESS_TARGET, kPicture)),
        texture_(makeTexture(SDL_TEXTUREACCESS_STATIC, workload.sheet.size())),
        context_(SDL_GL_GetCurrentContext()),
        glFinish_(reinterpret_cast<void (*)()>(SDL_GL_GetProcAddress("glFinish"))) {
    SDL_UpdateTexture(texture_.get(), nullptr, workload.sheet.data().data(), workload.sheet.width() * 4);
    SDL_SetTextureBlendMode(texture_.get(), SDL_BLENDMODE_BLEND);
    SDL_SetRenderTarget(renderer_.get(), target_.get());
    SDL_SetRenderDrawColor(renderer_.get(), kBackground.r, kBackground.g, kBackground.b, 255);
    SdlSide::leave();
  }

  void enter() override { SDL_GL_MakeCurrent(window_.get(), context_); }
  void leave() override { SDL_GL_MakeCurrent(window_.get(), nullptr); }

  void prepare() override {
    SDL_RenderClear(renderer_.get());
    if (batching_ == Batching::First) {
      queueGeometry();
      return;
    }
    order_.forEach(workload_, [this](glm::ivec2 corner, PixelRect source) {
      const SDL_Rect from{source.origin.x, source.origin.y, source.size.x, source.size.y};
      const SDL_Rect to{corner.x, corner.y, source.size.x, source.size.y};
      SDL_RenderCopy(renderer_.get(), texture_.get(), &from, &to);
    });
  }

  void finish() override {
    SDL_RenderFlush(renderer_.get());
    glFinish_();
  }

  // SDL's queue empties only by being drawn.
  void abandon() override { finish(); }

  Pixels picture() override {
    prepare();
    Pixels pixels(kPicture);
    SDL_RenderReadPixels(renderer_.get(), nullptr, SDL_PIXELFORMAT_RGBA32, pixels.data().data(),
                         kPicture.x * 4);
    return pixels;
  }

  std::string driver() override {
    return reinterpret_cast<GetString>(SDL_GL_GetProcAddress("glGetString"))(kGlRenderer);
  }

 private:
  Owned<SDL_Texture> makeTexture(int access, glm::ivec2 size) {
    return own(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32, access, size.x, size.y),
               SDL_DestroyTexture);
  }

  void queueGeometry() {
    int count = 0;
    const glm::vec2 perTexel = 1.0f / glm::vec2(workload_.sheet.size());
    order_.forEach(workload_, [&](glm::vec2 corner, PixelRect source) {
      if (count == std::ssize(vertices_)) {
        vertices_.resize(count + 4, {{}, {255, 255, 255, 255}, {}});
        indices_.insert(indices_.end(), {count, count + 1, count + 2, count, count + 2, count + 3});
      }
      const glm::vec2 size = source.size;
      for (const glm::vec2 step : {glm::vec2(0), glm::vec2(size.x, 0), size, glm::vec2(0, size.y)}) {
        const glm::vec2 texel = (glm::vec2(source.origin) + step) * perTexel;
        SDL_Vertex& vertex = vertices_[count++];
        vertex.position = {corner.x + step.x, corner.y + step.y};
        vertex.tex_coord = {texel.x, texel.y};
      }
    });
    SDL_RenderGeometry(renderer_.get(), texture_.get(), vertices_.data(), count, indices_.data(),
                       count / 4 * 6);
  }

  const Workload& workload_;
  Batching batching_;
  Owned<SDL_Window> window_;
  Owned<SDL_Renderer> renderer_;
  Owned<SDL_Texture> target_, texture_;
  SDL_GLContext context_;
  void (*glFinish_)();
  PeerOrder order_;
  std::vector<SDL_Vertex> vertices_;
  std::vector<int> indices_;
};

}  // namespace

std::unique_ptr<Side> sdlSide(const Workload& workload, Batching batching) {
  return std::make_unique<SdlSide>(workload, batching);
}

}  // namespace relief::bench
