// The layers of the pictures that a frame makes on its way, for its surfaces to read.
#pragma once

namespace relief::render {

inline constexpr int kBehindLayer = 0;  // This is what was drawn before the batch in hand.
inline constexpr int kOcclusionLayer = 1;
inline constexpr int kFirstMirrorLayer = 2;

}  // namespace relief::render
