"""A statue of Gaussian splats: a glazed knot on a stone plinth. It is saved as SPZ version 2, with z up."""

import gzip
import struct
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .noise import value_noise
from .palette import GOLD, STONE, TEAL
from .vectors import Array

LIGHT = np.array([0.35, -0.45, 0.82])


@dataclass(frozen=True)
class Patch:
    """Flat round splats that lie in a surface."""

    places: Array
    normals: Array
    radius: float
    colours: Array
    gloss: float
    """How much brighter it is where it faces the viewer."""


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def _knot() -> Patch:
    def curve(t: Array) -> Array:
        across, up = np.sin(t) + 2 * np.sin(2 * t), np.cos(t) - 2 * np.cos(2 * t)
        return np.column_stack([across, -np.sin(3 * t), up]) * 0.24 + [0, 0, 1.5]

    count = 4200
    t = np.arange(count) * (2 * np.pi / count)
    around = np.arange(count)[:, None] * np.pi * (3 - np.sqrt(5))
    way = _unit(curve(t + 1e-4) - curve(t))
    side = _unit(np.cross(way, [0, 1, 0]))
    normals = side * np.cos(around) + np.cross(way, side) * np.sin(around)
    level = 0.55 + 0.3 * normals @ LIGHT
    banded = (np.sin(18 * t) > 0.8)[:, None]
    colours = np.where(banded, GOLD.colour(level), TEAL.colour(level))
    return Patch(curve(t) + 0.13 * normals, normals, 0.027, colours, 0.14)


def _drum(radius: float, bottom: float, top: float) -> list[Patch]:
    spacing = 0.045
    golden = np.pi * (3 - np.sqrt(5))
    turns = np.arange(int(2 * np.pi * radius * (top - bottom) / spacing ** 2)) * golden
    outwards = np.column_stack([np.cos(turns), np.sin(turns), 0 * turns])
    wall = outwards * radius + np.outer(np.linspace(bottom, top, len(turns)), [0, 0, 1])
    turns = np.arange(int(np.pi * radius ** 2 / spacing ** 2)) * golden
    reach = radius * np.sqrt(np.linspace(0, 1, len(turns)))
    lid = np.column_stack([reach * np.cos(turns), reach * np.sin(turns), np.full(len(turns), top)])
    return [Patch(places, normals, 0.032,
                  STONE.colour(0.6 + 0.25 * normals @ LIGHT + 0.1 * value_noise(places * 9, "plinth")), 0)
            for places, normals in ((wall, outwards), (lid, np.tile([0.0, 0, 1], (len(lid), 1))))]


def _bytes(values: Array) -> bytes:
    return bytes(np.round(np.clip(values, 0, 255)).astype(np.uint8).tobytes())


def write_statue(path: Path) -> None:
    patches = [_knot(), *_drum(0.5, 0, 0.18), *_drum(0.34, 0.18, 0.72)]
    places = np.vstack([patch.places for patch in patches])
    normals = np.vstack([patch.normals for patch in patches])
    colours = np.vstack([patch.colours for patch in patches])
    sizes = np.vstack([np.tile([1, 1, 0.2], (len(patch.places), 1)) * patch.radius for patch in patches])
    gloss = np.concatenate([np.full(len(patch.places), patch.gloss) for patch in patches])

    # The turn that takes z to the normal, or to its opposite. Its real part is left out.
    upper = normals * np.where(normals[:, 2:] < 0, -1, 1)
    turns = _unit(np.column_stack([-upper[:, 1], upper[:, 0], 0 * upper[:, 0], 1 + upper[:, 2]]))[:, :3]
    # Harmonics of degree 1 multiply -y, z and -x of the way that the viewer looks.
    sheen = np.repeat(normals[:, [1, 2, 0]] * [1, -1, 1] * gloss[:, None] / 0.48860251, 3, axis=1)
    fixed = np.round(places * 1024).astype("<i4").view(np.uint8).reshape(-1, 4)[:, :3]
    streams = [struct.pack("<4sIIBBBB", b"NGSP", 2, len(places), 1, 10, 0, 0), fixed.tobytes(),
               _bytes(np.full(len(places), 250.0)), _bytes(((colours - 0.5) / 0.28209479 * 0.15 + 0.5) * 255),
               _bytes((np.log(sizes) + 10) * 16), _bytes((turns + 1) * 127.5),
               _bytes(np.round(sheen * 32) * 4 + 128)]
    path.write_bytes(gzip.compress(b"".join(streams), mtime=0))
