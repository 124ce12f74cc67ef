#include "plan/overlay_list.hpp"

#include <algorithm>

namespace relief::render {
namespace {

// The part of a line in the world that is in the picture, or nearly.
std::optional<OverlayQuad> projected(const OverlayQuad& line, const std::array<glm::dvec3, 2>& ends,
                                     const ViewConstants& view) {
  const glm::dvec3 from = view.project(ends[0] - view.origin);
  const glm::dvec3 to = view.project(ends[1] - view.origin);
  const glm::dvec2 size = view.size;
  const double margin = line.across.x + 1;
  double first = 0;
  double last = 1;
  for (const glm::dvec3 side :
       {glm::dvec3(1, 0, margin), {0, 1, margin}, {-1, 0, size.x + margin}, {0, -1, size.y + margin}}) {
    const double start = glm::dot(side, from);
    const double end = glm::dot(side, to);
    if (start < 0 && end < 0) return std::nullopt;
    if (start < 0) first = std::max(first, start / (start - end));
    if (end < 0) last = std::min(last, start / (start - end));
  }
  const auto pixelAt = [&](double share) {
    const glm::dvec3 point = glm::mix(from, to, share);
    return glm::vec2(point.x / point.z, size.y - (point.y / point.z));
  };
  if (first >= last || !(glm::distance(pixelAt(first), pixelAt(last)) > 0)) return std::nullopt;
  return OverlayQuad::line(pixelAt(first), pixelAt(last), line.across.x, line.color);
}

void addPieces(const OverlayQuad& quad, const Atlas& atlas, glm::vec2 corner,
               std::vector<OverlayRecord>& records) {
  for (std::uint32_t i = atlas.image(quad.image).first; i != ImageStore::kNothing; i = atlas.piece(i).next) {
    const AtlasPiece& piece = atlas.piece(i);
    const glm::vec2 low = glm::max(quad.texels.origin, piece.origin);
    const glm::vec2 high = glm::min(quad.texels.origin + quad.texels.size, piece.origin + piece.size);
    if (low.x >= high.x || low.y >= high.y || piece.yaw > 0) continue;
    const glm::vec2 start = (low - quad.texels.origin) / quad.texels.size;
    const glm::vec2 share = (high - low) / quad.texels.size;
    const AtlasTexels& texels = atlas.texels(i);
    const glm::vec2 onPage = glm::vec2(texels.position + kAtlasGutter) - piece.origin;
    records.push_back({quad.origin - corner + quad.across * start.x + quad.down * start.y,
                       quad.across * share.x,
                       quad.down * share.y,
                       static_cast<float>(texels.page) + (quad.sampling == Sampling::Filtered ? 0.5f : 0),
                       quad.color,
                       {onPage + low, onPage + high}});
  }
}

}  // namespace

void listOverlay(const SceneData& scene, const ViewConstants& view, glm::vec2 corner,
                 std::vector<OverlayRecord>& records) {
  records.clear();
  for (const OverlayQuad& quad : scene.overlay) {
    if (!quad.ends) {
      addPieces(quad, scene.atlas, corner, records);
    } else if (const std::optional<OverlayQuad> line = projected(quad, *quad.ends, view)) {
      addPieces(*line, scene.atlas, {0, 0}, records);
    }
  }
}

}  // namespace relief::render
