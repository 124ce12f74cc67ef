// EXT_meshopt_compression, and as much of KHR_meshopt_compression as the library's version reads.
#include <fmt/format.h>

#include "content/gltf/gltf_extensions.hpp"

#ifdef RELIEF_HAS_MESHOPTIMIZER
#include <meshoptimizer.h>
#endif

namespace relief::game {

#ifdef RELIEF_HAS_MESHOPTIMIZER

namespace {

enum class MeshoptMode : std::uint8_t { Attributes, Triangles, Indices };
enum class MeshoptFilter : std::uint8_t { None, Octahedral, Quaternion, Exponential, Color };

// The library asserts these, and does not check them.
bool fitsMeshopt(MeshoptMode mode, MeshoptFilter filter, std::size_t count, std::size_t stride) {
  if (mode != MeshoptMode::Attributes) {
    return filter == MeshoptFilter::None && (stride == 2 || stride == 4) &&
           (mode == MeshoptMode::Indices || count % 3 == 0);
  }
  if (filter == MeshoptFilter::Quaternion) return stride == 8;
  return stride % 4 == 0 && (filter != MeshoptFilter::Octahedral || stride <= 8);
}

}  // namespace

bool hasMeshopt() { return true; }

Result<std::string> decodeMeshopt(JsonObject& extension, std::string_view packed, GltfData& data) {
  constexpr std::array<std::string_view, 3> kModes{"attributes", "triangles", "indices"};
  constexpr std::array<std::string_view, 5> kFilters{"none", "octahedral", "quaternion", "exponential",
                                                     "color"};
  constexpr std::size_t kBestRatio = 1024;
  const std::optional<std::size_t> named = extension.choice("mode", kModes);
  if (!named) extension.placeOf().refuse(R"("mode" is missing)");
  const auto mode = static_cast<MeshoptMode>(*named);
  const auto filter = static_cast<MeshoptFilter>(extension.choice("filter", kFilters).value_or(0));
  const std::size_t count = extension.neededInteger("count", {0, 2147483647});
  const std::size_t stride = extension.neededInteger("byteStride", {1, 256});
  if (!fitsMeshopt(mode, filter, count, stride))
    extension.fault("",
                    fmt::format("{} elements of {} bytes do not suit its mode and filter", count, stride));
  if (count * stride > kBestRatio * packed.size())
    extension.fault("", fmt::format("its {} bytes cannot hold {} elements", packed.size(), count));
  if (filter == MeshoptFilter::Color)
    return fail(ErrorCode::Unsupported,
                "the filter COLOR is not read; export it with EXT_meshopt_compression");
  data.spend(count * stride / 4, extension.pathOf(""));

  std::string bytes(count * stride, '\0');
  using Decode = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
  const Decode decode = std::array<Decode, 3>{meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer,
                                              meshopt_decodeIndexSequence}
                            .at(*named);
  if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()),
             packed.size()) != 0)
    return fail(ErrorCode::Malformed, "its data is damaged, or newer than this build's meshoptimizer reads");
  if (filter == MeshoptFilter::Octahedral) meshopt_decodeFilterOct(bytes.data(), count, stride);
  if (filter == MeshoptFilter::Quaternion) meshopt_decodeFilterQuat(bytes.data(), count, stride);
  if (filter == MeshoptFilter::Exponential) meshopt_decodeFilterExp(bytes.data(), count, stride);
  return bytes;
}

#else

bool hasMeshopt() { return false; }

Result<std::string> decodeMeshopt(JsonObject& /*extension*/, std::string_view /*packed*/,
                                  GltfData& /*data*/) {
  return fail(ErrorCode::Unsupported, "this Relief was built without meshoptimizer");
}

#endif

}  // namespace relief::game
