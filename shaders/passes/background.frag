// Gives the background the fog that lies before the far end of the scene.
#include "lighting/shade.glsl"
#include "order/scene_position.glsl"

layout(location = 0) out vec4 color;

void main() {
  float depth = light.seenDepths.z;
  vec3 point = pointOfPixel(gl_FragCoord.xy);
  point = WITH_PERSPECTIVE ? point * depth : point + frame.axis * depth;
  Ray ray = rayThrough(point, depth);
  float kept = transmittance(ray, depth);
  // No shadow falls on the fog past the end of the march.
  float end = WITH_PERSPECTIVE ? pow(marchedPart(ray).y, 2.0) : marchedPart(ray).y;
  float marched = WITH_SHAFTS ? (1.0 - transmittance(ray, min(end, depth))) / max(1.0 - kept, 1e-6) : 0.0;
  // A mirror leaves the sky to the water.
  vec4 background = WITH_MIRROR && WITH_SKY ? vec4(0.0) : light.background;
  vec3 sum = background.rgb * (background.a * kept) + fogGlow(shadedShare(ray, depth) * marched) * (1.0 - kept);
#ifdef SCATTER
  if (WITH_SCATTER) sum += scatteredLight(point);
#endif
  float alpha = max(1.0 - (1.0 - background.a) * kept, 1e-6);
  color = vec4(finished(sum / alpha), 1.0) * alpha;
}
