#include "peer_side.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace relief::bench {

PeerProcess::Held::~Held() {
  close(connection);
  // A peer that has started others ends them once it finds the connection closed.
  for (int tenths = 0; process != 0 && tenths < 10; ++tenths) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    if (waitpid(process, nullptr, WNOHANG) != 0) process = 0;
  }
  if (process != 0 && kill(process, SIGKILL) == 0) waitpid(process, nullptr, 0);
  close(listener);
  std::error_code ignored;
  if (!folder.empty()) std::filesystem::remove_all(folder, ignored);
}

PeerProcess::PeerProcess(std::string program, const std::string& project) : program_(std::move(program)) {
  std::string folder = std::filesystem::temp_directory_path() / "relief-peer-XXXXXX";
  require(mkdtemp(folder.data()) != nullptr, "cannot make a folder for it");
  held_.folder = folder;
  std::filesystem::copy(std::filesystem::path(RELIEF_PEER_PROJECTS) / project, held_.folder);

  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* general = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof(address);
  held_.listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  require(bind(held_.listener, general, size) == 0 && listen(held_.listener, 1) == 0 &&
              getsockname(held_.listener, general, &size) == 0,
          "cannot open a port for it");
  port_ = ntohs(address.sin_port);
}

void PeerProcess::start(std::vector<std::string> arguments) {
  const std::string home = held_.folder;
  arguments.insert(arguments.begin(), {"env", "LANG=en_US", "XDG_DATA_HOME=" + home,
                                       "XDG_CONFIG_HOME=" + home, "XDG_CACHE_HOME=" + home, program_});
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& word : arguments) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  require(posix_spawnp(&held_.process, "env", nullptr, nullptr, pointers.data(), environ) == 0,
          "cannot start it");
  await(held_.listener);
  held_.connection = accept(held_.listener, nullptr, nullptr);
}

void PeerProcess::require(bool condition, std::string_view problem) const {
  if (!condition) throw std::runtime_error(fmt::format("{}: {}", program_, problem));
}

void PeerProcess::await(int socket) {
  constexpr int kPatienceSeconds = 120;
  pollfd wanted{socket, POLLIN, 0};
  for (int second = 0; poll(&wanted, 1, 1000) != 1; ++second) {
    if (waitpid(held_.process, nullptr, WNOHANG) != 0) held_.process = 0;
    require(held_.process != 0, "it has stopped, or is not installed");
    require(second < kPatienceSeconds, "it does not answer");
  }
}

std::string PeerProcess::ask(const std::string& text) {
  const std::string message = fmt::format("{:08}{}", text.size(), text);
  require(send(held_.connection, message.data(), message.size(), MSG_NOSIGNAL) == std::ssize(message),
          "it has gone");
  std::string answer;
  for (char letter = 0;; answer += letter) {
    await(held_.connection);
    require(read(held_.connection, &letter, 1) == 1, "it has gone");
    if (letter == '\n') return answer;
  }
}

}  // namespace relief::bench
