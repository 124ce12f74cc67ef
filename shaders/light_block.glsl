// A frame's light and fog, relative to the lens and in linear light. Its twin is LightBlock in
// passes/light_buffers.hpp.
struct LightBlock {
  vec4 viewAxis;
  vec4 ambient;
  vec4 sunColor;
  vec4 sunX;         // the axes of the sun's maps
  vec4 sunY;
  vec4 sunZ;         // the way that its light travels
  vec4 sunDepth;     // a map's depth to a unit and at the lens; z: 1 / the texels along its side
  vec4 fogColor;     // w: the logarithm of the density at the lens's height
  vec4 fogShape;     // falloff, the depth where it starts, the longest march, and shade
  vec4 shaftColor;
  vec4 airLow;       // the box that rays are marched in
  vec4 airHigh;
  vec4 shaftGrid;    // a pixel's place in the shaft volume is pixel * xy + zw
  vec4 bins;         // 1 / the pixels along a light bin's side, and the bins in a row; z: a light's map's side
  vec4 seenDepths;
  vec4 windows[8];   // low and high corner of what each cascade holds, along sunX and sunY
  vec4 mappings[8];  // its texels to a unit, and its texel at the lens
  vec4 ends[8];      // the view depth at which it has faded out, 1 / the length of that fade, and its texel's size
  vec4 samples[16];  // from a pixel's centre
  vec4 cutaways[8];  // two rows each: feet and strength, then height and radius; or a box, whose last w is 1
};

#ifndef LIGHT_BLOCK_AS_TABLE
layout(std140) uniform Light { LightBlock light; };
#else
// llvmpipe reads a uniform once for each pixel and each number, but a table's row once for many pixels.
uniform usamplerBuffer lightBlock;

vec4 lightRow(int row) { return uintBitsToFloat(texelFetch(lightBlock, row)); }

#define EIGHT_ROWS(first) lightRow(first), lightRow(first + 1), lightRow(first + 2), lightRow(first + 3), \
                          lightRow(first + 4), lightRow(first + 5), lightRow(first + 6), lightRow(first + 7)

// Rows that a shader does not use are not read.
LightBlock light = LightBlock(
    EIGHT_ROWS(0), lightRow(8), lightRow(9), lightRow(10), lightRow(11), lightRow(12), lightRow(13), lightRow(14),
    vec4[](EIGHT_ROWS(15)), vec4[](EIGHT_ROWS(23)), vec4[](EIGHT_ROWS(31)), vec4[](EIGHT_ROWS(39), EIGHT_ROWS(47)),
    vec4[](EIGHT_ROWS(55)));
#endif
