// Finds the art of a quad's pixel, and whether the current pass draws it.
#include "assets/atlas_page.glsl"
#include "assets/mipmaps.glsl"
#include "common/frame.glsl"
#include "lighting/light_block.glsl"

uniform sampler2DArray normalAtlas;
uniform sampler2DArray emissiveAtlas;
uniform sampler2DArray pbrAtlas;

struct Texel {
  vec4 color;
  vec3 normal, emission, pbr;  // These mean nothing where the art has no such map.
};

// With no sample masks, this share of the pixel is covered. Blending or alpha-to-coverage applies it.
float coverage;

void coverAllSamples() {
  coverage = 1.0;
#if SAMPLES > 0 && !defined(NO_SAMPLE_MASKS)
  gl_SampleMask[0] = -1;
#endif
}

// `place` is the middle of a texel.
Texel texelOnPage(vec2 place, vec4 limits, float page) {
  Texel texel = Texel(pageTexel(atlas, place, limits, page), vec3(0.0), vec3(0.0), vec3(0.0));
  if (WITH_PBR_MAPS) texel.pbr = pageTexel(pbrAtlas, place, limits, page).rgb;
  if (WITH_NORMAL_MAPS) texel.normal = pageTexel(normalAtlas, place, limits, page).rgb;
  if (WITH_EMISSIVE_MAPS) texel.emission = pageTexel(emissiveAtlas, place, limits, page).rgb;
  return texel;
}

Texel texelAt(vec2 place) { return texelOnPage(place, vClamp, vAtlas.z); }

#ifdef RELIEF_READS_BEHIND
bool isInPass(float alpha) { return WITH_TRANSLUCENT && alpha != 0.0; }
#else
bool isInPass(float alpha) { return WITH_TRANSLUCENT ? alpha != 0.0 && alpha < vAtlas.w : alpha >= vAtlas.w; }
#endif

// See ArtRecord::kHoldsEdges.
bool holdsEdges() {
#ifdef ART_MESH
  return fract(vAtlas.z) != 0.0;
#else
  return false;
#endif
}

// Returns the low and high corner of the art on its page.
vec4 texelsOfArt() {
  float inset = holdsEdges() ? -0.5 : 0.5;
#ifdef FULL
  if (vDivisor.w != 0.0) inset = -0.5;
#endif
  return vClamp + inset * vec4(1.0, 1.0, -1.0, -1.0);
}

// An effect decides for itself, anywhere in the art's rectangle.
bool isDrawn(float alpha, vec2 place) {
#ifdef EFFECT
  return holdsEdges() || place == clamp(place, texelsOfArt().xy, texelsOfArt().zw);
#else
  return isInPass(alpha);
#endif
}

vec2 latticeAt(vec2 pixel) {
  vec2 lattice = vLattice.xy * pixel.x + vLattice.zw * pixel.y + vOrigin.xy;
#ifdef FULL
  lattice /= dot(vDivisor.xyz, vec3(pixel, 1.0));
#endif
  return lattice;
}

vec2 latticeSign() {
#ifdef FULL
  return sign(vOrigin.zw);
#else
  return vOrigin.zw;
#endif
}

vec2 nearestTo(vec2 lattice) { return floor(lattice) * latticeSign() + vAtlas.xy; }

#ifndef FULL
bool findTexel(out Texel texel) {
#ifdef DOTS
  vec2 place = nearestTo(latticeAt(gl_FragCoord.xy));
#else
  vec2 place = nearestTo(latticeAt(floor(vPixel) + 0.5));
#endif
  texel = texelAt(place);
  return isDrawn(texel.color.a, place);
}
#else
// Texels count by their alpha, so the colour that an image hides under its transparent ones never shows as a fringe.
void accumulate(inout Texel sum, Texel texel, float weight) {
  weight *= texel.color.a;
  sum = Texel(sum.color + vec4(texel.color.rgb, 1.0) * weight, sum.normal + texel.normal * weight,
              sum.emission + texel.emission * weight, sum.pbr + texel.pbr * weight);
}

Texel meanOf(Texel sum, float weights) {
  float scale = 1.0 / max(sum.color.a, 1e-9);
  return Texel(vec4(sum.color.rgb * scale, sum.color.a / max(weights, 1e-9)), sum.normal * scale, sum.emission * scale,
               sum.pbr * scale);
}

const Texel kNoTexel = Texel(vec4(0.0), vec3(0.0), vec3(0.0), vec3(0.0));

// A tent filter as wide as a pixel reads the mipmap in which that takes at most 4 by 4 texels. `perPixel` is the
// lattice's step for a pixel each way.
Texel filteredAt(vec2 lattice, mat2 perPixel) {
  vec2 place = nearestTo(lattice) + (fract(lattice) - 0.5 - perPixel * kSampleNudge) * latticeSign();
  vec2 radius = sqrt(perPixel[0] * perPixel[0] + perPixel[1] * perPixel[1]);
  vec4 limits = vClamp;
  float page = vAtlas.z;
  ivec2 size = ivec2(vClamp.zw - vClamp.xy + 1.5);
  int level = abs(vDivisor.w) > 1.5 ? mipLevelFor(size, max(radius.x, radius.y)) : 0;
  if (level > 0) {
    float scale = 1.0 / float(1 << level);
    vec2 corner = abs(vOrigin.zw) - 1.0 + vec2(mipLevelCorner(size, level));
    place = corner + (place - vClamp.xy + 0.5) * scale;
    radius *= scale;
    limits = vec4(corner + 0.5, corner + vec2(mipLevelSize(size, level)) - 0.5);
    page = abs(vDivisor.w) - 2.0;
  }
  radius = clamp(radius, 1.0, 2.0);
  vec2 first = floor(place - radius + 0.5) + 0.5;
  ivec2 counts = ivec2(clamp(ceil(place + radius - first), 1.0, 4.0));  // Far from the art, floats cannot count.
  Texel sum = kNoTexel;
  float total = 0.0;
  int y = 0;
  do {
    int x = 0;
    do {
      vec2 texel = first + vec2(x, y);
      vec2 weights = 1.0 - abs(texel - place) / radius;
      accumulate(sum, texelOnPage(texel, limits, page), weights.x * weights.y);
      total += weights.x * weights.y;
    } while (++x < counts.x);
  } while (++y < counts.y);
  return meanOf(sum, total);
}

// Returns what one sample sees. With filtered art, only the outline is the sample's own.
Texel sampleAt(vec2 lattice, Texel filtered) {
  vec2 nearest = nearestTo(lattice);
  Texel texel = texelAt(nearest);
  if (vDivisor.w == 0.0) return texel;
  if (vDivisor.w < 0.0) filtered.color.a = texel.color.a;
  if (nearest != clamp(nearest, vClamp.xy, vClamp.zw) && !holdsEdges()) filtered.color.a = 0.0;
  return filtered;
}

bool findTexel(out Texel texel) {
  vec2 lattice = latticeAt(gl_FragCoord.xy);
  mat2 perPixel = mat2(dFdx(lattice), dFdy(lattice));
  Texel filtered = kNoTexel;
  if (vDivisor.w != 0.0) filtered = filteredAt(lattice, perPixel);
  if (!WITH_MSAA) {
    texel = sampleAt(lattice, filtered);
    return isDrawn(texel.color.a, nearestTo(lattice));
  }
  // The art's alpha becomes coverage sample by sample. Tiles then share a pixel's samples with none left over, which
  // a mask chosen by the driver from one alpha would not do.
  Texel sum = kNoTexel;
  int mask = 0;
  vec2 counts = vec2(0.0);  // So many samples are drawn, and so many lie in the art's rectangle.
  for (int i = 0; i < SAMPLES; ++i) {
    vec2 own = latticeAt(gl_FragCoord.xy + light.samples[i].xy);
    Texel one = sampleAt(own, filtered);
    vec2 place = nearestTo(own);
    bool drawn = isDrawn(one.color.a, place);
    counts += vec2(drawn, place == clamp(place, texelsOfArt().xy, texelsOfArt().zw));
    accumulate(sum, one, float(drawn));
    mask |= int(drawn) << i;
  }
#ifdef NO_SAMPLE_MASKS
  // Two neighbours would be given the same samples by their alpha, and leave a seam. So where art may meet other art,
  // it has the pixel if it has its centre. A card may do so along an upright or level side of its rectangle.
  // A covered sample also keeps the coverage for its alpha, which only an opaque background mends.
  bool isSquare = abs(perPixel[0].y) + abs(perPixel[1].x) < 1e-3 * (abs(perPixel[0].x) + abs(perPixel[1].y));
  if (fract(vAtlas.z) != 0.0 || light.background.a < 1.0 || (isSquare && counts.y < float(SAMPLES))) {
    texel = sampleAt(lattice, filtered);
    bool drawn = isDrawn(texel.color.a, nearestTo(lattice));
    if (mask != 0) texel = meanOf(sum, counts.x);
    return drawn;
  }
  coverage = counts.x / float(max(SAMPLES, 1));
#elif SAMPLES > 0
  gl_SampleMask[0] = mask;
#endif
  texel = meanOf(sum, counts.x);
  return mask != 0;
}
#endif
