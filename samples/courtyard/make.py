#!/usr/bin/env python3
"""Writes courtyard.glb beside this file, or to the path given. Metres, Y up; most things face +Z."""
import math
import sys
from pathlib import Path

from glb import Glb, box, lathe, loft, tube

COLOURS = {"Paving": (0.55, 0.53, 0.48), "Plaster": (0.85, 0.78, 0.64), "Stone": (0.6, 0.6, 0.62),
           "Tiles": (0.6, 0.25, 0.17), "Wood": (0.45, 0.3, 0.17), "Iron": (0.2, 0.22, 0.25),
           "Leaves": (0.22, 0.45, 0.18)}


def yard(level: Glb) -> None:
    level.solid("Ground", "Paving", box((-17, -0.5, -14), (18, 0, 13)), role="block")
    for name, left, right, z in [("Fence", -4, 1, 0), ("LowFence", 6, 10, 9.5)]:
        height = 1.0 if name == "Fence" else 0.7
        level.solid(name, "Wood", box((left, 0, z - 0.15), (right, height, z)), tags="wood")
    crate = level.mesh("Crate", "Wood", box((-0.6, 0, -0.6), (0.6, 1.2, 0.6)))
    for number, at in enumerate([(-14, 0, -2), (-12.8, 0, -2), (-14, 1.2, -2), (14, 0, 10), (5.5, 0, -6.4)]):
        level.node(f"Crate{number + 1}", crate, at)


def house(level: Glb) -> None:
    level.solid("House", "Plaster", box((-15, 0, -12), (-7, 4.1, -6)))
    gable = [(4.1, -12.1), (4.2, -12.1), (5.4, -9), (4.2, -5.9), (4.1, -5.9)]
    level.solid("Roof", "Tiles", loft([[(x, y, z) for y, z in gable] for x in (-15.1, -6.9)]))
    level.solid("Cornices", "Stone", box((-14.5, 2.5, -6.1), (-12, 2.6, -5.9))
                + box((-14.5, 3.3, -6.1), (-12, 3.4, -5.9)) + box((-10.4, 3.3, -6.1), (-8.6, 3.4, -5.9)))
    level.solid("Drain", "Iron", lathe(-8, -5.88, [(0.06, 0), (0.06, 4.1)], 8))


def sheds(level: Glb) -> None:
    level.solid("WestShed", "Plaster", box((-4.5, 0, -11), (-1, 4, -7)))
    level.solid("EastShed", "Plaster", box((3, 0, -11), (6.5, 4, -7)))
    level.solid("Joist", "Wood", box((-1, 3.75, -9.12), (3, 4, -8.88)))
    rungs = [p for i in range(13) for p in box((-3.25, 0.35 + 0.3 * i, -6.95), (-2.75, 0.39 + 0.3 * i, -6.91))]
    rails = box((-3.3, 0, -6.96), (-3.25, 4, -6.9)) + box((-2.75, 0, -6.96), (-2.7, 4, -6.9))
    level.solid("Steps", "Iron", rungs + rails)
    posts = [p for x in (2.4, 5.4) for z in (-3, -1) for p in box((x, 0, z - 0.1), (x + 0.2, 2.85, z + 0.1))]
    level.solid("Posts", "Wood", posts, role="block")
    level.solid("Rails", "Iron", [p for z in (-3, -1) for p in tube([(2.6, 2.7, z), (5.4, 2.7, z)], 0.03)])


def tower(level: Glb) -> None:
    x, z = 12, -8
    level.solid("Tower", "Stone", lathe(x, z, [(2.2, 0), (2.2, 8.5)], 32))
    rings = [p for y in (2.8, 3.7, 4.6, 7.1) for p in lathe(x, z, [(2.3, y - 0.12), (2.3, y)], 32)]
    level.solid("Rings", "Plaster", rings)
    knobs = [p for y in (5.45, 6.3) for p in box((x - 0.1, y - 0.1, z + 2.1), (x + 0.1, y, z + 2.3))]
    level.solid("Knobs", "Plaster", knobs, tags="crumbling")


def tree(level: Glb) -> None:
    level.solid("Trunk", "Wood", lathe(-14, 6, [(0.2, 0), (0.18, 3), (0.16, 5.4)], 10), type="pipe")
    spine = [(-13.85 + 0.45 * i, 3.85 + 0.2 * math.sin(i * math.pi / 10), 6) for i in range(9)]
    level.solid("Branch", "Wood", tube(spine, 0.06))
    crown = [(0.6, 5.3), (1.9, 5.9), (2.3, 6.8), (1.7, 7.8), (0.5, 8.4)]
    level.solid("Crown", "Leaves", lathe(-14, 6, crown, 9), role="block")
    level.solid("Lookout", "Wood", box((-9.9, 3.85, 3.8), (-7.4, 4, 6)))
    stilts = [p for x in (-9.7, -7.8) for z in (4, 5.4) for p in box((x, 0, z), (x + 0.2, 3.85, z + 0.2))]
    level.solid("Stilts", "Wood", stilts, role="block")


def ivy_wall(level: Glb) -> None:
    """The ivy runs up, along under a canopy, and up again: straight up leads nowhere."""
    level.solid("OldWall", "Stone", box((8, 0, 1.5), (16, 7, 4)))
    patches = [((8.6, 0), (10.6, 2.2)), ((8.6, 2.2), (15.2, 4.2)), ((13, 4.2), (15.2, 7))]
    level.solid("Ivy", "Leaves", [p for low, high in patches for p in box((*low, 3.9), (*high, 4.02))],
                role="climbable")
    canopy = [(4.5, 3.9), (5.8, 3.9), (4.5, 4.7)]
    level.solid("Canopy", "Tiles", loft([[(x, y, z) for y, z in canopy] for x in (8.3, 12.4)]), role="block")


def machines(level: Glb) -> None:
    level.solid("Landing", "Stone", box((1.05, 0, 7.5), (4, 4.3, 10.5)))
    lift = level.node("Lift", level.mesh("Lift", "Iron", box((-1, 0, -1), (1, 0.3, 1))), (0, 0, 9))
    level.animate(lift, "translation", [(t, (0, y, 9)) for t, y in [(0, 0), (2, 0), (5, 4), (7, 4), (10, 0)]])
    table = level.node("Turntable", level.mesh("Turntable", "Iron", lathe(0, 0, [(2, 0), (2, 0.2)], 24)), (-4, 0, 4.5))
    level.node("Plinth", level.mesh("Plinth", "Stone", box((-0.6, 0.2, -0.6), (0.6, 3, 0.6))), parent=table)
    quarters = [(3.0 * i, (0, math.sin(i * math.pi / 4), 0, math.cos(i * math.pi / 4))) for i in range(5)]
    level.animate(table, "rotation", quarters)


def main() -> None:
    level = Glb(dict(COLOURS))
    for build in (yard, house, sheds, tower, tree, ivy_wall, machines):
        build(level)
    Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).with_name("courtyard.glb")).write_bytes(level.to_bytes())


if __name__ == "__main__":
    main()
