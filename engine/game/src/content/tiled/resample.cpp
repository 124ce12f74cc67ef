#include "content/tiled/resample.hpp"

#include <cmath>

namespace relief::game {
namespace {

glm::dvec4 premultiplied(Color color) {
  return {glm::round(glm::dvec3(color.r, color.g, color.b) * (color.a / 255.0)), color.a};
}

Color straightened(glm::dvec4 color) {
  const glm::u8vec4 bytes =
      glm::round(glm::dvec4(glm::min(glm::dvec3(color) * 255.0 / std::max(color.a, 1e-9), 255.0), color.a));
  return {bytes.r, bytes.g, bytes.b, bytes.a};
}

}  // namespace

PictureRect coveredBy(glm::dvec2 size, const Affine2& pixelFromTexel) {
  const glm::dvec2 across = pixelFromTexel[0] * size.x;
  const glm::dvec2 down = pixelFromTexel[1] * size.y;
  const glm::dvec2 low = pixelFromTexel[2] + glm::min(across, 0.0) + glm::min(down, 0.0);
  return {glm::floor(low + 1e-6), glm::ceil(low + glm::abs(across) + glm::abs(down) - 1e-6)};
}

bool keepsTexels(const Affine2& pixelFromTexel) {
  const auto isWhole = [](glm::dvec2 column) { return glm::distance(column, glm::round(column)) < 1e-6; };
  const auto isStep = [&](glm::dvec2 column) {
    return isWhole(column) && std::abs(glm::length(column) - 1) < 1e-6;
  };
  return isStep(pixelFromTexel[0]) && isStep(pixelFromTexel[1]) && isWhole(pixelFromTexel[2]);
}

Pixels resampled(const Pixels& sheet, PixelRect part, const Affine2& pixelFromTexel) {
  const PictureRect covered = coveredBy(part.size, pixelFromTexel);
  Pixels pixels(glm::ivec2(covered.high - covered.low));
  if (std::abs(glm::determinant(glm::dmat2(pixelFromTexel))) < 1e-12) return pixels;
  const glm::dmat2 back = glm::inverse(glm::dmat2(pixelFromTexel));
  const Affine2 texelFromPixel = affineOf(back, back * (covered.low + 0.5 - pixelFromTexel[2]));
  // A middle that is just on an edge goes to the pixel before it.
  const glm::dvec2 nudge = back * glm::dvec2(-1e-6);
  const auto texelAt = [&](glm::ivec2 place) {
    place = part.origin + glm::clamp(place, glm::ivec2(0), part.size - 1);
    return premultiplied(sheet.at(place.x, place.y));
  };
  const bool copies = keepsTexels(pixelFromTexel);
  for (int y = 0; y < pixels.height(); ++y) {
    for (int x = 0; x < pixels.width(); ++x) {
      const glm::dvec2 place = texelFromPixel * glm::dvec3(x, y, 1);
      if (glm::clamp(place + nudge, glm::dvec2(0), glm::dvec2(part.size)) != place + nudge) continue;
      if (copies) {
        const glm::ivec2 texel = part.origin + glm::min(glm::ivec2(place), part.size - 1);
        pixels.at(x, y) = sheet.at(texel.x, texel.y);
        continue;
      }
      const glm::dvec2 first = glm::floor(place - 0.5);
      const glm::dvec2 share = place - 0.5 - first;
      const glm::ivec2 at = first;
      const glm::dvec4 top = glm::mix(texelAt(at), texelAt(at + glm::ivec2(1, 0)), share.x);
      const glm::dvec4 bottom = glm::mix(texelAt(at + glm::ivec2(0, 1)), texelAt(at + 1), share.x);
      pixels.at(x, y) = straightened(glm::mix(top, bottom, share.y));
    }
  }
  return pixels;
}

}  // namespace relief::game
