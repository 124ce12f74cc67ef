#include "saves/save_envelope.hpp"

#include <relief/sim/state_hash.hpp>

namespace relief::sim {
namespace {

constexpr std::string_view kSaveSignature = "RELIEFSV";
constexpr std::uint64_t kSaveVersion = 1;
constexpr std::size_t kWordBytes = 8;

std::string bytesOfWord(std::uint64_t word) {
  std::string bytes;
  for (; bytes.size() < kWordBytes; word >>= 8U) bytes += static_cast<char>(word & 0xffU);
  return bytes;
}

std::uint64_t wordAt(std::string_view bytes, std::size_t offset) {
  std::uint64_t word = 0;
  for (std::size_t i = kWordBytes; i-- > 0;)
    word = (word << 8U) | static_cast<unsigned char>(bytes[offset + i]);
  return word;
}

}  // namespace

std::string sealSave(std::string_view values) {
  std::string bytes = std::string(kSaveSignature) + bytesOfWord(kSaveVersion) + bytesOfWord(values.size());
  return bytes.append(values).append(bytesOfWord(StateHash().add(values).value()));
}

Result<std::string_view> unsealSave(std::string_view bytes, const std::filesystem::path& file) {
  constexpr std::size_t kHeaderBytes = 3 * kWordBytes;
  const auto damaged = [&](const std::string& how) {
    return fail(ErrorCode::Malformed, file, "", "the save is damaged: " + how);
  };
  if (!bytes.starts_with(kSaveSignature.substr(0, bytes.size())))
    return fail(ErrorCode::Malformed, file, "", "this is not a saved game");
  if (bytes.size() < kHeaderBytes + kWordBytes) return damaged("it is cut short");
  if (const std::uint64_t version = wordAt(bytes, kWordBytes); version != kSaveVersion)
    return fail(ErrorCode::Unsupported, file, "",
                "the save is in version " + std::to_string(version) + " of the format, and this game reads " +
                    std::to_string(kSaveVersion) + "; it needs a newer game");
  const std::string_view values = bytes.substr(kHeaderBytes, bytes.size() - kHeaderBytes - kWordBytes);
  if (const std::uint64_t size = wordAt(bytes, 2 * kWordBytes); size != values.size())
    return damaged(size > values.size() ? "it is cut short" : "it is longer than it says");
  if (wordAt(bytes, bytes.size() - kWordBytes) != StateHash().add(values).value())
    return damaged("its checksum is wrong");
  return values;
}

}  // namespace relief::sim
