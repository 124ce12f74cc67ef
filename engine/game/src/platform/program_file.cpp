#include "platform/program_file.hpp"

#include <array>
#include <cstdint>
#include <string_view>

#if defined(_WIN32)
#include <windows.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

namespace relief::game {

std::filesystem::path programFile() {
#if defined(_WIN32)
  std::array<wchar_t, 32768> name{};
  GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size()));
  return name.data();
#else
#if defined(__APPLE__)
  std::array<char, 4096> name{};
  auto room = static_cast<std::uint32_t>(name.size());
  _NSGetExecutablePath(name.data(), &room);
#else
  const std::string_view name = "/proc/self/exe";
#endif
  std::error_code ignored;
  return std::filesystem::canonical(name.data(), ignored);
#endif
}

}  // namespace relief::game
