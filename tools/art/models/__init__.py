"""The 3D models, in world units with +z up, standing on the origin."""
