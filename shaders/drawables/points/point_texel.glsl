// Finds the texel of a pixel of the merged list. A splat has a Gaussian in place of art.
#include "drawables/quads/quad_texel.glsl"
#include "generated/points.glsl"

bool isKind(uint kind) { return abs(vPoint.w - float(kind)) < 0.5; }
bool isPoint() { return isKind(kParticleKind) || isKind(kSplatKind); }

#ifdef SOFT_PARTICLES
// Returns the share of its alpha that a particle keeps so near to what is behind it.
float softShare() {
  vec2 ends = WITH_PERSPECTIVE ? 1.0 / frame.depths : frame.depths;
  // This counts slots from the far end of the particle's own. What lies past that is in a lower layer.
  float past = (texelFetch(sceneDepth, ivec3(gl_FragCoord.xy, 0), 0).r - 1.0) * frame.layerSlots + round(vPoint.x);
  float depth = ends.y + (ends.y - ends.x) * past;
  float gap = (WITH_PERSPECTIVE ? 1.0 / depth : depth) - vPoint.z;
  return past >= 0.0 || vPoint.y == 0.0 || !isKind(kParticleKind) ? 1.0 : clamp(gap * vPoint.y, 0.0, 1.0);
}
#endif

// Returns whether the pixel is drawn. A splat lowers `leastPicked`, because it is one faint layer among many.
bool findPointTexel(out Texel texel, inout float leastPicked) {
  bool hasArt = WITH_ART || WITH_PARTICLES;
  bool drawn = false;
  if (hasArt) drawn = findTexel(texel);
  if (WITH_SPLATS && (!hasArt || isKind(kSplatKind))) {
    float squared = dot(vPoint.xy, vPoint.xy);
    texel = Texel(vec4(1.0, 1.0, 1.0, exp(-0.5 * squared)), vec3(0.0), vec3(0.0), vec3(0.0));
    drawn = squared < vPoint.z;
    leastPicked = 0.25;
    coverAllSamples();
  }
#ifdef SOFT_PARTICLES
  if (WITH_SOFT_PARTICLES && !WITH_PICK) texel.color.a *= softShare();
#endif
  return drawn;
}
