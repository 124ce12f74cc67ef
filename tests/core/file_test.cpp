#include <iterator>
#include <relief/core/file.hpp>

#include "support/files.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

namespace fs = std::filesystem;

long filesIn(const fs::path& folder) { return std::distance(fs::directory_iterator(folder), {}); }

TEST_CASE("a file comes back byte for byte, from folders that were not there") {
  const Folder folder;
  const std::string bytes("a\0\r\n\xff", 5);
  take(writeFile(folder.path() / "new" / "é è.bin", bytes));
  CHECK(take(readFile(folder.path() / "new" / "é è.bin")) == bytes);
  CHECK(filesIn(folder.path() / "new") == 1);
}

TEST_CASE("what cannot be read is an error with the file and the cause") {
  const Folder folder;
  CHECK(errorOf(readFile(folder.path() / "gone.txt")) ==
        Containing{"gone.txt: cannot read the file: No such file"});
  CHECK(readFile(folder.path()).error().code() == ErrorCode::Io);
  CHECK(!readFile("/dev/zero"));
}

TEST_CASE("when one of several files cannot be written, none is replaced and no draft is left") {
  Folder folder;
  const fs::path kept = folder.write("kept.txt", "old");
  const std::vector<FileContent> contents{{kept, "new"}, {kept / "inside-a-file.txt", "new"}};
  CHECK(errorOf(writeFiles(contents)) == Containing{"inside-a-file.txt: cannot write the file"});
  CHECK(take(readFile(kept)) == "old");
  CHECK(filesIn(folder.path()) == 1);
}

TEST_CASE("replacing a file keeps a link to it and its permissions") {
  Folder folder;
  const fs::path file = folder.write("file.txt", "old");
  fs::permissions(file, fs::perms::owner_all);
  fs::create_symlink(file, folder.path() / "link.txt");
  take(writeFile(folder.path() / "link.txt", "new"));
  CHECK(fs::is_symlink(folder.path() / "link.txt"));
  CHECK(take(readFile(file)) == "new");
  CHECK(fs::status(file).permissions() == fs::perms::owner_all);
}

TEST_CASE("a read-only file is refused, and a hard link or a link to nothing is written through") {
  namespace fs = std::filesystem;
  Folder folder;
  const fs::path file = folder.write("file", "old");
  fs::create_hard_link(file, folder.path() / "hard");
  take(writeFile(folder.path() / "hard", "new"));
  CHECK(take(readFile(file)) == "new");

  fs::create_symlink("later", folder.path() / "soft");
  take(writeFile(folder.path() / "soft", "first"));
  CHECK(take(readFile(folder.path() / "later")) == "first");

  fs::permissions(file, fs::perms::owner_read);
  CHECK(errorOf(writeFile(file, "newer")) == Containing{"file: cannot write the file: it is read-only"});
  CHECK(take(readFile(file)) == "new");
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 4);
}

TEST_CASE("a full disk is an error") {
  CHECK(errorOf(writeFile("/dev/full", "bytes")) == Containing{"No space left"});
}

}  // namespace
}  // namespace relief::test
