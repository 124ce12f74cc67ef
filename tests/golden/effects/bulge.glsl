// It swells the middle of a thing, and cuts stripes out of it.
void move(inout Vertex vertex) {
  float height = vertex.position.z - vertex.origin.z;
  vertex.position.xy += (vertex.position.xy - vertex.origin.xy) * parameters.swell * height;
}

void effect(inout Pixel pixel) {
  if (fract(pixel.position.z * 1.4 + 0.5) < 0.4) pixel.color.a = 0.0;
}
