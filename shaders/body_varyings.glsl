// What a brush or mesh hands its pixels.
#ifdef BRUSH
#define PER_FACE flat VARYING
#else
#define PER_FACE VARYING
#endif
VARYING vec3 vPosition;
VARYING vec2 vUv;
PER_FACE vec3 vNormal;
PER_FACE vec4 vColor;      // straight; its alpha is the vertex's alone
flat VARYING vec4 vTakes;  // see takesOf; w: the alpha of the body's colour, negative if it is additive
