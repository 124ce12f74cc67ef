// A store holds a scene's things of one kind. Each drawable has one, in its own folder.
#pragma once

#include <cstdint>
#include <memory>
#include <typeindex>
#include <utility>
#include <vector>

namespace relief::render {

// A sprite or a mesh that is moved more often than this leaves the scenery, which would otherwise be traced
// anew in every frame.
inline constexpr std::uint64_t kMostSceneryMoves = 3;

class Store {
 public:
  Store() = default;
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  virtual ~Store() = default;

  // Drops what was submitted for one frame.
  virtual void clearSubmitted() {}
};

class Stores {
 public:
  // Returns the store of that class. The first call makes it, from the arguments.
  template <class Kind, class... Arguments>
  [[nodiscard]] Kind& get(Arguments&&... arguments) {
    for (const auto& [type, store] : stores_) {
      if (type == typeid(Kind)) return static_cast<Kind&>(*store);
    }
    return static_cast<Kind&>(
        *stores_.emplace_back(typeid(Kind), std::make_unique<Kind>(std::forward<Arguments>(arguments)...))
             .second);
  }

  void clearSubmitted() {
    for (const auto& [type, store] : stores_) store->clearSubmitted();
  }

 private:
  std::vector<std::pair<std::type_index, std::unique_ptr<Store>>> stores_;
};

}  // namespace relief::render
