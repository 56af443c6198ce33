"""Marks a level in Blender, bakes it with the `piton` program, and shows the result. It holds no rule of its own."""
import bpy

from . import operators, overlay, panels, seen, settings

bl_info = {
    "name": "Piton",
    "description": "Make a level climbable: mark, bake, and see the anchors and findings",
    "author": "The Piton contributors",
    "version": (0, 1, 0),
    "blender": (3, 4, 0),
    "location": "3D View > Sidebar > Piton",
    "category": "Game Engine",
}

glTF2ExportUserExtension = seen.glTF2ExportUserExtension

CLASSES = (*settings.CLASSES, *operators.CLASSES, *panels.CLASSES)


def register() -> None:
    for kind in CLASSES:
        bpy.utils.register_class(kind)
    bpy.types.Scene.piton = bpy.props.PointerProperty(type=settings.SceneSettings)
    overlay.register()


def unregister() -> None:
    overlay.unregister()
    del bpy.types.Scene.piton
    for kind in reversed(CLASSES):
        bpy.utils.unregister_class(kind)
