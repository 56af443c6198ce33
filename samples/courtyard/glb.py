"""Just enough of a glTF writer for the samples: flat-shaded solids, node properties and node animation."""
import json
import math
import struct
from collections.abc import Sequence
from typing import Any

Vector = Sequence[float]
Polygon = list[Vector]


def loft(rings: Sequence[Sequence[Vector]]) -> list[Polygon]:
    """A closed solid through convex rings, each running anticlockwise as seen from the next."""
    faces: list[Polygon] = [list(reversed(rings[0])), list(rings[-1])]
    for near, far in zip(rings, rings[1:]):
        faces += [[near[i - 1], near[i], far[i], far[i - 1]] for i in range(len(near))]
    return faces


def box(low: Vector, high: Vector) -> list[Polygon]:
    corners = [(low[0], low[2]), (low[0], high[2]), (high[0], high[2]), (high[0], low[2])]
    return loft([[(x, y, z) for x, z in corners] for y in (low[1], high[1])])


def lathe(x: float, z: float, outline: Sequence[tuple[float, float]], sides: int) -> list[Polygon]:
    """An upright solid from (radius, height) pairs."""
    turns = [2 * math.pi * i / sides for i in range(sides)]
    return loft([[(x + r * math.sin(t), y, z + r * math.cos(t)) for t in turns] for r, y in outline])


def tube(spine: Sequence[Vector], radius: float, sides: int = 8) -> list[Polygon]:
    """A round solid along a line that runs towards +X."""
    turns = [2 * math.pi * i / sides for i in range(sides)]
    return loft([[(x, y + radius * math.cos(t), z + radius * math.sin(t)) for t in turns] for x, y, z in spine])


class Glb:
    def __init__(self, colours: dict[str, Vector]) -> None:
        self.binary = b""
        self.materials = list(colours)
        self.json: dict[str, Any] = {
            "asset": {"version": "2.0", "generator": "Piton sample"},
            "scene": 0,
            "scenes": [{"nodes": []}],
            "materials": [{"name": name, "pbrMetallicRoughness": {"baseColorFactor": [*rgb, 1], "metallicFactor": 0}}
                          for name, rgb in colours.items()],
            "nodes": [], "meshes": [], "accessors": [], "bufferViews": [],
            "animations": [{"name": "Machines", "channels": [], "samplers": []}],
        }

    def add(self, key: str, item: dict[str, Any]) -> int:
        self.json[key].append(item)
        return len(self.json[key]) - 1

    def view(self, data: bytes) -> int:
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data)})
        self.binary += data + bytes(-len(data) % 4)
        return view

    def accessor(self, values: Sequence[Vector]) -> int:
        data = b"".join(struct.pack(f"<{len(v)}f", *(round(x, 5) + 0.0 for x in v)) for v in values)
        stored = list(zip(*struct.iter_unpack(f"<{len(values[0])}f", data)))
        view = self.view(data)
        kind = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[len(values[0])]
        return self.add("accessors", {"bufferView": view, "componentType": 5126, "count": len(values), "type": kind,
                                      "min": [min(c) for c in stored], "max": [max(c) for c in stored]})

    def mesh(self, name: str, material: str, polygons: Sequence[Polygon]) -> int:
        corners = [c for p in polygons for i in range(2, len(p)) for c in (p[0], p[i - 1], p[i])]
        primitive = {"attributes": {"POSITION": self.accessor(corners)}, "material": self.materials.index(material)}
        return self.add("meshes", {"name": name, "primitives": [primitive]})

    def node(self, name: str, mesh: int, at: Vector = (0, 0, 0), parent: int | None = None, **properties: str) -> int:
        node: dict[str, Any] = {"name": name, "mesh": mesh, "translation": list(at)}
        if properties:
            node["extras"] = {f"piton_{key}": value for key, value in properties.items()}
        index = self.add("nodes", node)
        siblings = self.json["scenes"][0]["nodes"] if parent is None else \
            self.json["nodes"][parent].setdefault("children", [])
        siblings.append(index)
        return index

    def solid(self, name: str, material: str, polygons: Sequence[Polygon], **properties: str) -> int:
        return self.node(name, self.mesh(name, material, polygons), (0, 0, 0), None, **properties)

    def animate(self, node: int, path: str, keys: Sequence[tuple[float, Vector]]) -> None:
        animation = self.json["animations"][0]
        animation["channels"].append({"sampler": len(animation["samplers"]), "target": {"node": node, "path": path}})
        animation["samplers"].append({"input": self.accessor([(time,) for time, _ in keys]),
                                      "output": self.accessor([value for _, value in keys])})

    def to_bytes(self) -> bytes:
        content = {**self.json, "buffers": [{"byteLength": len(self.binary)}]}
        if not self.json["animations"][0]["channels"]:
            del content["animations"]
        text = json.dumps(content, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.binary), b"BIN\0") + self.binary
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
