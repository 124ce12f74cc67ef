// Colours a pixel of water from what lies behind it and from its mirror. See WaterRecord in
// drawables/water/water_drawable.cpp. arguments.y is the row of its record.
#include "generated/water.glsl"
#include "lighting/lighting_flags.glsl"
#include "lighting/shade.glsl"
#include "drawables/water/immersed.glsl"

#define VARYING in
#include "drawables/meshes/mesh_varyings.glsl"
#include "drawables/water/waves.glsl"
#include "order/clip_planes.glsl"

SHARED_TABLE(table8, uvec4, waterRows)
SHARED_TABLE(table9, uint, outlineWord)
READ_WaterRecord(loadWater, waterRows)

layout(location = 0) out vec4 color;

const float kNoBed = 1e6;

float outlineByte(WaterRecord water, vec2 texel) {
  ivec2 place = ivec2(clamp(texel, vec2(0.0), water.outlineSize - 1.0));
  int at = int(water.outlineAt) + place.y * int(water.outlineSize.x) + place.x;
  return float(int((outlineWord(at >> 2) >> (8 * (at & 3))) & 255u));
}

// Returns how far inside its outline the point lies.
float shoreDistance(WaterRecord water, vec3 point) {
  if (water.outlineSize.x == 0.0) return kNoBed;
  vec2 texel = vec2(dot(water.outlineX, vec4(point, 1.0)), dot(water.outlineY, vec4(point, 1.0))) - 0.5;
  vec2 first = floor(texel);
  vec2 share = texel - first;
  float stored = mix(mix(outlineByte(water, first), outlineByte(water, first + vec2(1.0, 0.0)), share.x),
                     mix(outlineByte(water, first + vec2(0.0, 1.0)), outlineByte(water, first + 1.0), share.x), share.y);
  return (stored - kShoreByte) / kShoreStepsPerUnit;
}

// Returns the opaque thing that a pixel shows. w is 0 if there is none in the water's layer.
vec4 bedAt(vec2 pixel) {
  pixel = floor(clamp(pixel, vec2(0.5), frame.size - 0.5)) + 0.5;
  float stored = texelFetch(sceneDepth, ivec3(pixel, 0), 0).r;
  return vec4(pointAtDepth(pixel, stored), stored < 1.0 && slotsOver(stored) <= slotsOver(gl_FragCoord.z));
}

vec2 pixelOfPoint(vec3 point) {
  vec3 pixel = toPixels(vec4(point, 1.0));
  return pixel.xy / pixel.z;
}

// The tiles that give water its outline lie at its own height, and stand for a bed that falls away from the shore.
bool isOwnArt(WaterRecord water, vec3 bed) { return water.outlineSize.x > 0.0 && abs(bed.z - water.outlineHeight) < 0.04; }

// What stands out of the water meets it straight below, and a bed meets it only where it is shallow.
float gapAcross(vec3 offset, vec3 ofStanding) { return length(offset * (offset.z > 0.0 ? ofStanding : vec3(1.0, 1.0, 1.5))); }

float foamAt(WaterRecord water, float gap, float lace) { return 1.0 - smoothstep(0.25, 0.55, gap / water.foam - 0.6 * lace); }

// Returns the foam from the things that break the surface near the point. That of a translucent one is as faint as it.
float foamFromThings(WaterRecord water, vec3 point, float lace) {
  float gap = kNoBed;
  float faint = 0.0;
  vec2 way = vec2(water.foam, 0.0);
  // From straight above only a thing's top is seen, and all that is known of its side is that it lies nearer.
  float slant = min(2.0 * length(toViewerFrom(point).xy), 1.0);
  vec3 ofStanding = vec3(vec2(mix(0.5, 1.0, slant)), 0.25 * slant);
  for (int i = 0; i < 7; ++i, way = mat2(0.5, 0.866, -0.866, 0.5) * way) {
    vec2 pixel = i == 6 ? gl_FragCoord.xy : pixelOfPoint(point + vec3(way, 0.0));
    vec4 bed = bedAt(pixel);
    if (bed.w > 0.0 && !isOwnArt(water, bed.xyz)) gap = min(gap, gapAcross(bed.xyz - point, ofStanding));
    if (WITH_IMMERSION) {
      Immersed thing = immersedAt(pixel, kWaterlineLayer, water.height);
      faint = max(faint, thing.weight * foamAt(water, gapAcross(thing.position - point, ofStanding), lace));
    }
  }
  return max(foamAt(water, gap, lace), faint);
}

vec2 rippleSlope(WaterRecord water, vec3 point) {
  vec2 slope = vec2(0.0);
  for (int i = 0; i < int(water.ripples); ++i) {
    vec4 ripple = uintBitsToFloat(waterRows(int(arguments.y) + kWaterRecordRows + i));
    slope += ripple.w * ringSlope(point.xy - ripple.xy, ripple.z, kRippleRadius, 0.4);
  }
  return slope;
}

vec3 linearAt(vec4 drawn) { return WITH_GAMMA ? linearFromSrgb(drawn.rgb) : drawn.rgb; }

// Returns the light from below that gets through, and in w its share. `clear` is the bed's share. A translucent thing
// has been blended with the bed already, so the bed's own colour makes up the difference between their shares.
vec4 lightFromBelow(WaterRecord water, vec2 pixel, float clear, bool isSide) {
  vec4 behind = sceneColorAt(pixel, kBehindLayer);
  if (!WITH_IMMERSION || isSide) return vec4(linearAt(behind), 1.0) * clear;
  Immersed sunk = immersedAt(pixel, kSunkLayer, water.height);
  float own = sunk.weight > 0.0 ? exp(min(sunk.position.z - water.height, 0.0) / water.clarity) : clear;
  vec4 sum = max(behind * own + sceneColorAt(pixel, kOpaqueLayer) * ((1.0 - sunk.hides) * (clear - own)), 0.0);
  clear = mix(clear, own, sunk.hides);
  float scale = max(max(clear, own * sunk.weight), 1e-6);
  return vec4(linearAt(sum / scale) * scale, clear);
}

vec3 mirroredAt(WaterRecord water, vec2 pixel, vec3 way) {
  vec3 backdrop = WITH_SKY ? skyToward(way) : light.background.rgb;
  if (water.mirrorLayer < 0.0) return backdrop;
  vec4 drawn = sceneColorAt(clamp(pixel, water.mirrorRect.xy + 0.5, water.mirrorRect.zw - 0.5), int(water.mirrorLayer));
  return linearAt(drawn) + (WITH_SKY ? backdrop * (1.0 - drawn.a) : vec3(0.0));
}

void main() {
  measureDepth(gl_FragCoord.z);
  WaterRecord water = loadWater(int(arguments.y));
  vec3 point = vPosition;
  float shore = shoreDistance(water, point);
  if (isClipped() || isPeeledAway() || outputsIds() || shore < 0.0) discard;
  Receiver receiver = plainReceiver(point, vNormal);
#if defined(SHOW_OVERDRAW)
  color = kOverdrawStep;
#elif !defined(SHOW_PICTURE)
  color = vec4(shade(water.color, vec3(0.0), receiver, 1.0), 1.0);
#else
  // A side is seen as a painter shows it: the waves run in rows, and what stands above is mirrored in it.
  bool isSide = abs(vNormal.z) < 0.5;
  float sunk = max(water.height - point.z, 0.0);
  vec2 place = point.xy + water.patternShift;
  if (isSide) place = vec2(0.5 * (place.x + place.y), 12.0 * sqrt(sunk));
  float puddle = 1.0;
  if (water.wet > 0.0) {
    float noise = 0.7 * valueNoise(0.5 * place) + 0.3 * valueNoise(2.0 * place);
    puddle = water.wet >= 1.0 ? 1.0 : 1.0 - smoothstep(-0.04, 0.04, noise - mix(0.15, 0.85, water.wet));
  }
  vec2 rings = rippleSlope(water, point);
  if (water.rain > 0.0 && !isSide) rings += 0.7 * puddle * rainSlope(place, water.rain);
  vec2 slope = swellAt(place) * water.waves + 0.1 * rings;
  vec3 normal = normalize(vec3(-2.5 * slope, 1.0));
  vec2 shift = pixelOfPoint(point + (isSide ? vec3(slope.xx, 0.3 * slope.y) : vec3(slope, 0.0))) - pixelOfPoint(point);

  vec4 bed = bedAt(gl_FragCoord.xy);
  float depth = isSide ? sunk : bed.w == 0.0 ? kNoBed : isOwnArt(water, bed.xyz) ? shore : max(point.z - bed.z, 0.0);
  if (water.wet > 0.0) depth = 0.0;
  vec2 refracted = gl_FragCoord.xy + shift * min(3.0 * depth, 1.0);
  vec4 refractedBed = bedAt(refracted);
  // A wave shows neither what stands before the water, nor the background past the bed's edge.
  bool isBefore = dot(refractedBed.xyz - point, frame.axis) < -0.05 && refractedBed.z > water.height + 0.02;
  if (refractedBed.w > 0.0 ? isBefore : bed.w > 0.0 && !isSide) refracted = gl_FragCoord.xy;
  vec4 below = lightFromBelow(water, min(refracted, frame.size - 0.5), exp(-depth / water.clarity), isSide);

  // Only moving water glints, since a flat mirror would flash all over at once under an orthographic view.
  float motion = min(50.0 * water.waves + 4.0 * length(rings), 1.0) * float(!isSide);
  receiver.normal = normal;
  receiver.outwards = vec3(0.0, 0.0, 1.0);
  receiver.pbr = vec3(mix(0.45, 0.2, puddle), 0.0, 1.0);
  vec3 diffuse = WITH_LIT ? indirectLight(plainReceiver(point, receiver.outwards)) + directLight(receiver) : vec3(1.0);
  vec3 glints = min(0.04 * tintedSheen + whiteSheen, 8.0) * motion;

  vec3 toViewer = toViewerFrom(point);
  float reflected = water.reflect;
  if (reflected < 0.0) reflected = isSide ? 0.45 * exp(-0.25 * sunk) : 0.02 + 0.98 * pow(clamp(1.0 - dot(normal, toViewer), 1e-6, 1.0), 5.0);
  // Between its puddles, wet ground is darker, and its grain breaks the mirror up.
  if (water.wet > 0.0) {
    vec2 grain = randomPairOf(floor(place * 16.0)) - 0.5;
    shift += (1.0 - puddle) * grain * vec2(0.1, 0.5) * frame.pixelsPerUnit / (WITH_PERSPECTIVE ? length(point) : 1.0);
    reflected *= mix(0.3, 1.0, puddle);
    below.rgb *= mix(0.8, 0.65, puddle);
  }
  vec3 mirrored = mirroredAt(water, gl_FragCoord.xy + 2.0 * shift, reflect(-toViewer, normal) + vec3(0.0, 0.0, isSide ? 0.1 : 0.0));

  float foam = 0.0;
  if (water.foam > 0.0 && water.wet == 0.0 && water.waves > 0.0) {
    float lace = valueNoise(8.0 * place + 2.0 * swellAt(place));
    foam = isSide ? foamAt(water, 2.5 * sunk, lace) : max(foamAt(water, shore, lace), foamFromThings(water, point, lace));
    foam *= 0.7 * min(50.0 * water.waves, 1.0);
  }

  // What is behind has been fogged already, so only what the water adds is fogged here.
  float passed = (1.0 - reflected) * (1.0 - foam);
  vec3 own = mix(mix(water.color * diffuse * (1.0 - below.w), mirrored, reflected) + glints, diffuse, foam);
  color = vec4(finished(below.rgb * passed + inFog(own, point, point, 1.0 - below.w * passed)), 1.0);
#endif
}
