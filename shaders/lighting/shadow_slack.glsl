// A caster must be nearer than a surface by these too, since its corners snap to 1/256 of a texel and its depth rounds.
// The first is a share of the change in the surface's depth from one texel to the next.
const float kSnapSlack = 0.02, kDepthSlack = 5e-7;
