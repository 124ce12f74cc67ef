// KHR_draco_mesh_compression.
#include <fmt/format.h>

#include <cstring>

#include "content/gltf/gltf_extensions.hpp"

#ifdef RELIEF_HAS_DRACO
#include <draco/compression/decode.h>
#endif

namespace relief::game {

#ifdef RELIEF_HAS_DRACO

namespace {

std::optional<GltfAccessor::Component> componentOf(draco::DataType type) {
  using enum GltfAccessor::Component;
  switch (type) {
    case draco::DT_INT8: return Byte;
    case draco::DT_UINT8: return UnsignedByte;
    case draco::DT_INT16: return Short;
    case draco::DT_UINT16: return UnsignedShort;
    case draco::DT_INT32:
    case draco::DT_UINT32: return UnsignedInt;
    case draco::DT_FLOAT32: return Float;
    default: return std::nullopt;
  }
}

GltfAccessor* unpackAttribute(JsonObject& ids, const std::string& name, const draco::Mesh& mesh,
                              GltfData& data) {
  const draco::PointAttribute* attribute =
      mesh.GetAttributeByUniqueId(ids.neededInteger(name, {0, 2147483647}));
  const auto component = attribute != nullptr ? componentOf(attribute->data_type()) : std::nullopt;
  if (!component)
    ids.placeOf(name).refuse("the Draco data has no such attribute, of a type that glTF allows");
  const std::size_t width = attribute->num_components();
  const std::size_t stride = width * draco::DataTypeLength(attribute->data_type());
  data.spend(mesh.num_points() * width, ids.pathOf(name));
  std::string bytes(mesh.num_points() * stride, '\0');
  const std::size_t mapped =
      attribute->is_mapping_identity() ? attribute->size() : attribute->indices_map_size();
  for (std::uint32_t point = 0; point < mesh.num_points(); ++point) {
    if (point >= mapped || attribute->mapped_index(draco::PointIndex(point)).value() >= attribute->size())
      ids.fault(name, fmt::format("the Draco data has no value for vertex {}", point));
    std::memcpy(&bytes[point * stride], attribute->GetAddressOfMappedIndex(draco::PointIndex(point)), stride);
  }
  return data.keep({ids.pathOf(name), *component, false, mesh.num_points(), width, stride}, std::move(bytes));
}

}  // namespace

bool hasDraco() { return true; }

DracoMesh decodeDraco(JsonObject& extension, GltfData& data) {
  const std::optional<std::string_view> packed = data.viewAt(extension);
  if (!packed) extension.placeOf().refuse(R"("bufferView" is missing)");
  draco::DecoderBuffer buffer;
  buffer.Init(packed->data(), packed->size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) extension.fault("", "its Draco data is damaged: " + decoded.status().error_msg_string());
  const draco::Mesh& mesh = *decoded.value();

  const std::size_t corners = std::size_t{3} * mesh.num_faces();
  data.spend(corners, extension.pathOf(""));
  std::string bytes(corners * sizeof(std::uint32_t), '\0');
  for (std::size_t corner = 0; corner < corners; ++corner) {
    const std::uint32_t index = mesh.face(draco::FaceIndex(corner / 3)).at(corner % 3).value();
    std::memcpy(&bytes[corner * sizeof(index)], &index, sizeof(index));
  }
  DracoMesh result{data.keep(
      {extension.pathOf(""), GltfAccessor::Component::UnsignedInt, false, corners, 1, 4}, std::move(bytes))};
  extension.neededObject("attributes", [&](JsonObject& ids) {
    for (const std::string& name : ids.keys())
      result.attributes[name] = unpackAttribute(ids, name, mesh, data);
  });
  return result;
}

#else

bool hasDraco() { return false; }

// The primitive's own accessors then stand in, as a file that does not require Draco must let them.
DracoMesh decodeDraco(JsonObject& /*extension*/, GltfData& /*data*/) { return {}; }

#endif

}  // namespace relief::game
