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

// Keeps the part of a convex polygon where the dot product of `side` with (x, y, 1) is not negative.
void cutPolygon(std::vector<glm::vec2>& polygon, glm::vec3 side) {
  const auto depthOf = [&](glm::vec2 point) { return glm::dot(side, glm::vec3(point, 1)); };
  if (std::ranges::all_of(polygon, [&](glm::vec2 point) { return depthOf(point) >= 0; })) return;
  const std::vector<glm::vec2> whole = std::exchange(polygon, {});
  for (std::size_t i = 0; i < whole.size(); ++i) {
    const glm::vec2 from = whole[i];
    const glm::vec2 to = whole[(i + 1) % whole.size()];
    if (depthOf(from) >= 0) polygon.push_back(from);
    if (depthOf(from) * depthOf(to) < 0)
      polygon.push_back(glm::mix(from, to, depthOf(from) / (depthOf(from) - depthOf(to))));
  }
}

// Adds what the clips leave of it, as a fan of quads.
void addClipped(OverlayRecord record, std::span<const OverlayClip> clips, std::uint32_t clip,
                glm::vec2 corner, std::vector<OverlayRecord>& records) {
  if (clip == 0) {
    records.push_back(record);
    return;
  }
  std::vector<glm::vec2> polygon{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  for (; clip != 0; clip = clips[clip - 1].outer) {
    for (const glm::vec3 side : clips[clip - 1].sides) {
      const glm::vec2 inwards = side;
      cutPolygon(polygon, {glm::dot(inwards, record.across), glm::dot(inwards, record.down),
                           glm::dot(inwards, record.origin + corner) + side.z});
    }
  }
  for (std::size_t first = 1; first + 1 < polygon.size(); first += 2) {
    for (int i = 0; i < 4; ++i) {
      const glm::vec2 point = polygon[i == 0 ? 0 : std::min(first + i - 1, polygon.size() - 1)];
      record.cornersAcross[i] = point.x;
      record.cornersDown[i] = point.y;
    }
    records.push_back(record);
  }
}

void addPieces(const OverlayQuad& quad, std::uint32_t clip, const SceneData& scene, glm::vec2 corner,
               std::vector<OverlayRecord>& records) {
  const Atlas& atlas = scene.atlas;
  for (std::uint32_t i = atlas.image(quad.image).first; i != ImageStore::kNothing; i = atlas.piece(i).next) {
    const AtlasPiece& piece = atlas.piece(i);
    const glm::vec2 low = glm::max(quad.texels.origin, piece.origin);
    const glm::vec2 high = glm::min(quad.texels.origin + quad.texels.size, piece.origin + piece.size);
    if (low.x >= high.x || low.y >= high.y || piece.yaw > 0) continue;
    const glm::vec2 start = (low - quad.texels.origin) / quad.texels.size;
    const glm::vec2 share = (high - low) / quad.texels.size;
    const AtlasTexels& texels = atlas.texels(i);
    const glm::vec2 onPage = glm::vec2(texels.position + kAtlasGutter) - piece.origin;
    addClipped({quad.origin - corner + quad.across * start.x + quad.down * start.y,
                quad.across * share.x,
                quad.down * share.y,
                static_cast<float>(texels.page) + (quad.sampling == Sampling::Filtered ? 0.5f : 0),
                quad.color,
                {onPage + low, onPage + high}},
               scene.overlay.clips, clip, corner, records);
  }
}

}  // namespace

void listOverlay(const SceneData& scene, const ViewConstants& view, glm::vec2 corner,
                 std::vector<OverlayRecord>& records) {
  records.clear();
  if (!view.showsOverlay) return;
  for (const OverlayQuad& quad : scene.overlay.quads) {
    if (!quad.ends) {
      addPieces(quad, quad.clip, scene, corner, records);
    } else if (std::optional<OverlayQuad> line = projected(quad, *quad.ends, view)) {
      line->origin += corner;
      addPieces(*line, quad.clip, scene, corner, records);
    }
  }
}

}  // namespace relief::render
