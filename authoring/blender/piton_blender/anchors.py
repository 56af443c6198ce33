"""Reads the GLB that `piton export` writes for a graph's anchors."""
import json
import struct
from dataclasses import dataclass
from typing import Any, Dict, List, Sequence, Tuple

from mathutils import Quaternion, Vector

Point = Tuple[float, float, float]


@dataclass
class Anchor:
    name: str
    colour: Point
    ends: List[Point]  # Two for each straight piece; just one for a point anchor.


def in_blender(point: Sequence[float]) -> Point:
    """From Y up to Z up."""
    return (point[0], -point[2], point[1])


def vertices_of(node: Dict[str, Any], gltf: Dict[str, Any], buffer: bytes) -> List[Tuple[float, ...]]:
    if "mesh" not in node:
        return [(0, 0, 0)]
    accessor = gltf["accessors"][gltf["meshes"][node["mesh"]]["primitives"][0]["attributes"]["POSITION"]]
    view = gltf["bufferViews"][accessor["bufferView"]]
    start = view.get("byteOffset", 0)
    return list(struct.iter_unpack("<3f", buffer[start:start + view["byteLength"]]))


def read_anchors(glb: bytes) -> List[Anchor]:
    json_start = 20
    chunk_header = 8
    json_end = json_start + struct.unpack_from("<I", glb, 12)[0]
    gltf = json.loads(glb[json_start:json_end])
    buffer = glb[json_end + chunk_header:]
    anchors = []
    for node in gltf.get("nodes", []):
        x, y, z, w = node["rotation"]
        turn = Quaternion((w, x, y, z))
        ends = [in_blender(turn @ Vector(v) + Vector(node["translation"])) for v in vertices_of(node, gltf, buffer)]
        red, green, blue = node["extras"]["colour"]
        anchors.append(Anchor(node["name"], (red, green, blue), ends))
    return anchors
