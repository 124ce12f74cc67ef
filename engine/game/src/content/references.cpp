// Finds the file that another names, however its system spelt that.
#include <algorithm>
#include <cstdlib>

#include "content/io/source.hpp"
#include "relief_options.hpp"

#if RELIEF_WITH_UTF8PROC
#include <utf8proc.h>
#endif

namespace relief::game {
namespace {

namespace fs = std::filesystem;

// The same for names that differ in letter case, or in whether an accent is part of its letter, as on macOS
// it is not.
std::string foldedName(const std::string& name) {
#if RELIEF_WITH_UTF8PROC
  utf8proc_uint8_t* folded = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &folded,
                   static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD));
  const std::unique_ptr<void, decltype(&std::free)> owner(folded, std::free);
  return size >= 0 ? std::string(folded, folded + size) : lowerCase(name);
#else
  return lowerCase(name);
#endif
}

// The one entry of `folder` whose name folds as this does; otherwise the name as it is.
fs::path matchCase(const fs::path& folder, const fs::path& name) {
  std::error_code code;
  if (fs::exists(folder / name, code)) return folder / name;
  std::vector<fs::path> matches;
  const std::string wanted = foldedName(name.string());
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, code);
       !code && entry != fs::directory_iterator(); entry.increment(code)) {
    if (foldedName(entry->path().filename().string()) == wanted) matches.push_back(entry->path().filename());
  }
  return folder / (matches.size() == 1 ? matches.front() : name);
}

}  // namespace

fs::path Source::resolve(std::string_view reference) const {
  if (isUrl(reference)) return reference;
  std::string slashed(reference);
  std::ranges::replace(slashed, '\\', '/');
  fs::path result = file_.parent_path();
  for (const fs::path& name : fs::path(slashed)) result = matchCase(result, name);
  return result;
}

bool isUrl(std::string_view reference) {
  const std::size_t colon = reference.find("://");
  return colon != std::string_view::npos && colon > 1 && reference.find_first_of("/\\") > colon;
}

}  // namespace relief::game
