"""Writes cove.glb: a quay, a channel to swim, and a cliff that only a grappling hook gets up."""
import sys
from pathlib import Path

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent / "courtyard"))
from glb import Glb, box  # noqa: E402


def cove() -> Glb:
    glb = Glb({"stone": (0.5, 0.48, 0.44), "rock": (0.3, 0.28, 0.26), "sand": (0.6, 0.52, 0.36)})
    glb.solid("Seabed", "sand", box((-7, -6, -36), (7, -5, 8)))
    glb.solid("Quay", "stone", box((-6, -5, 0), (6, 0, 7)))
    glb.solid("Bank", "stone", box((-6, -5, -30), (6, 0, -22)))
    glb.solid("Cliff", "rock", box((-6, -5, -36), (6, 8, -30)))
    for name, low, high in (("West", (-7, -5, -36), (-6, 12, 8)), ("East", (6, -5, -36), (7, 12, 8)),
                            ("South", (-6, -5, 7), (6, 12, 8)), ("North", (-7, -5, -37), (7, 12, -36))):
        glb.solid(name, "rock", box(low, high), role="block")
    return glb


if __name__ == "__main__":
    Path(sys.argv[1] if len(sys.argv) > 1 else HERE / "cove.glb").write_bytes(cove().to_bytes())
