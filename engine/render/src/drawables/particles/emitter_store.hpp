// A scene's emitters, and the clock that they share.
#pragma once

#include "drawables/particles/emitter_state.hpp"
#include "scene/slot_map.hpp"
#include "scene/store.hpp"

namespace relief::render {

class EmitterStore final : public Store {
 public:
  std::uint32_t add(const Emitter& emitter);
  void update(std::uint32_t index, const Emitter& emitter);
  void teleport(std::uint32_t index, glm::vec3 position) { emitters_[index].teleport(position); }
  void remove(std::uint32_t index);
  void burst(std::uint32_t index, std::uint32_t count) { emitters_[index].addBurst(count); }
  void advance(double seconds);

  [[nodiscard]] const SlotMap<EmitterState>& all() const { return emitters_; }
  // In the order of adding.
  [[nodiscard]] std::span<const std::uint32_t> order() const { return order_; }
  // The emitters have stepped this share of a step past the time that is to be drawn.
  [[nodiscard]] float lead() const { return static_cast<float>(lead_); }

  Emitter scratch;

 private:
  void start(std::uint32_t index, const Emitter& emitter);
  void step(EmitterState& emitter, std::uint64_t count);

  SlotMap<EmitterState> emitters_;
  std::vector<std::uint32_t> order_;
  std::uint64_t serial_ = 0;
  std::uint32_t logged_ = 0;  // This counts the particles of all emitters.
  double lead_ = 0;
  bool warned_ = false;
};

}  // namespace relief::render
