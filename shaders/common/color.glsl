// The sRGB transfer function and its inverse. A NaN on the side that `mix` does not choose shows on some drivers.
vec3 linearFromSrgb(vec3 encoded) {
  return mix(pow(abs(encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92, lessThanEqual(encoded, vec3(0.04045)));
}

vec3 srgbFromLinear(vec3 linear) {
  return mix(1.055 * pow(abs(linear), vec3(1.0 / 2.4)) - 0.055, linear * 12.92, lessThanEqual(linear, vec3(0.0031308)));
}
