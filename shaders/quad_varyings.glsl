// What a quad hands its pixels. Nothing is interpolated: a pixel works out its texel from its own position.
VARYING vec4 vLattice;  // lattice steps for a pixel along x, then along y
VARYING vec4 vOrigin;   // the lattice at pixel (0, 0); zw: atlas texels to a lattice step, 1 or -1
VARYING vec4 vAtlas;    // the atlas texel of lattice cell (0, 0); z: page; w: the least alpha that is solid
VARYING vec4 vClamp;    // the first and last atlas texel that may be read
VARYING vec4 vTint;     // w is 0 for additive art; rgb is premultiplied
#ifdef FULL
VARYING vec4 vDivisor;  // of the lattice, from (x, y, 1); w: 0 nearest, 1 filtered, 2 filtered with crisp edges
#endif
