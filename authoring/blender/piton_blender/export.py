"""Exports the scene as Piton wants it."""
import os
import tempfile
from pathlib import Path

import bpy
import numpy

from .program import ProgramError
from .seen import as_seen


def export_level(context: bpy.types.Context, level: Path) -> None:
    """The level is replaced in one go, since the editor may be watching it."""
    settings = context.scene.piton
    if level.exists() and settings.exported != level.name and not settings.level:
        raise ProgramError(f"{level} is there already, and is not from this scene. To replace it, name it as Level.")
    # The exporter of Blender 3.4 uses a name that NumPy 1.24 has dropped.
    if "bool" not in vars(numpy):
        setattr(numpy, "bool", bool)
    if context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    try:
        with tempfile.TemporaryDirectory(dir=level.parent) as folder, as_seen(context):
            draft = Path(folder) / level.name
            bpy.ops.export_scene.gltf(filepath=str(draft), export_format="GLB", export_extras=True, export_apply=True,
                                      use_mesh_edges=True, use_active_scene=True, use_visible=True)
            os.replace(draft, level)
    except (OSError, RuntimeError) as error:
        raise ProgramError(f"{level}: cannot be exported ({error}). Check its folder.") from error
    settings.exported = level.name
