#include "scenery/patch_builder.hpp"

#include <bit>
#include <span>

namespace relief::render {
namespace {

// Bounced light dies away in a white room too, so that its sum converges.
constexpr float kBrightestAlbedo = 0.92f;
constexpr double kLift = 0.02;  // This is a share of a surfel's side.
constexpr std::size_t kMostSurfels = std::size_t{1} << 19U;

std::uint64_t mixed(std::uint64_t hash, std::uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
  return hash ^ (hash >> 29U);
}

}  // namespace

glm::vec3 quickLinearOf(Color color) {
  static const std::array<float, 256> kLinear = [] {
    std::array<float, 256> values{};
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = linearFromSrgb(static_cast<float>(i) / 255);
    return values;
  }();
  return {kLinear[color.r], kLinear[color.g], kLinear[color.b]};
}

// The hashes of things are added up, so their order does not count.
bool PatchBuilder::begin(const Bounds& place, Color color, std::uint64_t kind) {
  std::uint64_t hash = mixed(kind, std::bit_cast<std::uint32_t>(color));
  for (int axis = 0; axis < 3; ++axis)
    hash = mixed(mixed(hash, std::bit_cast<std::uint64_t>(place.low[axis])),
                 std::bit_cast<std::uint64_t>(place.high[axis]));
  patch_.hash += hash;
  if (!shared_.empty()) shared_ = {};
  return wants_ != Wants::Hash;
}

void PatchBuilder::add(SceneryFace face, const Painter& painter) {
  if (isForParticles_ && (face.flags & PatchFace::kSolid) == 0) return;
  Bounds box;
  for (const glm::dvec3 offset :
       {glm::dvec3(0), face.edgeU, face.edgeV, face.isTriangle ? face.edgeU : face.edgeU + face.edgeV})
    box.add(face.corner + offset);
  const glm::dvec3 cross = glm::cross(face.edgeU, face.edgeV);
  const double squaredArea = glm::dot(cross, cross);
  if (!box.touches(chunk_) || !std::isnormal(squaredArea) || squaredArea < 1e-20 ||
      patch_.surfels.size() > kMostSurfels)
    return;

  // Only the cells of the face that may lie in the chunk are kept.
  const glm::dmat3x2 placeOf =
      glm::transpose(glm::dmat2x3(glm::cross(face.edgeV, cross), glm::cross(cross, face.edgeU))) /
      squaredArea;
  const glm::dvec2 cells = glm::max(
      glm::ceil(glm::dvec2(glm::length(face.edgeU), glm::length(face.edgeV)) / surfelSide_ - 1e-3), 1.0);
  glm::dvec2 first = cells;
  glm::dvec2 end(0);
  for (const glm::dvec3 corner : box.within(chunk_).corners()) {
    const glm::dvec2 cell = placeOf * (corner - face.corner) * cells;
    first = glm::min(first, glm::floor(cell));
    end = glm::max(end, glm::ceil(cell));
  }
  first = glm::clamp(first, glm::dvec2(0), cells - 1.0);
  end = glm::clamp(end, first + 1.0, cells);
  const glm::dvec2 start = first / cells;
  const glm::dvec2 share = (end - first) / cells;
  const double toCut = 1 - start.x - start.y;
  if (face.isTriangle && toCut <= 1e-9) return;
  face.corner += face.edgeU * start.x + face.edgeV * start.y;
  face.edgeU *= share.x;
  face.edgeV *= share.y;
  const auto paintAt = [&](glm::vec2 place) { return painter(start + share * glm::dvec2(place)); };

  const glm::dmat2x3 ways = glm::transpose(placeOf);
  constexpr double kMostCells = 64;
  PatchFace made{.corner = face.corner - chunk_.low,
                 .normal = cross / std::sqrt(squaredArea),
                 .toU = ways[0] / share.x,
                 .toV = ways[1] / share.y,
                 .cut = face.isTriangle ? share / toCut : glm::dvec2(0),
                 .order = static_cast<std::uint32_t>(patch_.faces.size()),
                 .cells = {static_cast<std::uint8_t>(std::min(end.x - first.x, kMostCells)),
                           static_cast<std::uint8_t>(std::min(end.y - first.y, kMostCells))},
                 .flags = face.flags};
  if (face.hasHoles) {
    FaceMask mask{};
    for (unsigned bit = 0; bit < 256; ++bit) {
      if (!paintAt((glm::vec2(bit % 16, bit / 16) + 0.5f) / 16.0f).isHole)
        mask.at(bit / 16) |= 1U << (bit % 16);
    }
    if (mask == FaceMask{}) return;
    made.mask = static_cast<std::uint32_t>(patch_.masks.size());
    patch_.masks.push_back(mask);
  }
  if (wants_ == Wants::Surfels) addSurfels(made, face, std::cref(paintAt));
  patch_.faces.push_back(made);
  box = box.within(chunk_.grown(surfelSide_)).moved(-chunk_.low).grown(1e-4);
  patch_.boxes.emplace_back(box.low, box.high);
}

void PatchBuilder::addSurfels(PatchFace& face, const SceneryFace& given, const Painter& painter) {
  std::vector<Surfel>& surfels = patch_.surfels;
  const glm::vec2 cells(face.cells[0], face.cells[1]);
  const glm::mat2x3 edges(given.edgeU, given.edgeV);
  face.firstSurfel = static_cast<std::uint32_t>(surfels.size());
  if (given.isTriangle && cells == glm::vec2(1)) {
    std::uint64_t key = 0;
    for (int axis = 0; axis < 3; ++axis) {
      key = mixed(mixed(key, std::llround(face.corner[axis] / surfelSide_)),
                  std::llround(1.2f * face.normal[axis]));
    }
    const auto [known, isNew] = shared_.try_emplace(key, face.firstSurfel);
    face.firstSurfel = known->second;
    if (!isNew) return;
  }
  // What lies past the long side of a triangle is drawn back onto it.
  const auto onFace = [&](glm::vec2 place, float limit) {
    return place * (limit / std::max(glm::dot(place, face.cut), limit));
  };
  const auto lift = static_cast<float>(kLift * surfelSide_);
  for (int cell = 0; cell < face.cells[0] * face.cells[1]; ++cell) {
    const glm::vec2 first(cell % face.cells[0], cell / face.cells[0]);
    Surfel surfel{.albedo = glm::vec3(0), .emission = glm::vec3(0)};
    float taps = 0;
    for (int tap = 0; tap < 9; ++tap) {
      const SceneryPaint paint =
          painter(onFace((first + (glm::vec2(tap % 3, tap / 3) + 0.5f) / 3.0f) / cells, 1));
      if (paint.isHole) continue;
      surfel.albedo += paint.albedo;
      surfel.emission += paint.emission;
      ++taps;
    }
    surfel.albedo = glm::min(surfel.albedo / std::max(taps, 1.0f), kBrightestAlbedo);
    surfel.emission /= std::max(taps, 1.0f);
    const glm::vec2 middle = (first + 0.5f) / cells;
    const bool isCut = glm::dot((first + 1.0f) / cells, face.cut) > 1;
    const float inset = 1 - (0.2f * glm::dot(face.cut, 1.0f / cells));
    surfel.position =
        face.corner + edges * (isCut ? onFace(middle, std::max(inset, 0.5f)) : middle) + face.normal * lift;
    surfel.normal = face.normal;
    surfel.quarterU = edges[0] * ((isCut ? 0.1f : 0.25f) / cells.x);
    surfel.quarterV = edges[1] * ((isCut ? 0.1f : 0.25f) / cells.y);
    surfels.push_back(surfel);
  }
  if ((face.flags & PatchFace::kTwoSided) == 0) return;
  for (std::size_t i = face.firstSurfel, end = surfels.size(); i < end; ++i) {
    Surfel back = surfels[i];
    back.normal = -back.normal;
    back.position += back.normal * (2 * lift);
    surfels.push_back(back);
  }
}

void PatchBuilder::addBox(glm::dvec3 corner, const glm::dmat3& edges, std::uint8_t flags, bool hasHoles,
                          const std::function<SceneryPaint(int, glm::dvec3)>& painter) {
  const bool isMirrored = glm::determinant(edges) < 0;
  for (int axis = 0; axis < 3; ++axis) {
    const bool isSheet = edges[axis] == glm::dvec3(0);
    for (const bool isHigh : {true, false}) {
      if (isSheet && !isHigh) continue;
      SceneryFace face{isHigh ? corner + edges[axis] : corner,
                       edges[(axis + 1) % 3],
                       edges[(axis + 2) % 3],
                       static_cast<std::uint8_t>(flags | (isSheet ? PatchFace::kTwoSided : 0)),
                       false,
                       hasHoles};
      if (isHigh == isMirrored) std::swap(face.edgeU, face.edgeV);
      const auto paintAt = [&](glm::dvec2 place) {
        return painter(axis, face.corner + face.edgeU * place.x + face.edgeV * place.y);
      };
      add(face, std::cref(paintAt));
    }
  }
}

void PatchBuilder::finish() {
  patch_.buildTree();
  patch_.radiance.resize(patch_.surfels.size());
  const auto lift = static_cast<float>(kLift * surfelSide_);
  for (Surfel& surfel : patch_.surfels) {
    // Nothing under the floor is ever lit or seen.
    surfel.isHidden = surfel.position.z + chunk_.low.z < floor_;
    const glm::vec3 reach =
        (2.0f * (glm::abs(surfel.quarterU) + glm::abs(surfel.quarterV))) * 0.98f + (0.25f * lift);
    surfel.isCrowded = !surfel.isHidden &&
                       patch_.touches(surfel.position - reach, surfel.position + reach, PatchFace::kSolid);
  }
}

}  // namespace relief::render
