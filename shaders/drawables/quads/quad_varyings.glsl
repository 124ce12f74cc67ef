// What a quad hands its pixels. No place in the art is interpolated. A pixel finds its texel from its own position,
// on a lattice of texels that is laid over the picture.
//
// These leave no room for the 19 rows of lighting/sun_rows.glsl, so both stages include this first.
#undef SUN_ROWS_AS_VARYINGS

flat VARYING vec4 vLattice;  // These are the lattice's steps for a pixel along x, and then along y.
flat VARYING vec4 vOrigin;   // xy is the lattice at pixel (0, 0). zw is atlas texels to a lattice step, 1 or -1.
flat VARYING vec4 vAtlas;    // xy is the texel of lattice cell (0, 0), z the page, and w the least opaque alpha.
flat VARYING vec4 vClamp;    // These are the first and last atlas texel that may be read.
#ifdef ART_MESH
VARYING vec4 vTint;
#else
flat VARYING vec4 vTint;  // It is not premultiplied, and its alpha is negative for additive art.
#endif
#ifdef FULL
// xyz gives the lattice's divisor from (x, y, 1). w is 0 for nearest sampling. Filtered art has no varying to spare for
// its mipmaps, so there w is 2 more than their page, negated for crisp edges, and vOrigin.zw is scaled by 1 more than
// their corner.
flat VARYING vec4 vDivisor;
#else
// It stands in for gl_FragCoord, which costs llvmpipe a read of a uniform for each pixel. `noperspective` would spare a
// division, but Mesa 22 clips such a value wrongly along an edge that is nearly upright.
VARYING vec2 vPixel;
#endif

#ifdef SHADES
VARYING vec4 vPosition;  // It is homogeneous.
flat VARYING vec3 vNormal;
flat VARYING vec4 vLighting;  // See lightingOf(). w is 1 for a card.
// See Receiver for these three. A particle that is shaded as a ball has its offset from its middle in vToOwn, in
// radii, because OpenGL promises no room for another varying.
VARYING vec3 vStanding;
VARYING vec3 vToOwn;
flat VARYING vec4 vOwn;  // xy is ownNormal, z the height of the ground under a card's feet, and w ownSpread.
#if defined(NORMAL_MAPS) || defined(EMISSIVE_MAPS) || defined(DEPTH_ART)
#define MAPS
flat VARYING vec4 vMapRight;  // A normal map's red points this way. w is 1 if there is such a map.
flat VARYING vec4 vMapUp;     // Its green points this way. w is 1 if there is an emissive map.
#endif
#endif

#ifdef DEPTH_ART
// x is the units from the value 0 to the value 1, towards the art's viewer. The rest is ArtRecord::numbers. vPosition
// lies at the value 0, and the two axes of the maps are a texel long.
flat VARYING vec4 vRelief;
#endif

#ifdef POINTS
// w is its kind. A particle has its layer's slot, 1 / its softness and its depth in xyz. A splat has the standard
// deviations from its centre in xy, and the square of the farthest in z.
VARYING vec4 vPoint;
#endif
