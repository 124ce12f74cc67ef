// Saved games. A Simulation is written to bytes and read back with its ids, tick and hash, on any system. The
// game names each of its components once:
//
//   const auto format = sim::SaveFormat().add<Health>("health").add<Bag>("bag", 2);
#pragma once

#include <functional>
#include <relief/sim/detail/save_stream.hpp>
#include <relief/sim/simulation.hpp>

namespace relief::sim {

class SaveFormat {
 public:
  // It knows Relief's own components from the start: Character, Agent and Random.
  SaveFormat();

  // Names a component. Raise its version whenever its fields change, so that an older game refuses the newer
  // save. Fields that were added at the end of a struct or an array keep their defaults in an older save; any
  // other change needs an upgrade(). A name or type that is given twice throws Misuse.
  template <class Component>
  SaveFormat& add(std::string name, std::uint32_t version = 1) {
    if constexpr (std::is_trivially_copyable_v<Component>) {
      enter({std::move(name), version, &Entities::Pool<Component>::tag, writerOf<Component>(),
             readerOf<Component, Component>([](const Component& same) { return same; })});
    } else {
      static_cast<void>(detail::NotPlainData<Component>{});
    }
    return *this;
  }

  // Reads that older version of a component, which was added before, as `Old`. `convert` returns today's.
  template <class Old, class Convert>
  SaveFormat& upgrade(std::uint32_t version, Convert convert) {
    using Component = std::invoke_result_t<Convert, const Old&>;
    enterUpgrade(&Entities::Pool<Component>::tag, version, readerOf<Old, Component>(std::move(convert)));
    return *this;
  }

  // Leaves a component out of saves, such as one that holds an asset's id. A loaded game then has another
  // hash.
  template <class Component>
  SaveFormat& leaveOut() {
    enter({.type = &Entities::Pool<Component>::tag});
    return *this;
  }

  // Passes over a component that older saves hold and the game no longer has.
  SaveFormat& retire(std::string name);

  // `note` is the game's own, such as a line for a list of saves. It fails for a component with no name.
  [[nodiscard]] Result<std::string> write(const Simulation& simulation, std::string_view note = {}) const;
  // A save that is damaged, or newer than the game, is refused. `file` is only for the error.
  [[nodiscard]] Result<Simulation> read(std::string_view bytes, const std::filesystem::path& file = {}) const;
  [[nodiscard]] static Result<std::string> noteOf(std::string_view bytes,
                                                  const std::filesystem::path& file = {});

 private:
  using Write = void (*)(const Entities&, SaveWriter&);
  using Read = std::function<void(Entities&, SaveReader&)>;

  struct Kind {
    std::string name;
    std::uint32_t version = 0;
    const void* type = nullptr;
    Write write = nullptr;
    Read read;
    std::vector<std::pair<std::uint32_t, Read>> upgrades;
  };

  template <class Component>
  static Write writerOf() {
    return [](const Entities& entities, SaveWriter& out) {
      entities.each<Component>([&](EntityId entity, const Component& value) { out.put(entity).put(value); });
    };
  }

  template <class Stored, class Component, class Convert>
  static Read readerOf(Convert convert) {
    return [convert = std::move(convert)](Entities& entities, SaveReader& in) {
      entities.needPool<Component>();
      for (std::size_t left = in.takeCount() / 2; left > 0 && in.ok(); --left) {
        const auto entity = in.take<EntityId>();
        const auto value = in.take<Stored>();
        if (in.require(entities.contains(entity), "it belongs to no entity"))
          entities.set<Component>(entity, convert(value));
      }
    };
  }

  void enter(Kind kind);
  void enterUpgrade(const void* type, std::uint32_t version, Read reader);
  [[nodiscard]] Result<void> writeComponents(const Entities& entities, SaveWriter& out) const;
  [[nodiscard]] Result<void> readComponent(Entities& entities, SaveReader& in,
                                           const std::filesystem::path& file) const;

  std::vector<Kind> kinds_;
};

}  // namespace relief::sim
