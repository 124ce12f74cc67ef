// What Relief's sides share: a context of their own, which is current only during their turn.
#pragma once

#include <relief/game/headless.hpp>
#include <utility>

#include "side.hpp"

namespace relief::bench {

// Returns a context that takes the path which a GPU gets, whatever the driver is.
[[nodiscard]] game::Headless gpuProfileContext(std::optional<render::GlPath> path);

// `Work` is a side that is made from a device and those arguments. Its objects go while the context is
// current.
template <class Work, class... Arguments>
std::unique_ptr<Side> headlessSide(game::Headless context, Arguments&&... arguments) {
  struct Holder {
    game::Headless headless;
  };
  class Whole final : Holder, public Work {
   public:
    explicit Whole(game::Headless given, Arguments&&... passed)
        : Holder{std::move(given)}, Work(Holder::headless.device(), std::forward<Arguments>(passed)...) {
      Whole::leave();
    }
    Whole(const Whole&) = delete;
    Whole& operator=(const Whole&) = delete;
    ~Whole() override { Whole::enter(); }

    void enter() override { Holder::headless.makeCurrent(); }
    void leave() override { Holder::headless.release(); }
    std::string driver() override { return Holder::headless.device().rendererName(); }
  };
  return std::make_unique<Whole>(std::move(context), std::forward<Arguments>(arguments)...);
}

}  // namespace relief::bench
