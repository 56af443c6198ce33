"""What the add-on keeps: in the preferences, and with each scene."""
from pathlib import Path

import bpy
from bpy.props import BoolProperty, CollectionProperty, FloatVectorProperty, IntProperty, StringProperty

from . import program

VIEW_DISTANCE = 7  # Metres from a finding that has been flown to.
# Since 4.5, a path may start with "//", for the folder of the blend file, only if its property says so.
RELATIVE = {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5, 0) else set()


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __package__
    program: StringProperty(name="The piton program", subtype="FILE_PATH",
                            description="Leave it empty if `piton` is on the PATH")

    def draw(self, _: bpy.types.Context) -> None:
        self.layout.prop(self, "program")


class Finding(bpy.types.PropertyGroup):
    code: StringProperty()
    severity: StringProperty()
    message: StringProperty()
    has_place: BoolProperty()
    place: FloatVectorProperty(size=3)


def fly_to_finding(settings: "SceneSettings", context: bpy.types.Context) -> None:
    if not 0 <= settings.finding < len(settings.findings) or not settings.findings[settings.finding].has_place:
        return
    for area in context.screen.areas if context.screen else []:
        if area.type != "VIEW_3D":
            continue
        view = area.spaces.active.region_3d
        if view.view_perspective == "CAMERA":
            view.view_perspective = "PERSP"
        view.view_location = settings.findings[settings.finding].place
        view.view_distance = VIEW_DISTANCE


class SceneSettings(bpy.types.PropertyGroup):
    level: StringProperty(name="Level", subtype="FILE_PATH", options=RELATIVE,
                          description="The GLB to export. By default it is beside the blend file, and named like it")
    profile: StringProperty(name="Profile", subtype="FILE_PATH", options=RELATIVE,
                            description="What the character can do")
    plays: BoolProperty(name="Have a bot play every move")
    shows_anchors: BoolProperty(name="Show anchors", default=True)
    shows_hidden: BoolProperty(name="Through walls")
    exported: StringProperty(description="The name of the file that the last bake wrote, and the next may replace")
    summary: StringProperty()
    findings: CollectionProperty(type=Finding)
    finding: IntProperty(name="Finding", default=-1, update=fly_to_finding)


def program_named(context: bpy.types.Context, name: str = "piton") -> str:
    chosen = context.preferences.addons[__package__].preferences.program
    return program.find(bpy.path.abspath(chosen) if chosen else "", name)


def profile_path(context: bpy.types.Context) -> str:
    return str(bpy.path.abspath(context.scene.piton.profile)) if context.scene.piton.profile else ""


def level_path(context: bpy.types.Context) -> Path:
    chosen = context.scene.piton.level
    if not bpy.data.filepath and not (chosen and Path(chosen).is_absolute() and not chosen.startswith("//")):
        raise program.ProgramError("Save the blend file first, or set Level to the full path of a GLB.")
    return Path(bpy.path.abspath(chosen) if chosen else bpy.data.filepath).with_suffix(".glb")


CLASSES = (Preferences, Finding, SceneSettings)
