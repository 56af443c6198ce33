"""Writes course.glb: a lane with a vault, a slide, a climb, a rope, a double jump and a glide.

The browser game loads course.piton. After a change, run `piton bake course.glb` and `piton cook course.piton.json`.
"""
import sys
from pathlib import Path

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent / "courtyard"))
from glb import Glb, box  # noqa: E402


def course() -> Glb:
    glb = Glb({"stone": (0.5, 0.47, 0.42), "brick": (0.42, 0.2, 0.13), "wood": (0.3, 0.18, 0.08),
               "grass": (0.2, 0.33, 0.12), "gold": (0.9, 0.6, 0.08)})
    glb.solid("Lawn", "grass", box((-3, -8, -24), (3, 0, 6)), role="block")
    for name, x in (("West", -3.4), ("East", 3)):
        glb.solid(name, "stone", box((x, -8, -24), (x + 0.4, 3.6, 6)), role="block")
    glb.solid("Hurdle", "brick", box((-3, 0, -6.4), (3, 1, -6)))
    glb.solid("Gate", "wood", box((-3, 0.9, -16.3), (3, 3.6, -16)), role="block")
    glb.solid("Terrace", "brick", box((-3.4, -8, -28), (3.4, 2.9, -24)))
    glb.solid("Tower", "stone", box((-3.4, -8, -35), (3.4, 7, -28)))
    rungs = [polygon for i in range(13)
             for polygon in box((-0.3, 3.2 + 0.3 * i, -27.92), (0.3, 3.24 + 0.3 * i, -27.88))]
    rails = [polygon for x in (-0.34, 0.3) for polygon in box((x, 2.9, -27.93), (x + 0.04, 7, -27.87))]
    glb.solid("Ladder", "wood", rungs + rails)
    glb.solid("Gantry", "wood", box((-4.4, 13, -38.2), (4.4, 13.4, -37.8)), role="block")
    for name, x in (("WestPost", -4.4), ("EastPost", 4)):
        glb.solid(name, "wood", box((x, -8, -38.2), (x + 0.4, 13, -37.8)), role="block")
    glb.solid("Pier", "brick", box((-3, -8, -50), (3, 6, -42)))
    glb.solid("Stack", "stone", box((-3, -8, -61), (3, 6, -55)))
    glb.solid("Island", "grass", box((-6, -8, -88), (6, 0, -74)))
    glb.solid("Finish", "gold", box((-6, 0, -86), (6, 0.04, -82)), role="ignore")
    return glb


if __name__ == "__main__":
    Path(sys.argv[1] if len(sys.argv) > 1 else HERE / "course.glb").write_bytes(course().to_bytes())
