#include "gpu/target.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "gpu/context.hpp"
#include "scene/colors.hpp"

namespace relief::render::gpu {
namespace {

glm::vec4 premultiplied(Color color, bool linear) {
  const glm::vec4 value = floatsOf(color, linear);
  return {glm::vec3(value) * value.a, value.a};
}

Color straight(glm::vec4 value, bool linear) {
  // Additive light over nothing has colour and no alpha. It gets the least alpha that can carry it.
  const float alpha = std::min(std::max({value.r, value.g, value.b, value.a}), 1.0f);
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): nothing here is negative, and lround is slow
  const auto byte = [](float unit) { return static_cast<std::uint8_t>((unit * 255) + 0.5f); };
  if (byte(alpha) == 0) return kTransparent;
  const auto channel = [&](float light) {
    const float unit = std::min(light / alpha, 1.0f);
    return byte(linear ? srgbFromLinear(unit) : unit);
  };
  return {channel(value.r), channel(value.g), channel(value.b), byte(alpha)};
}

LayersFormat colorsFor(const TargetFormat& format, const Caps& caps) {
  // Not every driver can filter whole floats, and no pass needs that.
  if (format.isWide || (format.precise && (caps.blendsFloats || format.holdsIds)))
    return {format.size, 1, TexelFormat::Floats};
  const TexelFormat bytes = format.linear ? TexelFormat::Srgb : TexelFormat::Bytes;
  return {format.size, 1, format.precise || format.hdr ? TexelFormat::Halves : bytes, true};
}

// Returns the positions that Direct3D and Vulkan prescribe, which a browser's driver has too.
std::vector<glm::vec2> standardSamplePlaces(int samples) {
  std::vector<glm::vec2> places{{4, 4}, {-4, -4}};
  if (samples > 2) places = {{-2, -6}, {6, -2}, {-6, 2}, {2, 6}};
  if (samples > 4) places = {{1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {-7, -1}, {3, 7}, {7, -7}};
  for (glm::vec2& place : places) place = (place / 16.0f) + 0.5f;
  return places;
}

// OpenGL ES may have fewer samples for floats than for bytes, and OpenGL fewer for a texture.
int samplesFor(const TargetFormat& format, GLenum storage, const Context& context) {
  if (format.samples == 1) return 0;
  GLint most = context.maxSamples;
  if (context.caps.path == GlPath::Es30) {
    most = 0;
    context.gl.GetInternalformativ(GL_RENDERBUFFER, storage, GL_SAMPLES, 1, &most);
  } else if (format.isSrgb() && !context.caps.srgbResolve) {
    context.gl.GetIntegerv(GL_MAX_COLOR_TEXTURE_SAMPLES, &most);
  }
  return most > 1 ? std::min(format.samples, most) : 0;
}

void beginReading(const Name& framebuffer) {
  const GladGLContext& gl = framebuffer.context().gl;
  // Mesa 22's llvmpipe can read a target while its threads still draw there. Any read has to wait anyway.
  gl.Finish();
  gl.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer.id());
  gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  for (const GLenum setting : {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS})
    gl.PixelStorei(setting, 0);
  gl.PixelStorei(GL_PACK_ALIGNMENT, 4);
}

}  // namespace

void fill(const Context& context, unsigned framebuffer, PixelRect part, Color color) {
  const GladGLContext& gl = context.gl;
  const glm::vec4 value = floatsOf(color);
  gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  setEnabled(context, GL_FRAMEBUFFER_SRGB, false);
  setEnabled(context, GL_SCISSOR_TEST, true);
  gl.Scissor(part.origin.x, part.origin.y, part.size.x, part.size.y);
  gl.ClearColor(value.r, value.g, value.b, value.a);
  gl.Clear(GL_COLOR_BUFFER_BIT);
  setEnabled(context, GL_SCISSOR_TEST, false);
}

void drawOver(const Context& context, unsigned framebuffer, glm::ivec2 size) {
  context.gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  setViewport(context, {{0, 0}, size});
  setEnabled(context, GL_FRAMEBUFFER_SRGB, false);
}

Target::Target(Context& context, const TargetFormat& format)
    : format_(format),
      framebuffer_(context, ObjectKind::Framebuffer),
      depth_(context, ObjectKind::Renderbuffer),
      color_(context, colorsFor(format, context.caps)) {
  const GladGLContext& gl = context.gl;
  const int colorStorage = storageOf(color_.format().texels);
  gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
  const auto attach = [&](const Name& buffer, GLenum attachment, GLenum storage, int samples) {
    gl.BindRenderbuffer(GL_RENDERBUFFER, buffer.id());
    gl.RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, storage, format.size.x, format.size.y);
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.id());
  };
  gl.FramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, color_.name().id(), 0, 0);
  const int samples = samplesFor(format, colorStorage, context);
  if (samples > 0) {
    sampledFramebuffer_ = Name(context, ObjectKind::Framebuffer);
    gl.BindFramebuffer(GL_FRAMEBUFFER, sampledFramebuffer_.id());
    resolvesInShader_ = format.isSrgb() && !context.caps.srgbResolve;
    sampledColor_ = Name(context, resolvesInShader_ ? ObjectKind::Texture : ObjectKind::Renderbuffer);
    if (resolvesInShader_) {
      editTexture(context, GL_TEXTURE_2D_MULTISAMPLE, sampledColor_.id());
      gl.TexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, samples, colorStorage, format.size.x, format.size.y,
                               GL_TRUE);
      gl.FramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, sampledColor_.id(), 0);
    } else {
      attach(sampledColor_, GL_COLOR_ATTACHMENT0, colorStorage, samples);
    }
  }
  if (format.hasDepth) attach(depth_, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, samples);

  GLint given = 0;  // It may be more than was asked for.
  gl.GetIntegerv(GL_SAMPLES, &given);
  if (context.caps.sampleControl) {
    for (GLint i = 0; i < given; ++i)
      gl.GetMultisamplefv(GL_SAMPLE_POSITION, i, &samplePlaces_.emplace_back().x);
  } else if (given > 1) {
    samplePlaces_ = standardSamplePlaces(given);
  }
}

void Target::limitTo(std::optional<PixelRect> part) {
  const Context& context = framebuffer_.context();
  isLimited_ = part || part_;
  setEnabled(context, GL_SCISSOR_TEST, isLimited_);
  if (!isLimited_) return;
  const PixelRect outer = part_.value_or(PixelRect{{0, 0}, format_.size});
  const PixelRect inner = part.value_or(outer);
  const glm::ivec2 low = glm::max(inner.origin, outer.origin);
  const glm::ivec2 size = glm::max(glm::min(inner.origin + inner.size, outer.origin + outer.size) - low, 0);
  context.gl.Scissor(low.x, low.y, size.x, size.y);
}

void Target::begin(Color background, std::optional<PixelRect> part) {
  const Context& context = framebuffer_.context();
  const GladGLContext& gl = context.gl;
  gl.BindFramebuffer(GL_FRAMEBUFFER, drawnInto().id());
  setViewport(context, {{0, 0}, format_.size});
  for (const GLenum capability : {GL_DEPTH_CLAMP, GL_FRAMEBUFFER_SRGB})
    setEnabled(context, capability, false);
  part_ = part;
  limitTo({});
  setDepthMask(context, true);
  // Bytes are cleared with encoding off where it can be, so that the background is exactly the colour asked
  // for.
  const glm::vec4 color =
      premultiplied(background, format_.linear && !(format_.isSrgb() && context.caps.srgbSwitch));
  gl.ClearColor(color.r, color.g, color.b, color.a);
  gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  if (format_.linear) setEnabled(context, GL_FRAMEBUFFER_SRGB, true);
}

void Target::beginSmaller(Color background, glm::ivec2 size) {
  begin(background, PixelRect{{0, 0}, size});
  setViewport(framebuffer_.context(), {{0, 0}, size});
}

void Target::copyColors(const Target& source, PixelRect from, PixelRect to, bool isSmooth) const {
  const GladGLContext& gl = framebuffer_.context().gl;
  gl.BindFramebuffer(GL_READ_FRAMEBUFFER, source.framebuffer_.id());
  gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.id());
  setEnabled(framebuffer_.context(), GL_SCISSOR_TEST, false);
  setEnabled(framebuffer_.context(), GL_FRAMEBUFFER_SRGB, false);
  const glm::ivec4 in(from.origin, from.origin + from.size);
  const glm::ivec4 out(to.origin, to.origin + to.size);
  gl.BlitFramebuffer(in.x, in.y, in.z, in.w, out.x, out.y, out.z, out.w, GL_COLOR_BUFFER_BIT,
                     isSmooth ? GL_LINEAR : GL_NEAREST);
  gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
}

void Target::take(const Target& source, int zoom) const {
  copyColors(source, {{0, 0}, source.format_.size}, {{0, 0}, source.format_.size * zoom}, false);
}

void Target::takeStretched(const Target& source) const {
  copyColors(source, {{0, 0}, source.format_.size}, {{0, 0}, format_.size}, true);
}

void Target::beginOver(const Target& kept, glm::ivec2 shift, std::span<const PixelRect> fresh,
                       Color background) {
  const GladGLContext& gl = framebuffer_.context().gl;
  const glm::ivec2 size = format_.size - glm::abs(shift);
  gl.Finish();  // A software driver copies at once, and may still be drawing the last frame's overlay here.
  copyColors(kept, {glm::max(-shift, 0), size}, {glm::max(shift, 0), size}, false);
  setDepthMask(framebuffer_.context(), true);
  gl.ClearDepthf(0);
  gl.Clear(GL_DEPTH_BUFFER_BIT);
  gl.ClearDepthf(1);
  for (const PixelRect& rect : fresh) begin(background, rect);
  if (fresh.empty()) begin(background, PixelRect{});
  part_.reset();
  limitTo({});
}

void Target::copyInto(const TextureArray& layers, int layer, glm::ivec2 corner) {
  Context& context = framebuffer_.context();
  const GladGLContext& gl = context.gl;
  if (copies_.id() == 0) copies_ = Name(context, ObjectKind::Framebuffer);
  gl.BindFramebuffer(GL_READ_FRAMEBUFFER, drawnInto().id());
  gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, copies_.id());
  gl.FramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, layers.name().id(), 0, layer);
  setEnabled(context, GL_SCISSOR_TEST, false);
  setEnabled(context, GL_FRAMEBUFFER_SRGB, isMultisampled() && format_.linear && context.caps.srgbResolve);
  const auto [low, size] = part_.value_or(PixelRect{{0, 0}, format_.size});
  gl.BlitFramebuffer(low.x, low.y, low.x + size.x, low.y + size.y, corner.x, corner.y, corner.x + size.x,
                     corner.y + size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  gl.BindFramebuffer(GL_FRAMEBUFFER, drawnInto().id());
  setEnabled(context, GL_FRAMEBUFFER_SRGB, format_.linear);
  setEnabled(context, GL_SCISSOR_TEST, isLimited_);
}

void Target::resume() const { drawOver(framebuffer_.context(), framebuffer_.id(), format_.size); }

void Target::showDepth() {
  if (depthCopy_.format().layers == 0)
    depthCopy_ = TextureArray(framebuffer_.context(), {format_.size, 1, TexelFormat::Depth});
  copyDepth(drawnInto(), 0);
}

// WebGL refuses a draw into any layer of a texture that the program reads, so the search has a texture to
// itself.
void Target::prepareDepthSearch(int layers) {
  if (depthSearch_.format().layers == 0)
    depthSearch_ = TextureArray(framebuffer_.context(), {format_.size, 1, TexelFormat::Depth});
  if (depthCopy_.format().layers < layers)
    depthCopy_ = TextureArray(framebuffer_.context(), {format_.size, layers, TexelFormat::Depth});
  depthCopy_.bind(Unit::SceneDepth);
}

void Target::beginDepthSearch() {
  const GladGLContext& gl = framebuffer_.context().gl;
  gl.BindFramebuffer(GL_FRAMEBUFFER, depthSearch_.depthFramebuffer(0).id());
  setDepthMask(framebuffer_.context(), true);
  gl.ClearDepthf(0);
  gl.Clear(GL_DEPTH_BUFFER_BIT);
  gl.ClearDepthf(1);
}

void Target::endDepthSearch(int layer) { copyDepth(depthSearch_.depthFramebuffer(0), layer); }

void Target::copyDepth(const Name& from, int layer) {
  const GladGLContext& gl = framebuffer_.context().gl;
  const glm::ivec2 size = format_.size;
  gl.BindFramebuffer(GL_READ_FRAMEBUFFER, from.id());
  gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, depthCopy_.depthFramebuffer(layer).id());
  gl.BlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
  gl.BindFramebuffer(GL_FRAMEBUFFER, drawnInto().id());
  depthCopy_.bind(Unit::SceneDepth);
}

void Target::beginShaderResolve() const {
  const GladGLContext& gl = framebuffer_.context().gl;
  gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
  bindTexture(framebuffer_.context(), Unit::Source, GL_TEXTURE_2D_MULTISAMPLE, sampledColor_.id());
}

void Target::resolve() const {
  if (!isMultisampled()) return;
  const GladGLContext& gl = framebuffer_.context().gl;
  const glm::ivec2 size = format_.size;
  gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.id());
  gl.BlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void Target::copyTo(unsigned framebuffer, glm::ivec2 size, glm::ivec2 corner, int zoom) const {
  const GladGLContext& gl = framebuffer_.context().gl;
  const glm::ivec2 own = format_.size;
  const glm::ivec2 low(corner.x, size.y - corner.y - (own.y * zoom));
  const glm::ivec2 high = low + own * zoom;
  setEnabled(framebuffer_.context(), GL_FRAMEBUFFER_SRGB, false);
  setEnabled(framebuffer_.context(), GL_SCISSOR_TEST, false);
  gl.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.id());
  gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
  if (size != own * zoom) {
    gl.ClearColor(0, 0, 0, 1);
    gl.Clear(GL_COLOR_BUFFER_BIT);
  }
  gl.BlitFramebuffer(0, 0, own.x, own.y, low.x, low.y, high.x, high.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

std::vector<glm::vec4> Target::readFloats(PixelRect part) const {
  const GladGLContext& gl = framebuffer_.context().gl;
  beginReading(framebuffer_);
  std::vector<glm::vec4> values(static_cast<std::size_t>(part.size.x) * part.size.y);
  gl.ReadPixels(part.origin.x, part.origin.y, part.size.x, part.size.y, GL_RGBA, GL_FLOAT, values.data());
  gl.BindFramebuffer(GL_READ_FRAMEBUFFER, 0);
  return values;
}

void Target::read(Pixels& pixels, glm::ivec2 position, std::optional<PixelRect> part) const {
  const GladGLContext& gl = framebuffer_.context().gl;
  beginReading(framebuffer_);

  const glm::ivec2 size = part ? part->size : format_.size;
  const glm::ivec2 low =
      part ? glm::ivec2(part->origin.x, format_.size.y - part->origin.y - size.y) : glm::ivec2(0);
  const auto readAs = [&]<class Value>(GLenum type, Value /*kind*/, auto convert) {
    constexpr int kBandRows = 64;
    std::vector<Value> band(static_cast<std::size_t>(size.x) * kBandRows);
    for (int bottom = 0; bottom < size.y; bottom += kBandRows) {
      const int rows = std::min(kBandRows, size.y - bottom);
      gl.ReadPixels(low.x, low.y + bottom, size.x, rows, GL_RGBA, type, band.data());
      for (int row = 0; row < rows; ++row) {
        const Value* from = band.data() + (static_cast<std::ptrdiff_t>(row) * size.x);
        std::transform(from, from + size.x, &pixels.at(position.x, position.y + size.y - 1 - bottom - row),
                       convert);
      }
    }
  };
  if (format_.precise) {
    readAs(GL_FLOAT, glm::vec4{}, [&](glm::vec4 value) { return straight(value, format_.linear); });
  } else {
    readAs(GL_UNSIGNED_BYTE, Color{}, std::identity{});
  }
  gl.BindFramebuffer(GL_READ_FRAMEBUFFER, 0);
}

}  // namespace relief::render::gpu
