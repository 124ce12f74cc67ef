// A frame's light and fog, relative to the lens and in linear light. Its twin is LightBlock in
// passes/light_buffers.hpp.
layout(std140) uniform Light {
  vec4 ambient;
  vec4 sunColor;
  vec4 sunX;         // the axes of the sun's maps
  vec4 sunY;
  vec4 sunZ;         // the way that its light travels
  vec4 sunDepth;     // a map's depth to a unit and at the lens; z: 1 / the texels along its side
  vec4 windows[8];   // low and high corner of what each cascade holds, along sunX and sunY
  vec4 mappings[8];  // its texels to a unit, and its texel at the lens
  vec4 ends[8];      // the view depth at which it has faded out, 1 / the length of that fade, and its texel's size
  vec4 fogColor;     // w: the logarithm of the density at the lens's height
  vec4 fogShape;     // falloff, the depth where it starts, the longest march, and shade
  vec4 shaftColor;
  vec4 airLow;       // the box that rays are marched in; the two w: the shaft volume's share of a pixel
  vec4 airHigh;
  vec4 samples[16];  // from a pixel's centre
  vec2 seenDepths;
  float lightMapSide;
  int binShift;
  int binColumns;
} light;
