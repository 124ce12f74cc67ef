// A peer that runs in a process of its own, on a copy of a project in this folder, and answers over loopback.
#pragma once

#include <filesystem>

#include "side.hpp"

namespace relief::bench {

class PeerProcess {
 public:
  PeerProcess(std::string program, const std::string& project);

  [[nodiscard]] const std::filesystem::path& folder() const { return held_.folder; }
  [[nodiscard]] int port() const { return port_; }
  // Returns once it has connected to that port.
  void start(std::vector<std::string> arguments);
  // It reads a length of eight digits and then the text. Its answer is a line.
  std::string ask(const std::string& text);

 private:
  // What must be undone even if it does not start.
  struct Held {
    Held() = default;
    Held(const Held&) = delete;
    Held& operator=(const Held&) = delete;
    ~Held();

    std::filesystem::path folder;
    int listener = -1, connection = -1, process = 0;
  };

  void require(bool condition, std::string_view problem) const;
  void await(int socket);

  std::string program_;
  Held held_;
  int port_ = 0;
};

class PeerSide : public Side, protected PeerProcess {
 public:
  using PeerProcess::PeerProcess;
  void enter() override {}
  void leave() override {}
};

}  // namespace relief::bench
