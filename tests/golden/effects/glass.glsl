// It shows what lies behind it, through ribs.
void effect(inout Pixel pixel) {
  pixel.color = vec4(colorBehind(vec2(5.0 * sin(pixel.uv.x * 30.0), 0.0)).rgb * parameters.tint.rgb, 1.0);
}
