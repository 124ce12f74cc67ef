// What a quad hands its pixels. No place in the art is interpolated: a pixel finds its texel from its own position.
flat VARYING vec4 vLattice;  // lattice steps for a pixel along x, then along y
flat VARYING vec4 vOrigin;   // the lattice at pixel (0, 0); zw: atlas texels to a lattice step, 1 or -1
flat VARYING vec4 vAtlas;    // the atlas texel of lattice cell (0, 0); z: page; w: the least alpha that is solid
flat VARYING vec4 vClamp;    // the first and last atlas texel that may be read
flat VARYING vec4 vTint;     // w is 0 for additive art; rgb is premultiplied
#ifdef FULL
flat VARYING vec4 vDivisor;  // of the lattice, from (x, y, 1); w: 0 nearest, 1 filtered, 2 filtered with crisp edges
#else
VARYING vec2 vPixel;  // stands in for gl_FragCoord, which costs llvmpipe a read of a uniform for each pixel
#endif
