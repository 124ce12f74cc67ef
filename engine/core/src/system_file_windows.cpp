#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <array>

#include "system_file.hpp"

namespace relief {
namespace {

std::errc lastWindowsError() {
  switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: return std::errc::no_such_file_or_directory;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT: return std::errc::permission_denied;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE: return std::errc::device_or_resource_busy;
    case ERROR_DISK_FULL: return std::errc::no_space_on_device;
    case ERROR_INVALID_NAME: return std::errc::invalid_argument;
    case ERROR_FILENAME_EXCED_RANGE: return std::errc::filename_too_long;
    default: return std::errc::io_error;
  }
}

}  // namespace

// The C library's own functions would forbid others to rename the file.
Stream openStream(const std::filesystem::path& file, FileAccess access) {
  const auto index = static_cast<std::size_t>(access);
  constexpr std::array<DWORD, 3> kCreation{OPEN_EXISTING, CREATE_ALWAYS, OPEN_ALWAYS};
  constexpr std::array kFlags{_O_RDONLY, _O_WRONLY, _O_WRONLY | _O_APPEND};
  constexpr std::array kModes{"rb", "wb", "ab"};
  HANDLE handle = CreateFileW(file.c_str(), access == FileAccess::Read ? GENERIC_READ : GENERIC_WRITE,
                              FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                              kCreation.at(index), FILE_ATTRIBUTE_NORMAL, nullptr);
  if (handle == INVALID_HANDLE_VALUE) {
    errno = static_cast<int>(lastWindowsError());
    return nullptr;
  }
  const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), kFlags.at(index));
  Stream stream(descriptor < 0 ? nullptr : _fdopen(descriptor, kModes.at(index)));
  if (descriptor < 0) {
    CloseHandle(handle);
  } else if (!stream) {
    _close(descriptor);
  }
  return stream;
}

bool syncToDisk(std::FILE* stream) { return _commit(_fileno(stream)) == 0; }

bool mayWrite(const std::filesystem::path& file) {
  constexpr int kWrite = 2;
  return _waccess(file.c_str(), kWrite) == 0;
}

// Virus scanners and indexers hold a file for a moment, so a refusal is tried again.
std::error_code replaceFile(const std::filesystem::path& draft, const std::filesystem::path& target) {
  constexpr DWORD kLongestWaitMs = 128;
  const std::wstring displaced = draft.native() + L".old";
  for (DWORD waitMs = 1; waitMs <= kLongestWaitMs; waitMs *= 2) {
    if (MoveFileExW(draft.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) == 0) {
      const std::errc error = lastWindowsError();
      if (error != std::errc::permission_denied && error != std::errc::device_or_resource_busy)
        return std::make_error_code(error);
      // Unlike a move, this works past a reader that allows deletion, as Relief's own do.
      if (ReplaceFileW(target.c_str(), draft.c_str(), displaced.c_str(), REPLACEFILE_IGNORE_MERGE_ERRORS,
                       nullptr, nullptr) == 0) {
        Sleep(waitMs);
        continue;
      }
    }
    DeleteFileW(displaced.c_str());
    return {};
  }
  return std::make_error_code(std::errc::device_or_resource_busy);
}

}  // namespace relief
