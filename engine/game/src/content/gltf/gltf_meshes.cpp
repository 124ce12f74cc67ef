#include "content/gltf/gltf_meshes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numeric>

#include "content/gltf/gltf_extensions.hpp"

namespace relief::game {
namespace {

using Mode = GltfPrimitive::Mode;

std::size_t listedOf(const GltfPrimitive& primitive) {
  return (primitive.indices != nullptr ? primitive.indices : primitive.positions)->count;
}

std::size_t cornersOf(const GltfPrimitive& primitive) {
  const std::size_t listed = listedOf(primitive);
  if (listed < 3) return 0;
  return primitive.mode == Mode::Triangles ? listed - (listed % 3) : 3 * (listed - 2);
}

// For each corner of each triangle, its vertex in the file.
std::vector<std::uint32_t> trianglesOf(const GltfPrimitive& primitive) {
  std::vector<std::uint32_t> corners(cornersOf(primitive));
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const std::size_t triangle = i / 3;
    const std::size_t corner = i % 3;
    std::size_t at = i;
    if (primitive.mode == Mode::Strip) at = triangle + (triangle % 2 == 1 ? (3 - corner) % 3 : corner);
    if (primitive.mode == Mode::Fan) at = corner == 0 ? 0 : triangle + corner;
    corners[i] = static_cast<std::uint32_t>(primitive.indices != nullptr ? primitive.indices->at(at, 0)
                                                                         : static_cast<double>(at));
  }
  return corners;
}

// Primitives often share one list of vertices. Returns those in use, and numbers the corners by that.
std::vector<std::uint32_t> keepUsed(std::vector<std::uint32_t>& corners) {
  std::vector<std::uint32_t> used = corners;
  std::ranges::sort(used);
  used.erase(std::ranges::unique(used).begin(), used.end());
  if (used.back() + 1 == used.size()) return used;
  for (std::uint32_t& corner : corners)
    corner = static_cast<std::uint32_t>(std::ranges::lower_bound(used, corner) - used.begin());
  return used;
}

// Exporters leave NaN where a triangle has no area, which has no normal or texture to lose.
template <int N>
glm::vec<N, float> looseVector(const GltfAccessor* accessor, std::size_t element, glm::vec<N, float> value) {
  for (int i = 0; accessor != nullptr && i < std::min(N, static_cast<int>(accessor->width)); ++i) {
    const double number = accessor->at(element, i);
    if (std::abs(number) <= kGltfNumbers.most) value[i] = static_cast<float>(number);
  }
  return value;
}

std::vector<glm::vec3> vectorsOf(const GltfAccessor* accessor, std::span<const std::uint32_t> used,
                                 const GltfData& data) {
  std::vector<glm::vec3> vectors(accessor != nullptr ? used.size() : 0);
  for (std::size_t i = 0; i < vectors.size(); ++i) {
    for (int axis = 0; axis < 3; ++axis) vectors[i][axis] = data.numberIn(*accessor, used[i], axis);
  }
  return vectors;
}

std::vector<render::JointWeights> pullsOf(const GltfPrimitive& primitive,
                                          std::span<const std::uint32_t> used) {
  const std::size_t sets = primitive.pulls.size();
  std::vector<render::JointWeights> pulls(sets * used.size());
  for (std::size_t i = 0; sets > 0 && i < used.size(); ++i) {
    const std::span own = std::span(pulls).subspan(i * sets, sets);
    float sum = 0;
    for (std::size_t set = 0; set < sets; ++set) {
      own[set] = {glm::clamp(looseVector<4>(primitive.pulls[set].first, used[i], {}), 0.0f, 65535.0f),
                  glm::max(looseVector<4>(primitive.pulls[set].second, used[i], {}), 0.0f)};
      sum += glm::dot(own[set].weights, glm::vec4(1));
    }
    for (render::JointWeights& pull : own) pull.weights /= sum > 0 ? sum : 1;
    if (sum == 0) own[0].weights.x = 1;
  }
  return pulls;
}

}  // namespace

std::size_t GltfPrimitive::vertexCount() const {
  return normals != nullptr ? std::min(cornersOf(*this), positions->count) : cornersOf(*this);
}

std::optional<GltfPrimitive> readPrimitive(JsonObject& entry, GltfData& data,
                                           const GltfMaterials& materials) {
  GltfPrimitive primitive{.path = entry.pathOf(""),
                          .mode = static_cast<Mode>(entry.integer("mode", {0, 6}).value_or(4)),
                          .material = indexAt(entry, "material", materials.size()),
                          .indices = data.accessorAt(entry, "indices", 1, 1)};
  DracoMesh draco;
  if (primitive.mode >= Mode::Triangles)
    readExtension(entry, "KHR_draco_mesh_compression",
                  [&](JsonObject& own) { draco = decodeDraco(own, data); });
  if (draco.indices != nullptr)
    std::tie(primitive.indices, primitive.mode) = std::pair(draco.indices, Mode::Triangles);
  const auto attribute = [&](JsonObject& owner, const std::string& key, std::size_t least, std::size_t most) {
    const GltfAccessor* accessor = data.accessorAt(owner, key, least, most);
    if (const auto packed = draco.attributes.find(key);
        accessor != nullptr && packed != draco.attributes.end()) {
      if (packed->second->width != accessor->width) owner.fault(key, "its Draco data is of another type");
      packed->second->normalized = accessor->normalized;
      accessor = packed->second;
    }
    if (accessor != nullptr && primitive.positions != nullptr &&
        accessor->count != primitive.positions->count)
      owner.fault(key, fmt::format("it has {} elements for {} positions", accessor->count,
                                   primitive.positions->count));
    return accessor;
  };
  entry.neededObject("attributes", [&](JsonObject& attributes) {
    primitive.positions = attribute(attributes, "POSITION", 3, 3);
    primitive.normals = attribute(attributes, "NORMAL", 3, 3);
    primitive.colors = attribute(attributes, "COLOR_0", 3, 4);
    primitive.uvs = attribute(
        attributes,
        fmt::format("TEXCOORD_{}", primitive.material ? materials.uvSetOf(*primitive.material) : 0), 2, 2);
    for (int set = 0; const GltfAccessor* joints = attribute(attributes, fmt::format("JOINTS_{}", set), 4, 4);
         ++set) {
      primitive.pulls.emplace_back(joints, attribute(attributes, fmt::format("WEIGHTS_{}", set), 4, 4));
      if (primitive.pulls.back().second == nullptr)
        attributes.fault("", fmt::format("it has JOINTS_{0} and no WEIGHTS_{0}", set));
    }
  });
  draco = {};  // it holds no morph targets
  entry.eachElement("targets", [&](JsonObject& target) {
    primitive.targets.emplace_back(attribute(target, "POSITION", 3, 3), attribute(target, "NORMAL", 3, 3));
    if (target.number("COLOR_0", kGltfNumbers) || target.number("TEXCOORD_0", kGltfNumbers))
      data.undrawn.insert("morphs of colours and texture coordinates");
  });
  if (primitive.mode < Mode::Triangles) data.undrawn.insert("points and lines");
  if (primitive.mode < Mode::Triangles || primitive.positions == nullptr || listedOf(primitive) == 0)
    return std::nullopt;
  if (cornersOf(primitive) == 0 || (primitive.mode == Mode::Triangles && listedOf(primitive) % 3 != 0))
    entry.fault("", fmt::format("{} corners do not make whole triangles", listedOf(primitive)));
  data.spend(cornersOf(primitive) +
                 (primitive.vertexCount() * (9 + (6 * (primitive.pulls.size() + primitive.targets.size())))),
             primitive.path);
  return primitive;
}

void checkIndices(const GltfPrimitive& primitive, const GltfData& data) {
  for (std::size_t at = 0; primitive.indices != nullptr && at < primitive.indices->count; ++at) {
    const double index = primitive.indices->at(at, 0);
    if (index >= 0 && index < static_cast<double>(primitive.positions->count) && index == std::floor(index))
      continue;
    data.placeOf(primitive.path)
        .refuse(
            fmt::format("index {} is {}, and there are {} vertices", at, index, primitive.positions->count));
  }
}

std::vector<render::ModelPart> partsOf(const GltfPrimitive& primitive, const GltfData& data,
                                       GltfMaterials& materials, render::Scene& scene) {
  render::Mesh mesh{.indices = trianglesOf(primitive)};
  // With no normals each triangle is flat, and so shares no vertex.
  const std::vector<std::uint32_t> used =
      primitive.normals != nullptr ? keepUsed(mesh.indices) : mesh.indices;
  mesh.vertices.resize(used.size());
  bool fades = false;
  for (std::size_t i = 0; const glm::vec3 position : vectorsOf(primitive.positions, used, data)) {
    render::Vertex& vertex = mesh.vertices[i] = {position, looseVector<3>(primitive.normals, used[i], {}),
                                                 looseVector<2>(primitive.uvs, used[i], {})};
    if (primitive.colors != nullptr)
      vertex.color = colorFromLinear(looseVector<4>(primitive.colors, used[i], glm::vec4(1)));
    fades = fades || vertex.color.a < 255;
    ++i;
  }
  if (primitive.normals == nullptr) {
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
    render::flattenNormals(mesh.vertices);
  }
  render::ModelPart part{scene.assets().shareMesh(std::move(mesh)),
                         {},
                         pullsOf(primitive, used),
                         {},
                         primitive.normals == nullptr};
  for (const auto& [positions, normals] : primitive.targets)
    part.targets.push_back({vectorsOf(positions, used, data), vectorsOf(normals, used, data)});
  std::vector<render::ModelPart> parts;
  for (const render::Finish& finish :
       primitive.material ? materials.finishesOf(*primitive.material, fades) : std::vector<render::Finish>(1))
    parts.emplace_back(part).finish = finish;
  return parts;
}

}  // namespace relief::game
