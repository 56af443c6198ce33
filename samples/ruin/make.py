#!/usr/bin/env python3
"""Writes ruin.glb beside this file, or to the path given. Metres, Y up; most things face +Z.

Nothing in it is named or marked for Piton, except that the ground and the spire have no anchors."""
import random
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "courtyard"))

from glb import Vector, box, lathe, loft, tube  # noqa: E402
from textured import TexturedGlb  # noqa: E402
from weathered import masonry, pales, rock, shaken, tiles  # noqa: E402

MATERIALS: dict[str, tuple[Vector, int]] = {
    "Grass": ((0.3, 0.42, 0.18), 1), "Rock": ((0.48, 0.45, 0.42), 2), "Stone": ((0.72, 0.66, 0.55), 2),
    "Tiles": ((0.62, 0.26, 0.16), 4), "Wood": ((0.42, 0.28, 0.16), 16), "Iron": ((0.2, 0.22, 0.25), 1)}


def crags(level: TexturedGlb, dice: random.Random) -> None:
    level.solid("Crag", "Rock", rock(-10, -5.5, 4.2, 2.7, dice))
    level.solid("Summit", "Rock", rock(-10.8, -6.6, 1.9, 5.4, dice))
    boulders = [(-12, 2, 0.9, 1.3), (-9.4, 3.4, 0.6, 0.8), (12, 7.5, 1.1, 1.7)]
    level.solid("Boulders", "Rock", [face for boulder in boulders for face in rock(*boulder, dice)])
    level.solid("FallenColumn", "Stone", shaken(tube([(-12 + i, 0.45, 7) for i in range(5)], 0.45, 12), 0.015, dice))


def tower(level: TexturedGlb, dice: random.Random) -> None:
    level.solid("TowerCore", "Stone", box((-2.2, 0, -9.7), (2.2, 6.28, -5.3)))
    walls = [((-2.5, 0, -5.4), (2.5, 6.3, -5)), ((-2.5, 0, -10), (2.5, 6.3, -9.6)),
             ((-2.5, 0, -9.6), (-2.1, 6.3, -5.4)), ((2.1, 0, -9.6), (2.5, 6.3, -5.4))]
    level.solid("Tower", "Stone", [face for low, high in walls for face in masonry(low, high, dice)])
    level.solid("Spire", "Stone", lathe(-1.2, -8.7, [(0.7, 6.2), (0.7, 10.5)], 12), role="block")
    rails = [face for x in (1.15, 1.9) for face in lathe(x, -4.82, [(0.025, 0), (0.025, 7.2)], 6)]
    rungs = [face for i in range(1, 22) for face in tube([(1.15, 0.3 * i, -4.82), (1.9, 0.3 * i, -4.82)], 0.018, 6)]
    level.solid("Ironwork", "Iron", rails + rungs)
    level.solid("Balcony", "Wood", box((-2.3, 2.55, -5.05), (0.2, 2.7, -3.5)))
    corners = [(-2.2, 2.7, -5), (-2.2, 2.7, -3.6), (0.1, 2.7, -3.6), (0.1, 2.7, -5)]
    railing = [face for a, b in zip(corners, corners[1:]) for face in pales(a, b, 0.96, 0.03, 0.14)]
    railing += box((-2.22, 3.66, -3.62), (0.12, 3.7, -3.58))
    railing += [face for x in (-2.22, 0.08) for face in box((x, 3.66, -5), (x + 0.04, 3.7, -3.62))]
    level.solid("Railing", "Iron", railing)


def curtain_wall(level: TexturedGlb, dice: random.Random) -> None:
    """It has a window, and has fallen away towards one end."""
    def stands(x: float, y: float) -> bool:
        is_window = 3.9 < x < 5.9 and 0.9 < y < 2.25
        return y < min(2.7, 0.9 * (11.5 - x)) and not is_window
    level.solid("CurtainWall", "Stone", masonry((2.6, 0, 1.5), (11.4, 2.7, 2), dice, stands))


def chapel(level: TexturedGlb, dice: random.Random) -> None:
    level.solid("ChapelCore", "Stone", box((6.2, 0, -10), (12.8, 3.5, -5.3)))
    level.solid("Chapel", "Stone", masonry((6, 0, -5.4), (13, 3.6, -5), dice))
    gable = [(3.5, -10.1), (3.6, -10.1), (4.8, -7.5), (3.6, -4.9), (3.5, -4.9)]
    level.solid("Roof", "Wood", loft([[(x, y, z) for y, z in gable] for x in (6, 13)]))
    level.solid("RoofTiles", "Tiles", tiles(6, 13, (3.6, -4.9), (4.8, -7.5)))
    sections = [lathe(7, -4.88, [(0.05, 0.85 * i), (0.05, 0.85 * (i + 1))], 8) for i in range(4)]
    for number, section in enumerate(sections):
        level.solid(f"Downspout{number + 1}", "Iron", section)


def stockade(level: TexturedGlb) -> None:
    corners = [(-5, 0, 4), (-1, 0, 4), (-1, 0, 8), (-5, 0, 8), (-5, 0, 4)]
    sides = [pales(a, b, 2.4, 0.2, 0.24) for a, b in zip(corners, corners[1:])]
    level.solid("Stockade", "Wood", [face for side in sides for face in side])
    level.solid("Pickets", "Wood", pales((2, 0, 7), (8, 0, 7), 1, 0.09, 0.16) + box((2, 0.3, 6.95), (8, 0.38, 6.985)))


def main() -> None:
    level = TexturedGlb(MATERIALS)
    level.solid("Ground", "Grass", box((-16, -0.5, -12), (15, 0, 10)), role="block")
    for seed, build in enumerate((crags, tower, curtain_wall, chapel)):
        build(level, random.Random(seed))
    stockade(level)
    Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).with_name("ruin.glb")).write_bytes(level.to_bytes())


if __name__ == "__main__":
    main()
