"""Writes a mesh as a small quantised glTF file, with its pictures in one atlas beside it."""

import json
import struct
from pathlib import Path
from typing import Any

import numpy as np

from ..vectors import Array, Vec, unit
from .canvas import Canvas
from .mesh import Face, Mesh, Motion
from .outlook import SUN
from .surfaces import surfaces

_PER_UNIT, _PER_TEXEL = 256, 8
_COMPONENTS = {"uint8": 5121, "int16": 5122, "uint16": 5123, "float32": 5126}
_GLOW = 1.5
_BOUNCE = ((0.2, 0.42, 0.55, 1), (0.23, 0.46, 0.58, 1), (0.4, 0.62, 0.72, 1))


def _y_up(points: Vec) -> Array:
    return np.asarray(np.asarray(points, float)[..., [0, 2, 1]] * (1, 1, -1))


def _pack(pictures: list[Canvas]) -> tuple[Canvas, dict[Canvas, tuple[int, int]]]:
    """Shelves, tallest first. Each picture's edge is repeated once round it."""
    width = max(128, *(picture.width + 2 for picture in pictures))
    places, x, y, bottom = {}, 0, 0, 0
    for picture in sorted(pictures, key=lambda picture: -picture.height):
        if x + picture.width + 2 > width:
            x, y = 0, bottom
        places[picture] = (x + 1, y + 1)
        x, bottom = x + picture.width + 2, max(bottom, y + picture.height + 2)
    atlas = Canvas(width, bottom)
    for picture, (x, y) in places.items():
        place = np.s_[y - 1:y + picture.height + 1, x - 1:x + picture.width + 1]
        atlas.pixels[place] = np.pad(picture.pixels, ((1, 1), (1, 1), (0, 0)), "edge")
        atlas.glow[place] = np.pad(picture.glow, 1, "edge")
    return atlas, places


def _baked_light(face: Face) -> Array:
    """Vertex colours that give a model its form, since `painted` lighting is the same from all sides."""
    facing = -face.normal() @ unit(SUN)
    colour = [np.interp(facing, (-0.9, -0.3, 0, 0.45), shares) for shares in _BOUNCE]
    return np.tile(np.round(np.array([*colour, 1]) * 255), (len(face.corners), 1))


class _Writer:
    def __init__(self, mesh: Mesh, path: Path) -> None:
        self.path, self.data = path, bytearray()
        self.lists: dict[str, list[Any]] = {}
        self.materials: dict[str, int] = {}
        self.channels: list[Any] = []
        self.samplers: list[Any] = []
        faces = [*mesh.faces, *(face for part, _, _ in mesh.moving for face in part.faces)]
        pictures = list(dict.fromkeys(face.skin for face in faces if isinstance(face.skin, Canvas)))
        self.atlas, self.places = _pack(pictures) if pictures else (Canvas(1, 1), {})

    def add(self, key: str, entry: dict[str, Any]) -> int:
        self.lists.setdefault(key, []).append(entry)
        return len(self.lists[key]) - 1

    def accessor(self, values: Array, **more: object) -> int:
        width = values.shape[1]
        view = {"buffer": 0, "byteOffset": len(self.data)}
        if width == 3 and values.dtype == np.int16:
            values, view["byteStride"] = np.pad(values, ((0, 0), (0, 1))), 8
        self.data += values.tobytes() + bytes(-values.nbytes % 4)
        return self.add("accessors", {
            "bufferView": self.add("bufferViews", view | {"byteLength": values.nbytes}),
            "componentType": _COMPONENTS[values.dtype.name], "count": len(values),
            "type": f"VEC{width}" if width > 1 else "SCALAR", **more})

    def bounded(self, values: Array) -> int:
        return self.accessor(values, min=values.min(0).tolist(), max=values.max(0).tolist())

    def texture(self, uri: str, picture: Canvas) -> dict[str, Any]:
        scale = [round(1 / side / _PER_TEXEL, 10) for side in (picture.width, picture.height)]
        return {"index": self.add("textures", {"sampler": 0, "source": self.add("images", {"uri": uri})}),
                "extensions": {"KHR_texture_transform": {"scale": scale}}}

    def material(self, surface: str) -> int:
        """With no name, that of the atlas."""
        if surface not in self.materials:
            picture = surfaces()[surface] if surface else self.atlas
            uri = f"../textures/{surface}.png" if surface else f"{self.path.stem}.png"
            entry: dict[str, Any] = {
                "pbrMetallicRoughness": {"baseColorTexture": self.texture(uri, picture), "metallicFactor": 0},
                "doubleSided": True}
            if not picture.pixels[..., 3].all():
                entry["alphaMode"] = "MASK"
            if not surface:
                picture.save(self.path.with_name(uri))
            if picture.glow.any():
                glow = f"{self.path.stem}-glow.png"
                picture.save_glow(self.path.with_name(glow))
                entry |= {"emissiveTexture": self.texture(glow, picture), "emissiveFactor": [1, 0.8, 0.55],
                          "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": _GLOW}}}
            self.materials[surface] = self.add("materials", entry)
        return self.materials[surface]

    def primitive(self, surface: str, faces: list[Face]) -> dict[str, Any]:
        firsts = np.cumsum([0, *(len(face.corners) for face in faces)])
        indices = [first + corner for first, face in zip(firsts, faces)
                   for i in range(1, len(face.corners) - 1) for corner in (0, i, i + 1)]
        corners = _y_up(np.vstack([face.corners for face in faces]))
        texels = np.vstack([face.texels + (self.places[face.skin] if isinstance(face.skin, Canvas) else 0)
                            for face in faces])
        colours = np.vstack([_baked_light(face) for face in faces])
        return {"attributes": {"POSITION": self.bounded(np.round(corners * _PER_UNIT).astype(np.int16)),
                               "TEXCOORD_0": self.accessor(np.round(texels * _PER_TEXEL).astype(np.int16)),
                               "COLOR_0": self.accessor(colours.astype(np.uint8), normalized=True)},
                "indices": self.accessor(np.array(indices, np.uint16)[:, None]),
                "material": self.material(surface)}

    def node(self, mesh: Mesh, pivot: Vec) -> int:
        groups: dict[str, list[Face]] = {}
        for face in mesh.faces:
            groups.setdefault(face.skin if isinstance(face.skin, str) else "", []).append(face)
        made = self.add("meshes", {"primitives": [self.primitive(*group) for group in groups.items()]})
        return self.add("nodes", {"mesh": made, "translation": _y_up(pivot).tolist(),
                                  "scale": [1 / _PER_UNIT] * 3})

    def animate(self, node: int, pivot: Vec, motion: Motion) -> None:
        keys = np.array(motion.keys, float)
        if motion.axis is None:
            path, values = "translation", _y_up(keys + pivot)
        else:
            half = np.radians(keys)[:, None] / 2
            path, values = "rotation", np.hstack([np.sin(half) * _y_up(motion.axis), np.cos(half)])
        times = np.linspace(0, motion.seconds, len(keys), dtype=np.float32)[:, None]
        self.channels.append({"sampler": len(self.samplers), "target": {"node": node, "path": path}})
        self.samplers.append({"input": self.bounded(times),
                              "output": self.accessor(np.round(values, 5).astype(np.float32))})


def write_glb(mesh: Mesh, path: Path) -> None:
    writer = _Writer(mesh, path)
    if mesh.faces:
        writer.node(mesh, (0, 0, 0))
    for part, pivot, motion in mesh.moving:
        writer.animate(writer.node(part, pivot), pivot, motion)
    if mesh.moving:
        writer.add("animations", {"name": "loop", "channels": writer.channels, "samplers": writer.samplers})
    needed = ["KHR_mesh_quantization", "KHR_texture_transform"]
    document = {"asset": {"version": "2.0"}, "extensionsRequired": needed,
                "extensionsUsed": [*needed, "KHR_materials_emissive_strength"],
                "scene": 0, "scenes": [{"nodes": list(range(len(writer.lists["nodes"])))}],
                "samplers": [{"magFilter": 9728}], "buffers": [{"byteLength": len(writer.data)}],
                **writer.lists}
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text
    body += struct.pack("<I4s", len(writer.data), b"BIN") + writer.data
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)
