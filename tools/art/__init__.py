"""The art generator: small 3D models rendered to sprites, and the level that uses them."""
