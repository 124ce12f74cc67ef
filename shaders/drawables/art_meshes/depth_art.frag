// Depth art is shaded as a quad is, at the places that its depth map gives.
#define DEPTH_ART
#include "drawables/art_meshes/art_mesh.frag"
