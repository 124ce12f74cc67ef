// Cuts away what is before the near plane or past the far one. Both stages include this, after they define VARYING.
// Where there are no clip distances, the fragment shader discards.
#if defined(FULL) && defined(NO_CLIP_DISTANCES)
// These are two floats, since those fit beside a vec3 and a vec2 would take one more of the 15 varyings.
VARYING float vPastNear;
VARYING float vBeforeFar;
#define PAST_NEAR vPastNear
#define BEFORE_FAR vBeforeFar
bool isClipped() { return min(vPastNear, vBeforeFar) < 0.0; }
#else
#define PAST_NEAR gl_ClipDistance[0]
#define BEFORE_FAR gl_ClipDistance[1]
bool isClipped() { return false; }
#endif
