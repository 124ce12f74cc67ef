#include "content/gltf/gltf_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <relief/core/file.hpp>

#include "content/gltf/gltf_extensions.hpp"
#include "content/io/base64.hpp"
#include "content/io/bytes.hpp"

namespace relief::game {
namespace {

using Component = GltfAccessor::Component;

constexpr NumberRange kByteCounts{0, 2147483647};
constexpr std::uint64_t kMostModelNumbers = std::uint64_t{1} << 28;

std::size_t bytesOf(Component component) {
  if (component >= Component::UnsignedInt) return 4;
  return component >= Component::Short ? 2 : 1;
}

Component readComponent(JsonObject& owner) {
  const int code = owner.neededInteger("componentType", {5120, 5126});
  if (code == 5124) owner.fault("componentType", "5124 is no type of glTF's");
  return static_cast<Component>(code);
}

double componentAt(std::string_view bytes, std::size_t offset, Component component, bool normalized) {
  const auto scaled = [&]<class Whole>(Whole value) {
    return normalized ? std::max(value / double{std::numeric_limits<Whole>::max()}, -1.0) : value;
  };
  switch (component) {
    case Component::Byte: return scaled(littleEndianAt<std::int8_t>(bytes, offset));
    case Component::UnsignedByte: return scaled(littleEndianAt<std::uint8_t>(bytes, offset));
    case Component::Short: return scaled(littleEndianAt<std::int16_t>(bytes, offset));
    case Component::UnsignedShort: return scaled(littleEndianAt<std::uint16_t>(bytes, offset));
    case Component::UnsignedInt: return scaled(littleEndianAt<std::uint32_t>(bytes, offset));
    case Component::Float: break;
  }
  return littleEndianAt<float>(bytes, offset);
}

std::string withoutPercents(std::string_view uri) {
  std::string text;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    const std::string_view digits = uri.substr(i + 1, 2);
    std::uint8_t byte = 0;
    const bool isCoded =
        uri[i] == '%' && digits.size() == 2 &&
        std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr == digits.data() + 2;
    text += isCoded ? static_cast<char>(byte) : uri[i];
    if (isCoded) i += 2;
  }
  return text;
}

std::uint32_t checkedIndex(JsonObject& owner, const std::string& key, double index, std::size_t count) {
  if (index >= static_cast<double>(count) || index != std::floor(index))
    owner.fault(key,
                fmt::format("there is no number {}: the file has {} of those, counted from 0", index, count));
  return static_cast<std::uint32_t>(index);
}

bool readMeshopt(JsonObject& owner, const JsonObject::Visit& visit) {
  return readExtension(owner, "EXT_meshopt_compression", visit) ||
         readExtension(owner, "KHR_meshopt_compression", visit);
}

std::string_view partOfBuffer(JsonObject& owner, std::span<const std::optional<std::string_view>> buffers) {
  const std::optional<std::string_view> buffer = buffers[neededIndex(owner, "buffer", buffers.size())];
  if (!buffer) owner.placeOf("buffer").refuse("the buffer has no uri, and no binary chunk stands for it");
  const std::size_t offset = owner.integer("byteOffset", kByteCounts).value_or(0);
  const std::size_t length = owner.neededInteger("byteLength", kByteCounts);
  if (offset + length > buffer->size())
    owner.fault("", fmt::format("it ends at byte {} of a buffer of {}", offset + length, buffer->size()));
  return buffer->substr(offset, length);
}

}  // namespace

std::optional<std::uint32_t> indexAt(JsonObject& owner, const std::string& key, std::size_t count) {
  const std::optional<double> index = owner.number(key, kByteCounts);
  return index ? std::optional(checkedIndex(owner, key, *index, count)) : std::nullopt;
}

std::uint32_t neededIndex(JsonObject& owner, const std::string& key, std::size_t count) {
  return checkedIndex(owner, key, owner.neededInteger(key, kByteCounts), count);
}

std::vector<std::uint32_t> indicesAt(JsonObject& owner, const std::string& key, std::size_t count) {
  std::vector<std::uint32_t> indices;
  std::ranges::transform(owner.numbers(key, kByteCounts), std::back_inserter(indices),
                         [&](double index) { return checkedIndex(owner, key, index, count); });
  return indices;
}

bool readExtension(JsonObject& owner, const std::string& name, const JsonObject::Visit& visit) {
  bool found = false;
  owner.object("extensions", [&](JsonObject& extensions) { found = extensions.object(name, visit); });
  return found;
}

std::size_t GltfAccessor::sparseIndex(std::size_t entry) const {
  return static_cast<std::size_t>(
      componentAt(sparseIndices, entry * bytesOf(sparseComponent), sparseComponent, false));
}

double GltfAccessor::at(std::size_t element, std::size_t part) const {
  const std::size_t size = bytesOf(component);
  for (std::size_t low = 0, high = sparseCount; low < high;) {
    const std::size_t middle = (low + high) / 2;
    const std::size_t index = sparseIndex(middle);
    if (index == element)
      return componentAt(sparseValues, ((middle * width) + part) * size, component, normalized);
    if (index < element) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return bytes.empty() ? 0 : componentAt(bytes, (element * stride) + (part * size), component, normalized);
}

Result<std::string_view> GltfData::bytesAt(const std::string& uri) {
  if (lowerCase(uri.substr(0, 5)) == "data:") {
    const std::size_t comma = uri.find(',');
    if (comma == std::string::npos || !lowerCase(std::string_view(uri).substr(0, comma)).ends_with(";base64"))
      return fail(ErrorCode::Malformed, "the data URI is not in base64");
    auto bytes = decodeBase64(std::string_view(uri).substr(comma + 1));
    if (!bytes)
      return fail(ErrorCode::Malformed, "", "",
                  fmt::format("character {} of the data URI is not base64", comma + 2 + bytes.error()));
    return embedded_.emplace_back(std::move(*bytes));
  }
  // Some exporters leave a name's own percent signs as they are.
  std::error_code ignored;
  std::filesystem::path file = source_.resolve(withoutPercents(uri));
  if (!std::filesystem::exists(file, ignored) && std::filesystem::exists(source_.resolve(uri), ignored))
    file = source_.resolve(uri);
  const std::filesystem::path key = std::filesystem::weakly_canonical(file, ignored);
  if (const auto known = files_.find(key); known != files_.end() && !key.empty()) return known->second;
  return readFile(file).map([&](std::string&& bytes) {
    return std::string_view(files_.emplace(key.empty() ? file : key, std::move(bytes)).first->second);
  });
}

std::optional<std::string_view> GltfData::readBuffer(JsonObject& entry,
                                                     std::optional<std::string_view> binary) {
  const std::size_t length = entry.neededInteger("byteLength", kByteCounts);
  const std::optional<std::string> uri = entry.text("uri");
  bool isFallback = false;
  readMeshopt(entry,
              [&](JsonObject& extension) { isFallback = extension.boolean("fallback").value_or(false); });
  if (!uri && (!binary || isFallback)) return std::nullopt;
  const Result<std::string_view> bytes = uri ? bytesAt(*uri) : *binary;
  if (!bytes && isFallback && hasMeshopt()) return std::nullopt;
  if (!bytes) entry.fault("uri", bytes.error().message(), bytes.error().code());
  if (bytes->size() < length)
    entry.fault("byteLength",
                fmt::format("the buffer is cut short: it has {} of its {} bytes", bytes->size(), length));
  return bytes->substr(0, length);
}

// A compressed view may name the same bytes uncompressed too, which then need no decoder.
std::string_view GltfData::readView(JsonObject& entry, const Buffers& buffers) {
  std::optional<std::string_view> decoded;
  if (!buffers[neededIndex(entry, "buffer", buffers.size())]) {
    readMeshopt(entry, [&](JsonObject& extension) {
      Result<std::string> bytes = decodeMeshopt(extension, partOfBuffer(extension, buffers), *this);
      if (!bytes) extension.fault("", bytes.error().message(), bytes.error().code());
      decoded = embedded_.emplace_back(std::move(*bytes));
    });
  }
  return decoded ? *decoded : partOfBuffer(entry, buffers);
}

GltfAccessor* GltfData::keep(GltfAccessor accessor, std::string bytes) {
  accessor.bytes = embedded_.emplace_back(std::move(bytes));
  return &decoded_.emplace_back(std::move(accessor));
}

void GltfData::read(JsonObject& root, std::optional<std::string_view> binary) {
  Buffers buffers;
  root.eachElement(
      "buffers", [&](JsonObject& entry) { buffers.push_back(readBuffer(entry, std::exchange(binary, {}))); });
  root.eachElement("bufferViews", [&](JsonObject& entry) {
    views_.push_back({readView(entry, buffers),
                      static_cast<std::size_t>(entry.integer("byteStride", {0, 255}).value_or(0))});
  });
  root.eachElement("accessors", [&](JsonObject& entry) {
    accessors_.push_back(readAccessor(entry));
    spend(accessors_.back().sparseCount, accessors_.back().path);
  });
}

std::optional<std::string_view> GltfData::viewAt(JsonObject& owner) const {
  const std::optional<std::uint32_t> index = indexAt(owner, "bufferView", views_.size());
  return index ? std::optional(views_[*index].bytes) : std::nullopt;
}

std::string_view GltfData::partOfView(JsonObject& owner, std::size_t bytes) const {
  const std::string_view view = views_[neededIndex(owner, "bufferView", views_.size())].bytes;
  const std::size_t offset = owner.integer("byteOffset", kByteCounts).value_or(0);
  if (offset + bytes > view.size())
    owner.fault("", fmt::format("its elements end at byte {} of a view of {}", offset + bytes, view.size()));
  return view.substr(offset, bytes);
}

GltfAccessor GltfData::readAccessor(JsonObject& entry) const {
  constexpr std::array<std::string_view, 7> kTypes{"scalar", "vec2", "vec3", "vec4", "mat2", "mat3", "mat4"};
  constexpr std::array<std::size_t, 7> kWidths{1, 2, 3, 4, 4, 9, 16};
  const std::optional<std::size_t> type = entry.choice("type", kTypes);
  if (!type) entry.placeOf().refuse(R"("type" is missing)");
  GltfAccessor accessor{.path = entry.pathOf(""),
                        .component = readComponent(entry),
                        .normalized = entry.boolean("normalized").value_or(false),
                        .count = static_cast<std::size_t>(entry.neededInteger("count", kByteCounts)),
                        .width = kWidths.at(*type)};
  const std::size_t size = accessor.width * bytesOf(accessor.component);
  if (const auto view = indexAt(entry, "bufferView", views_.size()); view && accessor.count > 0) {
    accessor.stride = views_[*view].stride > 0 ? views_[*view].stride : size;
    if (accessor.stride < size)
      entry.fault("", fmt::format("its elements of {} bytes are only {} apart", size, accessor.stride));
    accessor.bytes = partOfView(entry, ((accessor.count - 1) * accessor.stride) + size);
  }
  entry.object("sparse", [&](JsonObject& sparse) { readSparse(sparse, accessor); });
  return accessor;
}

void GltfData::readSparse(JsonObject& sparse, GltfAccessor& accessor) const {
  const std::size_t count = sparse.neededInteger("count", {0, static_cast<double>(accessor.count)});
  accessor.sparseCount = count;
  sparse.neededObject("values", [&](JsonObject& values) {
    accessor.sparseValues = partOfView(values, count * accessor.width * bytesOf(accessor.component));
  });
  sparse.neededObject("indices", [&](JsonObject& indices) {
    const Component type = accessor.sparseComponent = readComponent(indices);
    if (type != Component::UnsignedByte && type != Component::UnsignedShort && type != Component::UnsignedInt)
      indices.fault("componentType", "indices must be whole numbers with no sign");
    accessor.sparseIndices = partOfView(indices, count * bytesOf(type));
    for (std::size_t i = 0; i < count; ++i) {
      if (accessor.sparseIndex(i) >= accessor.count ||
          (i > 0 && accessor.sparseIndex(i) <= accessor.sparseIndex(i - 1)))
        indices.fault("",
                      fmt::format("index {} does not rise, or is past the {} elements", i, accessor.count));
    }
  });
}

const GltfAccessor* GltfData::accessorAt(JsonObject& owner, const std::string& key, std::size_t least,
                                         std::size_t most) const {
  const std::optional<std::uint32_t> index = indexAt(owner, key, accessors_.size());
  if (!index) return nullptr;
  const GltfAccessor& accessor = accessors_[*index];
  if (accessor.width < least || accessor.width > most)
    owner.fault(key, fmt::format("accessor {} has {} to an element, and this needs {}", *index,
                                 counted(accessor.width, "number"), most));
  return &accessor;
}

float GltfData::numberIn(const GltfAccessor& accessor, std::size_t element, std::size_t part) const {
  const double number = accessor.at(element, part);
  if (std::abs(number) <= kGltfNumbers.most) return static_cast<float>(number);
  placeOf(accessor.path)
      .refuse(fmt::format("element {} has {}, which is not finite or is past the limit of {}", element,
                          number, kGltfNumbers.most));
}

std::vector<float> GltfData::numbersIn(const GltfAccessor& accessor) const {
  std::vector<float> numbers(accessor.count * accessor.width);
  for (std::size_t i = 0; i < numbers.size(); ++i)
    numbers[i] = numberIn(accessor, i / accessor.width, i % accessor.width);
  return numbers;
}

void GltfData::spend(std::uint64_t numbers, const std::string& path) {
  spent_ += numbers;
  if (spent_ > kMostModelNumbers)
    placeOf(path).refuse(
        fmt::format("it takes the model past the limit of {} numbers in its meshes and animations",
                    kMostModelNumbers),
        ErrorCode::Unsupported);
}

}  // namespace relief::game
