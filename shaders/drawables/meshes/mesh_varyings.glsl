// What a brush or mesh hands its pixels.
#if defined(BRUSH) && !defined(GENERAL)
#define PER_FACE flat VARYING
#else
#define PER_FACE VARYING
#endif
VARYING vec3 vPosition;
VARYING vec2 vUv;
PER_FACE vec3 vNormal;
PER_FACE vec4 vColor;         // It is not premultiplied, and its alpha is the vertex's alone.
flat VARYING vec4 vLighting;  // See lightingOf(). w is the alpha of the object's colour, negative if it is additive.
