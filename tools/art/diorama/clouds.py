"""Cloud, far above the view, whose gaps part the sunlight into shafts."""

import numpy as np

from .. import palette as p
from ..vectors import unit, vec
from .canvas import Canvas, blotches
from .mesh import Mesh
from .outlook import GAZE, SUN

_HEIGHT, _SIDE, _TEXELS = 19, 72, 7
_GAPS = ((-4.2, 7.6, 1, 2.5, 6), (1.6, 8.2, 1, 0.55, 5), (3.6, 7.6, 1, 0.4, 5), (-10.6, 7, 1, 0.7, 4),
         (-13.6, 6.6, 1, 0.45, 4), (10.2, 8, 1, 2.3, 5), (15.5, 8, 1, 0.6, 5), (-9, -2.5, 0, 2.2, 5),
         (-15.5, -2, 0, 1, 5), (-2.5, -1, 0, 0.6, 5), (2, -2, 0, 1, 5), (8.5, -1.5, 0, 1.8, 5),
         (14, -2, 0, 0.7, 5), (9, 17.5, 3, 1.6, 5), (14.5, 17, 3, 0.8, 4), (9.6, 24, 4, 1.5, 5),
         (3, 22, 3, 0.6, 4), (-2, 22.5, 3, 1.6, 5), (-7, 22.5, 3, 0.5, 4), (-12, 22, 3, 1.4, 5),
         (-19, 6, 1, 1, 5), (21, 8, 1, 1, 5), (-4, 14, 5, 1, 3), (-10, 14, 5, 0.6, 3))
"""Where each pool of sunlight lies, and half its width and length."""


def clouds() -> Mesh:
    """The gaps are long in the way that the viewer sees their light edge-on, which makes the shafts plain."""
    along = unit(SUN * GAZE[2] - GAZE * SUN[2])
    side = np.cross(along, (0, 0, 1))
    corner = vec(0, 12, 0) - (side + along) * _SIDE / 2
    size = _SIDE * _TEXELS
    picture = Canvas(size, size)
    across, down = picture.x / _TEXELS, _SIDE - picture.y / _TEXELS
    cover = np.full((size, size), 9.0)
    for x, y, z, width, length in _GAPS:
        pool = vec(x, y, z) - SUN / SUN[2] * z - corner
        reach = np.hypot((across - pool @ side) / width, (down - pool @ along) / length)
        cover = np.minimum(cover, (reach - 1) * width)
    picture.fill(cover > 0.3 * blotches(size, size, (150, 110), "wisps"), p.WHITE, 7)
    mesh, start = Mesh(), corner + SUN / SUN[2] * _HEIGHT
    mesh.face(picture, start, start + side * _SIDE, start + (side + along) * _SIDE, start + along * _SIDE)
    return mesh
