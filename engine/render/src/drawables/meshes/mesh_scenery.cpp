#include "drawables/meshes/mesh_scenery.hpp"

namespace relief::render {
namespace {

class MaterialPainter {
 public:
  MaterialPainter(const MeshObject& object, const MeshLibrary& library)
      : material(library.material(object.finish.material)),
        isBrush_(!object.mesh),
        isUnlit_(object.finish.lighting == Lighting::Unlit),
        tint_(quickLinearOf(object.finish.color)),
        colors_(library.has(material.texture) ? &library.texture(*material.texture) : nullptr),
        emission_(library.has(material.emissiveMap) ? &library.texture(*material.emissiveMap) : nullptr) {}

  [[nodiscard]] bool hasHoles() const { return material.alpha == AlphaMode::Cutout && colors_ != nullptr; }

  [[nodiscard]] SceneryPaint at(glm::dvec2 uv, glm::vec3 vertexColor = glm::vec3(1)) const {
    const Color color = colors_ != nullptr ? texelOf(*colors_, uv, material.textureMapping) : kWhite;
    const SceneryPaint paint{
        tint_ * vertexColor * quickLinearOf(color),
        emission_ != nullptr
            ? material.emission * quickLinearOf(texelOf(*emission_, uv, material.emissiveMapping))
            : glm::vec3(0),
        hasHoles() && static_cast<float>(color.a) < 255 * material.cutoff};
    return isUnlit_ ? paint.unlit() : paint;
  }

  const Material& material;

 private:
  [[nodiscard]] Color texelOf(const Pixels& texture, glm::dvec2 uv, const TextureMapping& mapping) const {
    if (!isBrush_) uv = glm::dmat3x2(mapping.transform) * glm::dvec3(uv, 1);
    const auto wrapped = [](double place, Wrap wrap, int size) {
      if (wrap == Wrap::Repeat) place = glm::fract(place);
      if (wrap == Wrap::Mirror) place = 1 - std::abs(glm::mod(place, 2.0) - 1);
      return place > 0 ? static_cast<int>(std::min(place * size, size - 1.0)) : 0;
    };
    return texture.at(wrapped(uv.x, mapping.across, texture.width()),
                      wrapped(uv.y, mapping.down, texture.height()));
  }

  bool isBrush_, isUnlit_;
  glm::vec3 tint_;
  const Pixels *colors_, *emission_;
};

// The texture lies as vertexOfBrush() in shaders/drawables/meshes/mesh.glsl has it.
void addBrush(const Bounds& box, const MaterialPainter& painter, std::uint8_t flags, PatchBuilder& builder) {
  const glm::dvec2 repeat = painter.material.repeat;
  const auto paintAt = [&](int axis, glm::dvec3 point) {
    const double outwards = point[axis] > box.middle()[axis] ? 1 : -1;
    if (axis == 2) return painter.at(glm::dvec2(point.x, -outwards * point.y) / repeat);
    return painter.at(glm::dvec2((axis == 0 ? point.y : -point.x) * outwards, -point.z) / repeat);
  };
  const glm::dvec3 size = box.size();
  builder.addBox(box.low, {size.x, 0, 0, 0, size.y, 0, 0, 0, size.z}, flags | PatchFace::kOfBrush,
                 painter.hasHoles(), std::cref(paintAt));
}

void addTriangles(const Mesh& mesh, const glm::dmat4x3& matrix, const MaterialPainter& painter,
                  std::uint8_t flags, PatchBuilder& builder) {
  const bool isMirrored = glm::determinant(glm::dmat3(matrix)) < 0;
  for (std::size_t first = 0; first + 3 <= mesh.indices.size(); first += 3) {
    std::array<const Vertex*, 3> corners{};
    std::array<glm::dvec3, 3> places{};
    for (std::size_t i = 0; i < 3; ++i) {
      corners.at(i) = &mesh.vertices[mesh.indices[first + (isMirrored ? 2 - i : i)]];
      places.at(i) = matrix * glm::dvec4(corners.at(i)->position, 1);
    }
    // The long side comes last, so that the surfels are as near to square as they can be.
    for (int turn = 0;
         turn < 2 && glm::distance(places[1], places[2]) <
                         std::max(glm::distance(places[0], places[1]), glm::distance(places[0], places[2]));
         ++turn) {
      std::ranges::rotate(corners, corners.begin() + 1);
      std::ranges::rotate(places, places.begin() + 1);
    }
    const auto paintAt = [&](glm::vec2 place) {
      const glm::vec3 shares(1 - place.x - place.y, place);
      return painter.at(glm::mat3x2(corners[0]->uv, corners[1]->uv, corners[2]->uv) * shares,
                        glm::mat3(quickLinearOf(corners[0]->color), quickLinearOf(corners[1]->color),
                                  quickLinearOf(corners[2]->color)) *
                            shares);
    };
    builder.add({places[0], places[1] - places[0], places[2] - places[0], flags, true, painter.hasHoles()},
                std::cref(paintAt));
  }
}

}  // namespace

void addMeshScenery(const MeshObject& object, const MeshLibrary& library, PatchBuilder& builder) {
  const Finish& finish = object.finish;
  const MaterialPainter painter(object, library);
  const bool isSeenThrough = painter.material.alpha == AlphaMode::Blend || finish.color.a < 128;
  // What neither casts nor takes light is a backdrop.
  const bool isBackdrop = !finish.castsShadows && finish.lighting == Lighting::Unlit;
  if (object.isRestless() ||
      (builder.isForParticles() ? !finish.stopsParticles : isSeenThrough || isBackdrop))
    return;
  const std::uint64_t kind =
      mixRevisions(mixRevisions(object.meshIdentity, object.materialRevision),
                   (finish.castsShadows ? 1 : 0) + (finish.lighting == Lighting::Unlit ? 2 : 0));
  if (!builder.begin(object.bounds, finish.color, kind)) return;
  const auto flags = static_cast<std::uint8_t>(
      PatchFace::kSolid | (finish.castsShadows ? PatchFace::kCasts : 0) |
      (painter.material.doubleSided || painter.hasHoles() ? PatchFace::kTwoSided : 0));
  if (object.mesh) {
    addTriangles(library.mesh(*object.mesh).mesh, object.worldFromMesh, painter, flags, builder);
  } else {
    addBrush(object.bounds, painter, flags, builder);
  }
}

}  // namespace relief::render
