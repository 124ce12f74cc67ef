#include <SFML/Graphics.hpp>
#include <cstring>

#include "side.hpp"

namespace relief::bench {
namespace {

class SfmlSide final : public Side {
 public:
  SfmlSide(const Workload& workload, Batching batching) : workload_(workload), batching_(batching) {
    const glm::uvec2 sheet = workload.sheet.size();
    if (!target_.create(kPicture.x, kPicture.y) || !texture_.create(sheet.x, sheet.y) ||
        !target_.setActive(true)) {
      throw std::runtime_error("SFML cannot make an OpenGL context");
    }
    texture_.update(reinterpret_cast<const sf::Uint8*>(workload.sheet.data().data()));
    glFinish_ = sf::Context::getFunction("glFinish");
    SfmlSide::leave();
  }

  void enter() override {
    context_.setActive(true);
    target_.setActive(true);
  }

  void leave() override {
    target_.setActive(false);
    context_.setActive(false);
  }

  void prepare() override {
    count_ = 0;
    order_.forEach(workload_, [this](glm::vec2 corner, PixelRect source) {
      if (count_ == vertices_.size()) vertices_.resize((2 * count_) + 4);
      const glm::vec2 texel = source.origin;
      const glm::vec2 size = source.size;
      for (const glm::vec2 step : {glm::vec2(0), glm::vec2(size.x, 0), size, glm::vec2(0, size.y)}) {
        sf::Vertex& vertex = vertices_[count_++];
        vertex.position = {corner.x + step.x, corner.y + step.y};
        vertex.texCoords = {texel.x + step.x, texel.y + step.y};
      }
    });
    if (batching_ == Batching::Second) {
      if (buffer_.getVertexCount() == 0) buffer_.create(vertices_.size());
      buffer_.update(vertices_.data(), count_, 0);
    }
  }

  void finish() override {
    target_.clear({kBackground.r, kBackground.g, kBackground.b});
    if (batching_ == Batching::First) {
      target_.draw(vertices_.data(), count_, sf::Quads, &texture_);
    } else {
      target_.draw(buffer_, 0, count_, &texture_);
    }
    target_.display();
    glFinish_();
  }

  Pixels picture() override {
    prepare();
    finish();
    const sf::Image image = target_.getTexture().copyToImage();
    Pixels pixels(kPicture);
    std::memcpy(static_cast<void*>(pixels.data().data()), image.getPixelsPtr(), pixels.data().size_bytes());
    return pixels;
  }

  std::string driver() override {
    return reinterpret_cast<GetString>(sf::Context::getFunction("glGetString"))(kGlRenderer);
  }

 private:
  const Workload& workload_;
  Batching batching_;
  sf::Context context_;
  sf::RenderTexture target_;
  sf::Texture texture_;
  sf::VertexBuffer buffer_{sf::Quads, sf::VertexBuffer::Stream};
  sf::GlFunctionPointer glFinish_ = nullptr;
  PeerOrder order_;
  std::vector<sf::Vertex> vertices_;
  std::size_t count_ = 0;
};

}  // namespace

std::unique_ptr<Side> sfmlSide(const Workload& workload, Batching batching) {
  return std::make_unique<SfmlSide>(workload, batching);
}

}  // namespace relief::bench
