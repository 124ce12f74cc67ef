// Paints one highlight, from the picture that lighting/id_output.glsl draws. The values are its outline's colour, its
// silhouette's, and its number and width.
#include "passes/screen.glsl"

// Returns 0 outside the thing, 1 where it is hidden, and 2 where it is seen.
int markAt(ivec2 pixel) {
  vec3 mark = pixelOf(source, pixel).rgb;
  return dot(round(mark.rg * 255.0), vec2(1.0, 256.0)) == values[2].x ? 1 + int(mark.b) : 0;
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  int own = markAt(pixel);
  int nearby = 0;
  float width = values[2].y;
  int reach = own == 0 ? int(width) : -1;
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      if (float(x * x + y * y) <= width * width + 0.5 * width) nearby = max(nearby, markAt(pixel + ivec2(x, y)));
    }
  }
  vec4 paint = own == 1 ? values[1] : nearby >= (values[1].a > 0.0 ? 1 : 2) ? values[0] : vec4(0.0);
  if (!WITH_GAMMA) paint.rgb = linearFromSrgb(paint.rgb);
  color = vec4(paint.rgb, 1.0) * paint.a;
}
