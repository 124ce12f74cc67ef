#include <algorithm>
#include <cstdlib>
#include <relief/game/save_file.hpp>

#ifdef __EMSCRIPTEN__
#include <emscripten/emscripten.h>

// The folder is a copy in memory of an IndexedDB database. writeFile syncs what it writes, and so does
// leaving the page. A sync stores only what this page has changed, so that it undoes no save of another tab.
// clang-format off
EM_JS_DEPS(reliefUserFolder, "$FS,$IDBFS,$UTF8ToString");
EM_ASYNC_JS(bool, reliefKeepFolder, (const char* name), {
  const folder = UTF8ToString(name);
  if (FS.isMountpoint(FS.lookupPath(folder, {follow_mount: false}).node)) return true;
  const mount = FS.mount(IDBFS, {}, folder).mount;
  if (await new Promise((done) => IDBFS.syncfs(mount, true, done)).catch(() => true)) {
    FS.unmount(folder);
    return false;
  }
  let stored;
  IDBFS.getLocalSet(mount, (error, local) => { stored = local.entries; });
  const syncfs = (own, populates, done) => IDBFS.getDB(folder, (error, db) => {
    if (error) return done(error);
    IDBFS.getLocalSet(mount, (error, local) => {
      if (error) return done(error);
      IDBFS.reconcile(local, {type: 'remote', db, entries: stored}, (error) => {
        if (!error) stored = local.entries;
        done(error);
      });
    });
  });
  mount.type = {...IDBFS, syncfs};
  addEventListener('pagehide', () => syncfs(mount, false, () => {}));
  return true;
});
// clang-format on
#endif

namespace relief::game {
namespace {

std::filesystem::path foldersOfUser() {
#if defined(__EMSCRIPTEN__)
  return "/user";
#elif defined(_WIN32)
  const wchar_t* roaming = _wgetenv(L"APPDATA");
  return roaming != nullptr ? roaming : L"";
#else
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::filesystem::path(value != nullptr ? value : "");
  };
#ifdef __APPLE__
  return variable("HOME") / "Library/Application Support";
#else
  return variable("XDG_DATA_HOME").is_absolute() ? variable("XDG_DATA_HOME")
                                                 : variable("HOME") / ".local/share";
#endif
#endif
}

}  // namespace

Result<std::filesystem::path> userFolder(std::string_view game) {
  // A title may hold what some system's file names cannot.
  std::u8string name(game.begin(), game.end());
  const auto isForbidden = [](char8_t byte) {
    return byte < ' ' || std::u8string_view(u8"<>:\"/\\|?*").find(byte) != std::u8string_view::npos;
  };
  std::ranges::replace_if(name, isForbidden, u8'_');
  if (name.empty() || name.back() == '.' || name.back() == ' ') name += '_';
  std::filesystem::path folder = foldersOfUser() / name;
  if (!folder.is_absolute())
    return fail(ErrorCode::Io, "this user has no folder for a game's files: HOME or APPDATA is not set");
  std::error_code code;
  std::filesystem::create_directories(folder, code);
  if (code) return fail(ErrorCode::Io, folder, "", "cannot make the folder: " + code.message());
#ifdef __EMSCRIPTEN__
  if (!reliefKeepFolder(folder.c_str()))
    return fail(ErrorCode::Io, folder, "", "the browser keeps no files for this page");
#endif
  return folder;
}

}  // namespace relief::game
