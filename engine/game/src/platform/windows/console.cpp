// tools/package compiles this into each program, which it links with --wrap=exit. A game has no console
// window.
//
// Output goes to the pipes or the console of whatever started the program, as UTF-8. With neither, as from
// Explorer, it goes to a log in the temporary folder, and if the game fails the end of that is shown to the
// player.
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

// These are plain arrays because they are used before constructors run and after destructors do.
std::array<wchar_t, MAX_PATH + 1> programName;
std::array<wchar_t, 2 * MAX_PATH + 8> logFile;
UINT earlierCodePage;

bool isConnected(std::FILE* stream) {
  return _fileno(stream) >= 0 &&
         GetFileType(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)))) != FILE_TYPE_UNKNOWN;
}

// Such a stream has no descriptor, and Wine's freopen fails on that, so it is given one directly.
bool reopen(std::FILE* stream, DWORD standardHandle, const wchar_t* file, int flags) {
  const int descriptor = _wopen(file, flags, _S_IREAD | _S_IWRITE);
  if (descriptor < 0) return false;
  stream->_file = descriptor;
  std::setvbuf(stream, nullptr, _IONBF, 0);
  return SetStdHandle(standardHandle, reinterpret_cast<HANDLE>(_get_osfhandle(descriptor))) != 0;
}

void startLog() {
  std::array<wchar_t, 32768> file{};
  GetModuleFileNameW(nullptr, file.data(), static_cast<DWORD>(file.size()));
  std::wstring name = file.data();
  name = name.substr(name.find_last_of(L'\\') + 1);
  name.substr(0, name.find_last_of(L'.')).copy(programName.data(), MAX_PATH);
  GetTempPathW(MAX_PATH + 1, logFile.data());
  const std::wstring log = std::wstring(logFile.data()) + programName.data() + L".log";
  log.copy(logFile.data(), logFile.size() - 1);
  if (!reopen(stderr, STD_ERROR_HANDLE, logFile.data(), _O_WRONLY | _O_CREAT | _O_TRUNC)) logFile[0] = 0;
}

// Returns the last few whole lines.
std::wstring endOfLog() {
  std::array<char, 1200> bytes{};
  std::FILE* log = _wfopen(logFile.data(), L"rb");
  if (log == nullptr) return {};
  const bool isCut = std::fseek(log, -static_cast<long>(bytes.size()), SEEK_END) == 0;
  if (!isCut) std::rewind(log);
  std::string text(bytes.data(), std::fread(bytes.data(), 1, bytes.size(), log));
  std::fclose(log);
  if (isCut && text.find('\n') < text.size() - 1) text.erase(0, text.find('\n') + 1);
  std::wstring wide(text.size(), 0);
  const auto size = static_cast<int>(text.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

void finish(bool hasFailed) {
  if (earlierCodePage != 0) SetConsoleOutputCP(earlierCodePage);
  if (!hasFailed || logFile[0] == 0) return;
  const std::wstring text = L"The game cannot go on.\n\n" + endOfLog() + L"\nIts log is " + logFile.data();
  logFile[0] = 0;
  MessageBoxW(nullptr, text.c_str(), programName.data(),
              MB_OK | MB_ICONERROR | MB_TOPMOST | MB_SETFOREGROUND);
}

[[gnu::constructor(101)]] void connectOutput() {
  const bool hasOutput = isConnected(stdout);
  const bool hasErrors = isConnected(stderr);
  if (!hasOutput || !hasErrors) AttachConsole(ATTACH_PARENT_PROCESS);
  earlierCodePage = GetConsoleOutputCP();  // It is 0 with no console.
  if (earlierCodePage != 0) {
    SetConsoleOutputCP(CP_UTF8);
    if (!hasOutput) reopen(stdout, STD_OUTPUT_HANDLE, L"CONOUT$", _O_RDWR);
    if (!hasErrors) reopen(stderr, STD_ERROR_HANDLE, L"CONOUT$", _O_RDWR);
    return;
  }
  // fmt throws if it cannot print.
  if (!hasOutput) reopen(stdout, STD_OUTPUT_HANDLE, L"NUL", _O_WRONLY);
  if (hasErrors) return;
  startLog();
  // An exception that nothing catches comes this way, once its message is in the log.
  std::signal(SIGABRT, [](int) { finish(true); });
}

}  // namespace

extern "C" {
[[noreturn]] void __real_exit(int status);

// A return from main comes this way too.
[[noreturn]] void __wrap_exit(int status) {
  finish(status != 0);
  __real_exit(status);
}
}
