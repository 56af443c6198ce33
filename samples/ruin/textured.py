"""Materials with small painted textures, laid onto each face from the axis that it most nearly faces."""
import random
import struct
import zlib
from collections.abc import Sequence

from glb import Glb, Polygon, Vector

SIZE = 32  # Pixels along a texture's side, which covers one metre.


def png(grain: int, dice: random.Random) -> bytes:
    """Mottled light and dark, in streaks `grain` pixels long. Not compressed, so that any zlib gives the same bytes."""
    rows = b""
    for _ in range(SIZE):
        shades = [0.72 + 0.28 * dice.random() for _ in range(SIZE // grain)]
        rows += b"\0" + bytes(round(255 * shades[x // grain]) for x in range(SIZE))
    stored = b"\x78\x01\x01" + struct.pack("<HH", len(rows), len(rows) ^ 0xffff) + rows
    chunks = [(b"IHDR", struct.pack(">IIBBBBB", SIZE, SIZE, 8, 0, 0, 0, 0)),
              (b"IDAT", stored + struct.pack(">I", zlib.adler32(rows))), (b"IEND", b"")]
    framed = [struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
              for name, data in chunks]
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def texture_axes(polygon: Polygon) -> tuple[int, int]:
    """The two axes along which it is widest."""
    spans = [max(p[axis] for p in polygon) - min(p[axis] for p in polygon) for axis in range(3)]
    return [(2, 1), (0, 2), (0, 1)][spans.index(min(spans))]


class TexturedGlb(Glb):
    def __init__(self, materials: dict[str, tuple[Vector, int]]) -> None:
        """Each material has a colour, and the grain of its texture."""
        super().__init__({name: colour for name, (colour, _) in materials.items()})
        dice = random.Random(0)
        self.json["images"] = [{"bufferView": self.view(png(grain, dice)), "mimeType": "image/png"}
                               for _, grain in materials.values()]
        self.json["textures"] = [{"source": i} for i in range(len(materials))]
        for i, material in enumerate(self.json["materials"]):
            material["pbrMetallicRoughness"]["baseColorTexture"] = {"index": i}

    def mesh(self, name: str, material: str, polygons: Sequence[Polygon]) -> int:
        numbers: dict[tuple[float, ...], int] = {}
        indices: list[int] = []
        for polygon in polygons:
            u, v = texture_axes(polygon)
            corners = [numbers.setdefault((*p, p[u], p[v]), len(numbers)) for p in polygon]
            indices += [c for i in range(2, len(corners)) for c in (corners[0], corners[i - 1], corners[i])]
        attributes = {"POSITION": self.accessor([vertex[:3] for vertex in numbers]),
                      "TEXCOORD_0": self.accessor([vertex[3:] for vertex in numbers])}
        view = self.view(struct.pack(f"<{len(indices)}H", *indices))
        listed = {"bufferView": view, "componentType": 5123, "count": len(indices), "type": "SCALAR"}
        primitive = {"attributes": attributes, "indices": self.add("accessors", listed),
                     "material": self.materials.index(material)}
        return self.add("meshes", {"name": name, "primitives": [primitive]})
