// Water is placed as a brush is.
#include "drawables/meshes/mesh.vert"
