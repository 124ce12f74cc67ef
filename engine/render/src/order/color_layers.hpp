// The layers of the pictures that a frame makes on its way, for its surfaces to read.
#pragma once

namespace relief::render {

inline constexpr int kBehindLayer = 0;  // This is what was drawn before the batch in hand.
inline constexpr int kOcclusionLayer = 1;
// These three are for plan/immersion.hpp. The first has the opaque pass's colours, once it is done with its
// occlusion.
inline constexpr int kOpaqueLayer = kOcclusionLayer, kSunkLayer = 2, kWaterlineLayer = 3;
inline constexpr int kFirstMirrorLayer = 4;

}  // namespace relief::render
