"""The buttons."""
import subprocess
from concurrent.futures import Future, ThreadPoolExecutor
from typing import List, Set

import bpy
from bpy.props import EnumProperty, StringProperty

from . import overlay, program, settings
from .anchors import in_blender
from .export import export_level

SECONDS_BETWEEN_LOOKS = 0.2


def set_mark(context: bpy.types.Context, key: str, value: str) -> None:
    for thing in context.selected_objects:
        if value:
            thing["piton_" + key] = value
        else:
            thing.pop("piton_" + key, None)
        thing.update_tag()


class Mark(bpy.types.Operator):
    """Mark the selected meshes, curves and empties"""
    bl_idname = "piton.mark"
    bl_label = "Mark"
    bl_options = {"UNDO"}
    key: StringProperty()
    value: StringProperty()

    def execute(self, context: bpy.types.Context) -> Set[str]:
        set_mark(context, self.key, self.value)
        return {"FINISHED"}


class Tag(bpy.types.Operator):
    """Add a tag to the selected objects, or take it from them. Each keeps its other tags"""
    bl_idname = "piton.tag"
    bl_label = "Add a tag"
    bl_options = {"UNDO"}
    bl_property = "tag"
    tag: StringProperty(name="Tag")
    change: EnumProperty(items=[("ADD", "Add", ""), ("REMOVE", "Remove", "")], options={"HIDDEN", "SKIP_SAVE"})

    def invoke(self, context: bpy.types.Context, _: bpy.types.Event) -> Set[str]:
        return set(context.window_manager.invoke_props_dialog(self)) if self.change == "ADD" else self.execute(context)

    def execute(self, context: bpy.types.Context) -> Set[str]:
        named = split_tags(self.tag)
        for thing in context.selected_objects:
            tags = [tag for tag in split_tags(thing.get("piton_tags", "")) if tag not in named]
            thing["piton_tags"] = ",".join(tags + named if self.change == "ADD" else tags)
            if not thing["piton_tags"]:
                del thing["piton_tags"]
            thing.update_tag()
        return {"FINISHED"}


def split_tags(text: object) -> List[str]:
    return str(text).replace(",", " ").split()


def present(scene: bpy.types.Scene, bake: program.Bake) -> None:
    overlay.show(scene, bake.anchors)
    scene.piton.findings.clear()
    scene.piton.finding = -1
    for found in sorted(bake.findings, key=lambda finding: bool(finding["severity"] != "error")):
        row = scene.piton.findings.add()
        row.code = found["code"]
        row.severity = found["severity"]
        row.message = found["message"]
        row.has_place = "at" in found
        row.place = in_blender([part / bake.metres_per_unit for part in found.get("at", (0, 0, 0))])
    scene.piton.summary = f"Anchors: {len(bake.anchors)}. Findings: {len(bake.findings)}."


class Bake(bpy.types.Operator):
    """Export the scene, find what can be climbed, and check it"""
    bl_idname = "piton.bake"
    bl_label = "Bake"
    running: List["Future[program.Bake]"] = []

    @classmethod
    def poll(cls, _: bpy.types.Context) -> bool:
        return all(job.done() for job in cls.running)

    def start(self, context: bpy.types.Context) -> bool:
        try:
            piton = settings.program_named(context)
            level = settings.level_path(context)
            export_level(context, level)
        except program.ProgramError as error:
            self.report({"ERROR"}, str(error))
            return False
        program.vocabulary.cache_clear()
        self.scene = context.scene
        self.scene.piton.summary = "Baking…"
        pool = ThreadPoolExecutor(1)
        Bake.running = [pool.submit(program.bake, piton, level, settings.profile_path(context), self.scene.piton.plays)]
        pool.shutdown(wait=False)
        return True

    def finish(self) -> Set[str]:
        try:
            present(self.scene, Bake.running[0].result())
        except program.ProgramError as error:
            self.scene.piton.summary = "The bake failed."
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        return {"FINISHED"}

    def execute(self, context: bpy.types.Context) -> Set[str]:
        """From a script, it waits for the bake."""
        return self.finish() if self.start(context) else {"CANCELLED"}

    def invoke(self, context: bpy.types.Context, _: bpy.types.Event) -> Set[str]:
        """From the button, Blender stays usable meanwhile."""
        if not self.start(context):
            return {"CANCELLED"}
        self.timer = context.window_manager.event_timer_add(SECONDS_BETWEEN_LOOKS, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: bpy.types.Context, _: bpy.types.Event) -> Set[str]:
        if not Bake.running[0].done():
            return {"PASS_THROUGH"}
        context.window_manager.event_timer_remove(self.timer)
        # An undo meanwhile has replaced the scene that was noted.
        self.scene = context.scene
        return self.finish()


class OpenEditor(bpy.types.Operator):
    """Open the level in Piton's editor. It follows each later bake from here"""
    bl_idname = "piton.open_editor"
    bl_label = "Open the editor"

    def execute(self, context: bpy.types.Context) -> Set[str]:
        try:
            graph = program.graph_of(settings.level_path(context))
            if not graph.exists():
                raise program.ProgramError("Bake first.")
            subprocess.Popen([settings.program_named(context, "piton-editor"), str(graph)], start_new_session=True)
        except (program.ProgramError, OSError) as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        return {"FINISHED"}


CLASSES = (Mark, Tag, Bake, OpenEditor)
