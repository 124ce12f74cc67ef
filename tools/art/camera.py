"""Orthographic cameras: the 2:1 dimetric view and the sun's."""

from dataclasses import dataclass

import numpy as np

from .vectors import Array, aim, unit, vec

TILE_WIDTH, TILE_HEIGHT = 64, 32
PIXELS_PER_UNIT = TILE_WIDTH / 2 ** 0.5
TO_VIEWER = vec(0.375 ** 0.5, -0.375 ** 0.5, 0.5)
TO_SUN = unit(vec(-0.26, -0.58, 0.8))


@dataclass(frozen=True)
class Frame:
    """A picture's size, and the pixel corner (from the top left) where the model's origin falls."""

    width: int
    height: int
    foot_x: int
    foot_y: int

    def scaled(self, factor: int) -> "Frame":
        return Frame(self.width * factor, self.height * factor, self.foot_x * factor, self.foot_y * factor)

    @property
    def pivot(self) -> tuple[float, float]:
        """The foot as a fraction of the size, from the bottom left."""
        return self.foot_x / self.width, 1 - self.foot_y / self.height


class Camera:
    """Maps the world to (pixels right, pixels down, units away), and back."""

    def __init__(self, to_eye: Array, pixels_per_unit: float, frame: Frame) -> None:
        right, up, back = aim(to_eye).T
        self.frame = frame
        self.matrix = np.array([right * pixels_per_unit, -up * pixels_per_unit, -back])
        self.inverse = np.linalg.inv(self.matrix)
        self.origin = vec(frame.foot_x, frame.foot_y, 0)

    def project(self, points: Array) -> Array:
        return np.asarray(points @ self.matrix.T + self.origin)

    def unproject(self, points: Array) -> Array:
        return np.asarray((points - self.origin) @ self.inverse.T)

    def ground(self) -> Array:
        """The point at z = 0 under each pixel's centre."""
        y, x = np.indices((self.frame.height, self.frame.width)) + 0.5
        points = self.unproject(np.stack([x, y, np.zeros_like(x)], axis=-1))
        forward = self.inverse[:, 2]
        return np.asarray(points - forward * points[..., 2:] / forward[2])


def dimetric(frame: Frame, samples: int = 1) -> Camera:
    return Camera(TO_VIEWER, PIXELS_PER_UNIT * samples, frame.scaled(samples))
