// The numbers that a draw call is given. The pass sets x, and the draw batch sets the other three.
uniform uvec4 arguments;
