// Entities are handles. What they have is plain structs that the game defines. A copy is a copy of all of it.
#pragma once

#include <memory>
#include <relief/core/assert.hpp>
#include <relief/core/handle.hpp>
#include <relief/sim/state_hash.hpp>
#include <utility>

namespace relief::sim {

using EntityId = Handle<struct EntityTag>;

class Entities {
 public:
  Entities() = default;
  Entities(const Entities& other) { *this = other; }
  // It allocates nothing once it has held as much.
  Entities& operator=(const Entities& other);
  Entities(Entities&&) noexcept = default;
  // Both assignments throw Misuse during a visit of each().
  Entities& operator=(Entities&& other) noexcept(false);
  ~Entities() = default;

  EntityId create() { return ids_.make(); }
  void destroy(EntityId entity);
  [[nodiscard]] bool contains(EntityId entity) const { return ids_.contains(entity); }
  [[nodiscard]] std::size_t size() const { return ids_.size(); }

  // Adds or replaces it. A reference to a component lasts until the next set() or each() of its type.
  template <class Component>
  Component& set(EntityId entity, Component component = {}) {
    if constexpr (!std::is_trivially_copyable_v<Component>)
      static_cast<void>(detail::NotPlainData<Component>{});
    expectLive(entity);
    if (auto* known = find<Component>(entity)) return *known = component;
    Pool<Component>& pool = needPool<Component>();
    enter(pool, entity);
    return pool.values.emplace_back(component);
  }

  // Null if the entity has none, or is gone.
  template <class Component>
  [[nodiscard]] const Component* find(EntityId entity) const {
    const Pool<Component>* pool = poolOf<Component>();
    return pool != nullptr && pool->has(entity) ? &pool->values[pool->rows[entity.index]] : nullptr;
  }
  template <class Component>
  [[nodiscard]] Component* find(EntityId entity) {
    return const_cast<Component*>(std::as_const(*this).find<Component>(entity));
  }

  // Throws Misuse if it has none.
  template <class Component>
  [[nodiscard]] const Component& get(EntityId entity) const {
    expectLive(entity);
    const auto* component = find<Component>(entity);
    expect(component != nullptr, "MissingComponent", "the entity has no component of that type");
    return *component;
  }
  template <class Component>
  [[nodiscard]] Component& get(EntityId entity) {
    return const_cast<Component&>(std::as_const(*this).get<Component>(entity));
  }

  template <class Component>
  void remove(EntityId entity) {
    expectLive(entity);
    if (Pool<Component>* pool = poolOf<Component>()) pool->erase(entity);
  }

  // Calls visit(entity, first, others...) for each that has them all, in the same order on every run. It may
  // create and destroy any: one that is new is not visited, nor is one that is gone.
  template <class First, class... Others, class Visit>
  void each(Visit visit) {
    visitAll<First, Others...>(*this, visit);
  }
  template <class First, class... Others, class Visit>
  void each(Visit visit) const {
    visitAll<First, Others...>(*this, visit);
  }

  // Calls visit(entity) for all, in ascending order of id.
  template <class Visit>
  void forEachId(Visit visit) const {
    for (std::uint32_t index = 1; index < ids_.end(); ++index) {
      if (ids_.isLive(index)) visit(ids_.at(index));
    }
  }

  void addTo(StateHash& hash) const;

 private:
  friend class SaveFormat;

  // The components of one type, side by side. Removing one leaves a gap, so that rows hold during a visit.
  struct AnyPool {
    explicit AnyPool(const void* tag) : type(tag) {}
    AnyPool(const AnyPool&) = default;
    AnyPool& operator=(const AnyPool&) = default;
    virtual ~AnyPool() = default;
    virtual void copyTo(std::unique_ptr<AnyPool>& other) const = 0;
    virtual void addTo(StateHash& hash) const = 0;
    virtual void closeGaps() = 0;

    [[nodiscard]] bool has(EntityId entity) const {
      return entity && entity.index < rows.size() && rows[entity.index] < owners.size() &&
             owners[rows[entity.index]] == entity;
    }
    void erase(EntityId entity);

    const void* type;
    std::vector<std::uint32_t> rows;  // by an entity's index
    std::vector<EntityId> owners;     // by row; none in a gap
    std::size_t gaps = 0;
  };

  template <class Component>
  struct Pool final : AnyPool {
    static inline char tag = 0;  // only its address counts
    Pool() : AnyPool(&tag) {}

    void copyTo(std::unique_ptr<AnyPool>& other) const override {
      if (!other || other->type != type) other = std::make_unique<Pool>();
      static_cast<Pool&>(*other) = *this;
    }
    void addTo(StateHash& hash) const override {
      for (std::size_t row = 0; row < owners.size(); ++row) {
        if constexpr (std::is_trivially_copyable_v<Component>) {  // Otherwise set() has given the one error.
          if (owners[row]) hash.add(owners[row]).add(values[row]);
        }
      }
    }
    void closeGaps() override {
      std::uint32_t kept = 0;
      for (std::size_t row = 0; row < owners.size(); ++row) {
        if (!owners[row]) continue;
        values[kept] = values[row];
        owners[kept] = owners[row];
        rows[owners[row].index] = kept++;
      }
      values.erase(values.begin() + kept, values.end());
      owners.resize(kept);
      gaps = 0;
    }

    std::vector<Component> values;
  };

  // While one lives, no row moves.
  struct Visiting {
    explicit Visiting(int& count) : visits(++count) {}
    Visiting(const Visiting&) = delete;
    Visiting& operator=(const Visiting&) = delete;
    ~Visiting() { --visits; }
    int& visits;
  };

  template <class Component>
  [[nodiscard]] Pool<Component>* poolOf() const {
    for (const std::unique_ptr<AnyPool>& pool : pools_) {
      if (pool->type == &Pool<Component>::tag) return static_cast<Pool<Component>*>(pool.get());
    }
    return nullptr;
  }

  template <class Component>
  Pool<Component>& needPool() {
    if (poolOf<Component>() == nullptr) pools_.push_back(std::make_unique<Pool<Component>>());
    return *poolOf<Component>();
  }

  template <class First, class... Others, class Self, class Visit>
  static void visitAll(Self& self, Visit& visit) {
    Pool<First>* pool = self.template poolOf<First>();
    if (pool == nullptr) return;
    if (!std::is_const_v<Self> && self.visits_ == 0 && 2 * pool->gaps > pool->owners.size())
      pool->closeGaps();
    const Visiting visiting(self.visits_);
    for (std::size_t row = 0, end = pool->owners.size(); row < end; ++row) {
      const EntityId entity = pool->owners[row];
      if (entity && (... && (self.template find<Others>(entity) != nullptr)))
        visit(entity, *self.template find<First>(entity), *self.template find<Others>(entity)...);
    }
  }

  void expectLive(EntityId entity) const;
  void enter(AnyPool& pool, EntityId entity) const;

  HandlePool<EntityTag> ids_;
  std::vector<std::unique_ptr<AnyPool>> pools_;  // in the order of first use
  mutable int visits_ = 0;
};

}  // namespace relief::sim
