"""Writes giant.glb: a skinned beast with a tall, ribbed neck, which walks in a ring and now and then shakes itself."""
import math
import struct
import sys
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent / "courtyard"))
from glb import Glb, Polygon, Vector, box, loft  # noqa: E402

SECONDS = 48
RING = 14  # The radius of its walk, in metres.
NECK = (4.0, 6.0, 8.0, 10.0)  # The heights of the bones of its neck.
LEGS = [(x, z) for x in (-1.3, 1.3) for z in (-1.0, 3.4)]
BONES: list[tuple[str, int, Vector]] = [  # A name, a parent, and a place in the level.
    ("Hips", -1, (0, 3, 0)),
    *((f"Neck{i}", i, (0, y, 0)) for i, y in enumerate(NECK)),
    *((f"Leg{i}", 0, (x, 2.6, z)) for i, (x, z) in enumerate(LEGS))]


def ring(y: float, half: float, z: float = 0) -> list[Vector]:
    return [(-half, y, z - half), (-half, y, z + half), (half, y, z + half), (half, y, z - half)]


def neck() -> list[Polygon]:
    """It has a rib every 0.8 m, to hold on to, and a flat head."""
    rings = [ring(3.4, 1.1)]
    for i in range(9):
        y = 4.4 + 0.8 * i
        rings += [ring(y - 0.25, 1.1), ring(y - 0.08, 1.22), ring(y, 1.22), ring(y + 0.001, 1.1)]
    return loft([*rings, ring(11.4, 1.1), ring(11.6, 1.2)])


def on_neck(point: Vector) -> dict[int, float]:
    place = min(max((point[1] - NECK[0] + 1) / 2, 0), len(NECK))
    lower = min(int(place), len(NECK) - 1)
    return {lower: lower + 1 - place, lower + 1: place - lower}


def on_leg(bone: int) -> Callable[[Vector], dict[int, float]]:
    return lambda point: {0: min(point[1] / 2.8, 1) ** 4, bone: 1 - min(point[1] / 2.8, 1) ** 4}


def skinned(glb: Glb, parts: list[tuple[list[Polygon], Callable[[Vector], dict[int, float]]]]) -> int:
    mesh = glb.mesh("Giant", "hide", [polygon for polygons, _ in parts for polygon in polygons])
    weights = [[*weigh(c).items(), (0, 0), (0, 0), (0, 0)][:4] for polygons, weigh in parts
               for p in polygons for i in range(2, len(p)) for c in (p[0], p[i - 1], p[i])]
    joints = glb.view(b"".join(struct.pack("4B", *(bone for bone, _ in each)) for each in weights))
    glb.json["meshes"][mesh]["primitives"][0]["attributes"].update(
        JOINTS_0=glb.add("accessors", {"bufferView": joints, "componentType": 5121, "count": len(weights),
                                       "type": "VEC4"}),
        WEIGHTS_0=glb.accessor([[weight for _, weight in each] for each in weights]))
    return mesh


def turn(axis: int, degrees: float) -> Vector:
    return [*(math.sin(math.radians(degrees) / 2) * (i == axis) for i in range(3)), math.cos(math.radians(degrees) / 2)]


def shake(t: float) -> float:
    """A slow sway, and a fit of two seconds in every eight."""
    fit = math.sin(math.pi * (t % 8 - 4) / 2) if 4 < t % 8 < 6 else 0
    return 1.5 * math.sin(math.pi * t / 2) + 4.5 * fit * math.sin(2 * math.pi * t)


def animate(glb: Glb, bones: list[int]) -> None:
    times = [i / 12 for i in range(12 * SECONDS + 1)]
    laps = [(t, 2 * math.pi * t / SECONDS) for t in times]
    glb.animate(bones[0], "translation", [
        (t, (RING * (math.cos(a) - 1), 3 + 0.06 * math.sin(2 * math.pi * t), -RING * math.sin(a))) for t, a in laps])
    glb.animate(bones[0], "rotation", [(t, turn(1, math.degrees(a))) for t, a in laps])
    for i in range(len(NECK)):
        glb.animate(bones[1 + i], "rotation", [(t, turn(2 * (i % 2), shake(t))) for t in times])
    for i, sign in enumerate((1, -1, -1, 1)):
        glb.animate(bones[5 + i], "rotation", [(t, turn(0, 16 * sign * math.sin(math.pi * t))) for t in times])


def giant() -> Glb:
    glb = Glb({"grass": (0.25, 0.36, 0.18), "hide": (0.42, 0.3, 0.2)})
    glb.solid("Ground", "grass", box((-34, -1, -20), (6, 0, 20)))
    bones: list[int] = []
    for name, parent, at in BONES:
        offset = [a - b for a, b in zip(at, BONES[parent][2])] if parent >= 0 else at
        bones.append(glb.node(name, 0, offset, bones[parent] if parent >= 0 else None))
        del glb.json["nodes"][bones[-1]]["mesh"]
    legs = [(loft([[(x + a, y, z + b) for a, _, b in ring(0, half)]
                   for y, half in ((0.1, 0.45), (1.4, 0.35), (2.8, 0.55))]), on_leg(5 + i))
            for i, (x, z) in enumerate(LEGS)]
    mesh = skinned(glb, [(neck(), on_neck), (box((-1.9, 2.3, -1.6), (1.9, 3.6, 4.4)), lambda _: {0: 1.0}), *legs])
    unbinds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1) for _, _, (x, y, z) in BONES]
    glb.json["skins"] = [{"joints": bones, "inverseBindMatrices": glb.accessor(unbinds)}]
    glb.json["nodes"][glb.node("Giant", mesh)]["skin"] = 0
    animate(glb, bones)
    return glb


if __name__ == "__main__":
    Path(sys.argv[1] if len(sys.argv) > 1 else HERE / "giant.glb").write_bytes(giant().to_bytes())
