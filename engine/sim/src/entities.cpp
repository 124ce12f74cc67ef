#include <relief/sim/entities.hpp>

namespace relief::sim {

Entities& Entities::operator=(const Entities& other) {
  if (this == &other) return *this;
  expect(visits_ == 0, "ReplacedInVisit", "entities cannot be replaced while each() visits them");
  ids_ = other.ids_;
  pools_.resize(other.pools_.size());
  for (std::size_t i = 0; i < pools_.size(); ++i) other.pools_[i]->copyTo(pools_[i]);
  return *this;
}

Entities& Entities::operator=(Entities&& other) noexcept(false) {
  expect(visits_ == 0, "ReplacedInVisit", "entities cannot be replaced while each() visits them");
  ids_ = std::move(other.ids_);
  pools_ = std::move(other.pools_);
  return *this;
}

void Entities::expectLive(EntityId entity) const {
  expect(contains(entity), "StaleEntity", "the entity was destroyed, or is not one of these");
}

void Entities::destroy(EntityId entity) {
  expectLive(entity);
  for (const std::unique_ptr<AnyPool>& pool : pools_) pool->erase(entity);
  ids_.release(entity.index);
}

void Entities::enter(AnyPool& pool, EntityId entity) const {
  if (visits_ == 0 && 2 * pool.gaps > pool.owners.size()) pool.closeGaps();
  if (entity.index >= pool.rows.size()) pool.rows.resize(ids_.end());
  pool.rows[entity.index] = static_cast<std::uint32_t>(pool.owners.size());
  pool.owners.push_back(entity);
}

void Entities::AnyPool::erase(EntityId entity) {
  if (!has(entity)) return;
  owners[rows[entity.index]] = {};
  ++gaps;
}

void Entities::addTo(StateHash& hash) const {
  hash.addFree(ids_);
  forEachId([&](EntityId entity) { hash.add(entity); });
  for (const std::unique_ptr<AnyPool>& pool : pools_) pool->addTo(hash.add(pool->owners.size() - pool->gaps));
}

}  // namespace relief::sim
