// Gives a caster's pixel its depth, on a driver that cannot clamp it. See lighting/caster_placing.glsl.
#ifdef NO_DEPTH_CLAMP
in vec2 vCasterDepth;

void writeCasterDepth() { gl_FragDepth = clamp(0.5 * vCasterDepth.x / vCasterDepth.y + 0.5, 0.0, 1.0); }
#else
void writeCasterDepth() {}
#endif
