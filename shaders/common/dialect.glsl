// Every shader starts with this. It gives GLSL ES 3.00 what the engine uses of GLSL 4.10.
#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DArray;
precision highp usampler2D;

#define precise
#define unpackUnorm4x8 reliefUnpackUnorm4x8
vec4 reliefUnpackUnorm4x8(uint bits) { return vec4((uvec4(bits) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0; }

// The lowest bit alone is a power of two, so it can be read from a float's exponent.
#define findLSB reliefFindLsb
int reliefFindLsb(uint bits) { return (floatBitsToInt(float(bits & (~bits + 1u))) >> 23) - 127; }
#endif
