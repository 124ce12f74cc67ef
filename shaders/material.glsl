// The numbers of a Material. Its twin is rowsOf in passes/painter.cpp.
uniform vec4 material[7];

const int kColorMapping = 0;
const int kNormalMapping = 2;
const int kEmissiveMapping = 4;

vec2 mappedUv(vec2 uv, int mapping) {
#ifdef BRUSH
  return uv;
#else
  return vec2(dot(material[mapping].xyz, vec3(uv, 1.0)), dot(material[mapping + 1].xyz, vec3(uv, 1.0)));
#endif
}

float alphaCutoff() { return material[0].w; }
float normalStrength() { return material[2].w; }
vec3 emissionFactor() { return material[6].rgb; }
