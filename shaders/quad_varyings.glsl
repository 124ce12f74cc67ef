// What a quad hands its pixels. No place in the art is interpolated: a pixel finds its texel from its own position.
flat VARYING vec4 vLattice;  // lattice steps for a pixel along x, then along y
flat VARYING vec4 vOrigin;   // the lattice at pixel (0, 0); zw: atlas texels to a lattice step, 1 or -1
flat VARYING vec4 vAtlas;    // the atlas texel of lattice cell (0, 0); z: page; w: the least alpha that is solid
flat VARYING vec4 vClamp;    // the first and last atlas texel that may be read
flat VARYING vec4 vTint;     // straight; its alpha is negative for additive art
#ifdef FULL
flat VARYING vec4 vDivisor;  // of the lattice, from (x, y, 1); w: 0 nearest, 1 filtered, 2 filtered with crisp edges
#else
// It stands in for gl_FragCoord, which costs llvmpipe a read of a uniform for each pixel. `noperspective` would spare a
// division, but Mesa 22 clips such a value wrongly along an edge that is nearly upright.
VARYING vec2 vPixel;
#endif

#ifdef SHADES
VARYING vec4 vPosition;  // homogeneous
flat VARYING vec3 vNormal;
flat VARYING vec4 vTakes;  // see takesOf; w: is a card
// See Receiver.
VARYING vec3 vStanding;
// For a particle that is shaded as a ball, this is from its middle, in radii: OpenGL promises no room for another.
VARYING vec3 vToOwn;
flat VARYING vec4 vOwn;  // ownNormal; z: the height of the ground that a card's feet lie on; w: ownSpread
#endif
#if defined(NORMAL_MAPS) || defined(EMISSIVE_MAPS)
#define MAPS
flat VARYING vec4 vMapRight;  // where a normal map's red points; w: 1 if there is such a map
flat VARYING vec4 vMapUp;     // and its green; w: 1 if there is an emissive map
#endif

#ifdef MOTES
// w: its kind. For a particle, z: its depth. For a splat, xy: deviations from its centre; z: the square of the last.
VARYING vec4 vMote;
#endif
#ifdef SOFT
flat VARYING vec4 vSoft;
#endif
