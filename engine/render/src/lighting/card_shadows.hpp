// A card has no thickness, so as the light goes round to its side a second copy grows across it and takes its
// place, and as the light nears the zenith so does a disc. Casters and receivers must agree on when.
#pragma once

namespace relief::render {

// These are sines of the light's angle round from the card's normal, and of its angle above the ground.
inline constexpr float kCrossStart = 0.55f, kCrossWhole = 0.8f, kCrossAlone = 0.97f;
inline constexpr float kDiscStart = 0.82f, kDiscWhole = 0.96f;
// The disc is a quarter of the way up, and no higher than this.
inline constexpr float kDiscHeight = 0.3f;

}  // namespace relief::render
