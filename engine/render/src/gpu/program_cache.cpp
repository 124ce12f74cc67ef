#include "gpu/program_cache.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <relief/core/file.hpp>
#include <vector>

#include "gpu/context.hpp"

namespace relief::render::gpu {
namespace {

// A file is this header and then the binary.
struct CacheHeader {
  std::uint64_t checksum = 0, format = 0;
};

std::uint64_t checksumOf(std::string_view binary, std::uint64_t format, std::size_t key) {
  return std::hash<std::string_view>{}(binary) ^ format ^ key;
}

// The path is empty if the user has no cache folder.
std::filesystem::path cacheFileOf(std::size_t key) {
  const auto folderIn = [](const char* variable) {
    const char* value = std::getenv(variable);
    return std::filesystem::path(value != nullptr ? value : "");
  };
  std::filesystem::path folder = folderIn("XDG_CACHE_HOME");
  if (!folder.is_absolute()) folder = folderIn("LOCALAPPDATA");
  if (!folder.is_absolute()) folder = folderIn("HOME") / ".cache";
  return folder.is_absolute() ? folder / "relief" / "programs" / fmt::format("{:016x}.bin", key) : "";
}

// Each new driver or engine leaves stale binaries behind, so the oldest are removed.
void pruneCache(const std::filesystem::path& folder) {
  constexpr std::size_t kMostFiles = 512;
  std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> files;
  std::error_code code;
  for (std::filesystem::directory_iterator entry(folder, code);
       !code && entry != std::filesystem::directory_iterator(); entry.increment(code)) {
    if (entry->path().extension() == ".bin") files.emplace_back(entry->last_write_time(code), entry->path());
  }
  std::ranges::sort(files, std::greater{});
  for (; files.size() > kMostFiles; files.pop_back()) std::filesystem::remove(files.back().second, code);
}

}  // namespace

bool loadCachedProgram(const Name& program, std::size_t key) {
  const std::filesystem::path file = cacheFileOf(key);
  const Result<std::string> bytes = file.empty() ? std::string() : readFile(file);
  CacheHeader header;
  if (!bytes || bytes->size() <= sizeof(header)) return false;
  std::memcpy(&header, bytes->data(), sizeof(header));
  const std::string_view binary = std::string_view(*bytes).substr(sizeof(header));
  if (header.checksum != checksumOf(binary, header.format, key)) return false;
  const GladGLContext& gl = program.context().gl;
  gl.ProgramBinary(program.id(), static_cast<GLenum>(header.format), binary.data(),
                   static_cast<GLsizei>(binary.size()));
  GLint linked = GL_FALSE;
  gl.GetProgramiv(program.id(), GL_LINK_STATUS, &linked);
  return linked == GL_TRUE;
}

void cacheProgram(const Name& program, std::size_t key) {
  const GladGLContext& gl = program.context().gl;
  const std::filesystem::path file = cacheFileOf(key);
  GLint length = 0;
  gl.GetProgramiv(program.id(), GL_PROGRAM_BINARY_LENGTH, &length);
  if (length <= 0 || file.empty()) return;
  std::string binary(length, '\0');
  GLenum format = 0;
  gl.GetProgramBinary(program.id(), length, &length, &format, binary.data());
  binary.resize(length);
  const CacheHeader header{checksumOf(binary, format, key), format};
  binary.insert(0, reinterpret_cast<const char*>(&header), sizeof(header));
  if (writeFile(file, binary)) pruneCache(file.parent_path());
}

}  // namespace relief::render::gpu
