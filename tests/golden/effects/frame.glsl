// It turns the sides of the picture grey.
void effect(inout Pixel pixel) {
  if (abs(pixel.uv.x - 0.5) > 0.42) pixel.color.rgb = vec3(dot(pixel.color.rgb, vec3(0.2126, 0.7152, 0.0722)));
}
