// Finds the mipmaps of an atlas piece, as assets/mipmaps.hpp lays them out. `size` is that of level 0.

ivec2 mipLevelSize(ivec2 size, int level) { return ((size - 1) >> level) + 1; }

// Returns the level's first texel, from the corner of the chain.
ivec2 mipLevelCorner(ivec2 size, int level) {
  return level < 2 ? ivec2(0) : ivec2(mipLevelSize(size, 1).x, (size.y >> 1) - (size.y >> (level - 1)) + level - 2);
}

// Returns the first level in which a pixel that covers so many texels of level 0 covers at most two.
int mipLevelFor(ivec2 size, float texels) {
  float last = max(ceil(log2(float(max(size.x, size.y))) - 1e-4), 1.0);
  return int(clamp(ceil(log2(max(texels, 1.0)) - 1.01), 0.0, last));
}
