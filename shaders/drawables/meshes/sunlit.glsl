// Tells the pixels of a brush that no shadow of the sun reaches. See drawables/meshes/sunlit_faces.hpp. Both stages
// include this, after they define VARYING.
#include "common/arguments.glsl"
#include "common/table.glsl"

#ifdef MASKED
VARYING float vAboveShadows;
// x has the words in a row of the mask, or 0 if the face does not read it. y is the share of its texture in one line.
flat VARYING vec2 vMask;
uniform usampler2D table8;  // Only OpenGL ES has the mask, so its table is a 2D texture.

#ifdef PLACES_VERTICES
void passSunlit(MeshVertex vertex) {
  MeshRecord record = vertex.record;
  bool isWall = vertex.normal.z == 0.0;
  float shaded = mix(record.rows[0].z, record.rows[1].z, float(record.biases.w) / float(kWholeHeight));
  vAboveShadows = isWall ? vertex.position.z - shaded : 0.0;
  vMask = vec2(!isWall && (record.flags & kIsGround) != 0u ? arguments.y : 0u, 1.0 / float(textureSize(table8, 0).y));
}
#else
// It counts in floats, since SwiftShader shifts whole numbers one pixel at a time, and samples faster than it fetches.
bool isKnownSunlit() {
  vec2 bit = floor(0.5 * gl_FragCoord.xy);
  float column = floor(bit.x / float(kMaskBitsPerWord));
  float lines = (bit.y * vMask.x + column + 0.5) / float(1 << kTableTextureShift);
  vec2 place = vec2(fract(lines), (floor(lines) + 0.5) * vMask.y);
  float exponent = bit.x - float(kMaskBitsPerWord) * column;
  int power = int(intBitsToFloat(int((exponent + 127.0) * 8388608.0)));
  bool isSunlit = vAboveShadows > 0.0;
  if (vMask.x > 0.0) isSunlit = (int(textureLod(table8, place, 0.0).x) & power) == 0;
  return isSunlit;
}
#define KNOWN_SUNLIT isKnownSunlit()
#endif
#endif
