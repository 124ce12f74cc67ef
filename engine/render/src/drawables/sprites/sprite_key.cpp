#include <relief/render/detail/sprite_key.hpp>

namespace relief::detail {

render::Sprite spriteOf(const SpriteKey& key, glm::vec3 position, glm::vec3 box) {
  const auto pairOf = [](std::uint64_t bits) {
    return glm::vec2(std::bit_cast<float>(static_cast<std::uint32_t>(bits)),
                     std::bit_cast<float>(static_cast<std::uint32_t>(bits >> 32U)));
  };
  const auto field = [&](unsigned shift, unsigned bits) { return (key.flags >> shift) & ((1U << bits) - 1); };
  const auto isSet = [&](unsigned shift) { return field(shift, 1) != 0; };
  return {.image = static_cast<render::ImageId>(static_cast<std::uint32_t>(key.imageAndColor)),
          .position = position,
          .size = isSet(3) ? std::optional(pairOf(key.size)) : std::nullopt,
          .pivot = pairOf(key.pivot),
          .scale = pairOf(key.scale),
          .rotation = pairOf(key.rotationAndForward).x,
          .flips = {isSet(0), isSet(1), isSet(2)},
          .shape = static_cast<render::Shape>(field(8, 3)),
          .effect = static_cast<render::EffectId>(field(48, 16)),
          .box = box,
          .artView = static_cast<render::ArtViewId>(field(16, 8)),
          .color = std::bit_cast<Color>(static_cast<std::uint32_t>(key.imageAndColor >> 32U)),
          .blend = static_cast<render::Blend>(field(12, 1)),
          .sampling = static_cast<render::Sampling>(field(13, 1)),
          .lighting = static_cast<render::Lighting>(field(14, 2)),
          .layer = static_cast<std::int16_t>(field(32, 16)),
          .drawOrder = static_cast<std::int8_t>(field(24, 8)),
          .castsShadows = isSet(4),
          .receivesShadows = isSet(5),
          .cutsAway = isSet(6),
          .forward = pairOf(key.rotationAndForward).y};
}

}  // namespace relief::detail
