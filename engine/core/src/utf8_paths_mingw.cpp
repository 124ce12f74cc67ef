// Before GCC 12.3, MinGW's std::filesystem::path gives its text as UTF-8 but takes it as Latin-1. It converts
// through a class that derives from std::codecvt, and the linker's --wrap sends that class's do_in here. So
// every path that a game makes from a string is read as UTF-8, as with later versions.
#include <windows.h>

#include <locale>
#include <typeinfo>

using Converter = std::codecvt<wchar_t, char, std::mbstate_t>;
using Convert = Converter::result(const Converter* self, std::mbstate_t& state, const char* from,
                                  const char* fromEnd, const char*& fromNext, wchar_t* to, wchar_t* toEnd,
                                  wchar_t*& toNext);

Convert convertByLocale asm("__real_" RELIEF_CODECVT_IN);
Convert convertFromUtf8 asm("__wrap_" RELIEF_CODECVT_IN);

Converter::result convertFromUtf8(const Converter* self, std::mbstate_t& state, const char* from,
                                  const char* fromEnd, const char*& fromNext, wchar_t* to, wchar_t* toEnd,
                                  wchar_t*& toNext) {
  // Wide streams use the class itself, and stay as they are.
  if (typeid(*self) != typeid(Converter)) {
    const auto size = static_cast<int>(fromEnd - from);
    const auto room = static_cast<int>(toEnd - to);
    const int made = room > 0 ? MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, from, size, to, room) : 0;
    if (made > 0) {
      fromNext = fromEnd;
      toNext = to + made;
      return Converter::ok;
    }
  }
  return convertByLocale(self, state, from, fromEnd, fromNext, to, toEnd, toNext);
}
