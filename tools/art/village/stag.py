"""The shrine's statue: a marble stag with gilded antlers, as Gaussian splats in SPZ version 2 with z up."""

import gzip
import struct
from pathlib import Path

import numpy as np

from .. import palette as p
from ..camera import TO_SUN, Camera, Frame
from ..lighting import sunlight
from ..model import Model
from ..noise import value_noise
from ..raycast import trace
from ..vectors import Array, Vec, polar, rotation, unit, vec

_SPACING = 0.028


def _limb(model: Model, material: p.Material, *joints: tuple[Vec, float]) -> None:
    for (start, thick), (end, thin) in zip(joints, joints[1:]):
        model.rod(start, end, thick, material, taper=thin / thick)
        model.ball(end, thin, material)


def _stag() -> Model:
    """It faces +x, with one forefoot raised."""
    model = Model()
    model.ball((0, 0, 0.92), (0.5, 0.19, 0.21), p.WHITE)
    model.ball((0.28, 0, 0.94), (0.25, 0.21, 0.27), p.WHITE)
    model.ball((-0.34, 0, 0.94), (0.22, 0.2, 0.23), p.WHITE)
    _limb(model, p.WHITE, ((0.33, 0, 0.98), 0.2), ((0.5, 0, 1.28), 0.125), ((0.55, 0, 1.5), 0.115),
          ((0.82, 0, 1.45), 0.05))
    _limb(model, p.WHITE, ((-0.5, 0, 1.02), 0.06), ((-0.63, 0, 1.14), 0.03))
    for s in (-1, 1):
        y = s * 0.12
        _limb(model, p.WHITE, ((-0.34, y, 0.88), 0.13), ((-0.5 + s * 0.05, y, 0.45), 0.05),
              ((-0.46 + s * 0.09, y, 0.03), 0.04))
        knee, hoof = ((0.62, y, 0.66), (0.54, y, 0.34)) if s > 0 else ((0.33, y, 0.42), (0.32, y, 0.03))
        _limb(model, p.WHITE, ((0.3, y, 0.85), 0.1), (knee, 0.05), (hoof, 0.04))
        _limb(model, p.WHITE, ((0.5, s * 0.08, 1.54), 0.045), ((0.42, s * 0.25, 1.6), 0.02))
        beam = [vec(0.54, s * 0.05, 1.58), vec(0.42, s * 0.22, 1.8), vec(0.3, s * 0.38, 2.02),
                vec(0.36, s * 0.4, 2.32)]
        _limb(model, p.GOLD, *zip(beam, (0.036, 0.032, 0.028, 0.016)))
        for root, way in ((1, (0.25, 0, 0.14)), (2, (0.22, -0.1, 0.18)), (2, (-0.2, 0.12, 0.2))):
            _limb(model, p.GOLD, (beam[root], 0.028), (beam[root] + vec(1, s, 1) * way, 0.014))
    return model


def _statue() -> Model:
    model = Model().place(_stag(), (0, 0, 0.7), rotation("z", 250), 1.1)
    for low, high, radius in ((0, 0.16, 0.85), (0.16, 0.58, 0.66), (0.58, 0.7, 0.76)):
        model.rod((0, 0, low), (0, 0, high), radius, p.STONE)
    return model


def _surface(model: Model) -> tuple[Array, Array, Array]:
    """Evenly spread places, their normals and their solids, found by looking from all round."""
    seen = [trace(model, Camera(unit(polar(i * np.pi / 4, 1, 1.2 if i % 2 else 0.1)), 60,
                                Frame(160, 280, 80, 220))) for i in range(8)]
    places, normals, solids = (np.concatenate([getattr(view, name) for view in seen])
                               for name in ("position", "normal", "solid"))
    stone = places[:, 2:] < 0.705
    _, kept = np.unique(np.column_stack([stone, np.floor(places / (_SPACING * (1 + stone)))]), axis=0,
                        return_index=True)
    return places[kept], normals[kept], solids[kept]


def _bytes(values: Array) -> bytes:
    return bytes(np.round(np.clip(values, 0, 255)).astype(np.uint8).tobytes())


def write_stag(path: Path) -> None:
    model = _statue()
    places, normals, solids = _surface(model)
    sun = np.clip(normals @ TO_SUN + 0.2, 0, 1) * sunlight(model, places + normals * 0.04, 0.04)
    level = np.round((0.22 + 0.12 * normals[:, 2] + 0.36 * sun) * 20) / 20
    colours = np.array([model.solids[i].material.colour(at) for i, at in zip(solids, level)])
    stone = places[:, 2:] < 0.705
    colours = np.where(stone & (value_noise(places * 4, "moss") > 0.35)[:, None],
                       p.GRASS.colour(level - 0.2), colours)
    sizes = vec(1, 1, 0.25) * _SPACING * 0.6 * (1 + stone)
    # The turn that takes z to the normal, or to its opposite. Its real part is left out.
    upper = normals * np.where(normals[:, 2:] < 0, -1, 1)
    turns = unit(np.column_stack([-upper[:, 1], upper[:, 0], 0 * upper[:, 0], 1 + upper[:, 2]]))[:, :3]
    fixed = np.round(places * 128).astype("<i4").view(np.uint8).reshape(-1, 4)[:, :3]
    streams = [struct.pack("<4sIIBBBB", b"NGSP", 2, len(places), 0, 7, 0, 0), fixed.tobytes(),
               _bytes(np.full(len(places), 250.0)), _bytes(((colours - 0.5) / 0.28209479 * 0.15 + 0.5) * 255),
               _bytes((np.log(sizes) + 10) * 16), _bytes((np.round(turns * 12) / 12 + 1) * 127.5)]
    path.write_bytes(gzip.compress(b"".join(streams), mtime=0))
