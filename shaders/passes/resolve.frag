// Averages the MSAA samples of an sRGB target in linear light, which a blit need not do before OpenGL 4.4.
uniform vec4 values[1];  // This has the number of samples.
uniform sampler2DMS source;
layout(location = 0) out vec4 color;

void main() {
  vec4 sum = vec4(0.0);
  for (int i = 0; i < int(values[0].x); ++i) sum += texelFetch(source, ivec2(gl_FragCoord.xy), i);
  color = sum / values[0].x;
}
