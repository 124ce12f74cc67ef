"""The two directions that the whole town is composed for."""

from ..vectors import vec

SUN = vec(-0.85, -0.32, -0.47)
"""The way that the light travels."""

GAZE = vec(0, 22.8, -12.4)
"""From the eye to the middle of the picture."""
