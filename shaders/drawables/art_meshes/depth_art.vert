// Places one corner of the quad or of the mesh of depth art.
#define DEPTH_ART
#include "drawables/art_meshes/art_mesh.vert"
