"""Calls of the `piton` program. Nothing here touches Blender, so it may run on a thread."""
import functools
import json
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Dict, List, Sequence

from .anchors import Anchor, read_anchors

FOUND_ERRORS = 1  # The exit status of a `validate` that ran, and does not like what it saw.


class ProgramError(Exception):
    """Its text is for the user."""


@dataclass
class Vocabulary:
    types: List[str]
    roles: List[str]


@dataclass
class Bake:
    anchors: List[Anchor]
    findings: List[Dict[str, Any]]
    metres_per_unit: float


def find(chosen: str, name: str = "piton") -> str:
    """`chosen` is the `piton` that the preferences name, or empty. The editor lies beside it."""
    found = shutil.which(name, path=str(Path(chosen).parent)) if chosen else shutil.which(name)
    if not found:
        raise ProgramError(f"`{name}` is not found. Install Piton, or name its program in the add-on's preferences.")
    return found


def run(program: str, *words: object, allowed: Sequence[int] = (0,)) -> str:
    try:
        done = subprocess.run([program, *map(str, words)], capture_output=True, encoding="utf-8", errors="replace")
    except OSError as error:
        raise ProgramError(f"{program}: cannot be run ({error.strerror}). Check the add-on's preferences.") from error
    if done.returncode not in allowed:
        raise ProgramError(done.stderr.strip() or f"{program} stopped with the status {done.returncode}.")
    return done.stdout


def profile_flags(profile: str) -> List[str]:
    return ["--profile", profile] if profile else []


@functools.lru_cache(maxsize=8)
def vocabulary(program: str, profile: str) -> Vocabulary:
    """A graph spells out its whole profile, so the types come from the bake of one triangle."""
    with tempfile.TemporaryDirectory() as folder:
        level = Path(folder) / "floor.obj"
        level.write_text("v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n")
        run(program, "bake", level, *profile_flags(profile))
        types = json.loads(graph_of(level).read_text(encoding="utf-8"))["profile"]["types"]
    role = json.loads(run(program, "schema", "edits"))["properties"]["roles"]["items"]["properties"]["role"]
    return Vocabulary([*types, "none"], role["enum"])


def graph_of(level: Path) -> Path:
    return level.with_suffix(".piton.json")


def load_anchors(program: str, level: Path) -> List[Anchor]:
    with tempfile.TemporaryDirectory() as folder:
        run(program, "export", graph_of(level), "-o", Path(folder) / "anchors.glb")
        return read_anchors((Path(folder) / "anchors.glb").read_bytes())


def bake(program: str, level: Path, profile: str, plays: bool) -> Bake:
    run(program, "bake", level, *profile_flags(profile))
    graph = graph_of(level)
    flags = ["--play"] if plays else []
    report = json.loads(run(program, "validate", graph, "--format", "json", *flags, allowed=(0, FOUND_ERRORS)))
    scale = json.loads(graph.read_text(encoding="utf-8"))["level"].get("scale", 1)
    return Bake(load_anchors(program, level), report["findings"], scale)
