"""The panel in the 3D view's sidebar."""
import textwrap

import bpy

from . import program, settings
from .operators import split_tags

ICONS = {"error": "CANCEL", "warning": "ERROR", "note": "INFO"}
PIXELS_PER_LETTER = 7


class ChoiceMenu:
    """The words that the program knows for one mark."""
    key = ""
    layout: bpy.types.UILayout

    def draw(self, context: bpy.types.Context) -> None:
        try:
            known = program.vocabulary(settings.program_named(context), settings.profile_path(context))
        except program.ProgramError as error:
            self.layout.label(text=str(error), icon="ERROR")
            return
        for word in ("", *(known.types if self.key == "type" else known.roles)):
            mark = self.layout.operator("piton.mark", text=word or "(unmarked)")
            mark.key = self.key
            mark.value = word


class PITON_MT_type(ChoiceMenu, bpy.types.Menu):
    bl_label = "Type"
    key = "type"


class PITON_MT_role(ChoiceMenu, bpy.types.Menu):
    bl_label = "Role"
    key = "role"


class PITON_UL_findings(bpy.types.UIList):
    def draw_item(self, context: bpy.types.Context, layout: bpy.types.UILayout, data: object, item: settings.Finding,
                  icon: int, active_data: object, active_property: str) -> None:
        layout.label(text=item.code, icon=ICONS.get(item.severity, "INFO"))


class Sidebar:
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Piton"


class PITON_PT_marks(Sidebar, bpy.types.Panel):
    bl_label = "Marks"

    def draw(self, context: bpy.types.Context) -> None:
        thing = context.active_object
        if thing not in context.selected_objects:
            self.layout.label(text="Select meshes, curves or empties.")
            return
        for key in ("type", "role"):
            row = self.layout.split(factor=0.3)
            row.label(text=key.capitalize())
            row.menu("PITON_MT_" + key, text=str(thing.get("piton_" + key, "(unmarked)")))
        is_body = bool(thing.get("piton_body"))
        body = self.layout.operator("piton.mark", text="Moving body", depress=is_body)
        body.key = "body"
        body.value = "" if is_body else "1"
        for tag in split_tags(thing.get("piton_tags", "")):
            remove = self.layout.operator("piton.tag", text=tag, icon="X")
            remove.tag = tag
            remove.change = "REMOVE"
        self.layout.operator("piton.tag", icon="ADD").change = "ADD"


class PITON_PT_bake(Sidebar, bpy.types.Panel):
    bl_label = "Bake"

    def draw(self, context: bpy.types.Context) -> None:
        own = context.scene.piton
        for name in ("level", "profile", "plays"):
            self.layout.prop(own, name)
        self.layout.operator("piton.bake", icon="PLAY")
        self.layout.operator("piton.open_editor", icon="WINDOW")
        self.layout.prop(own, "shows_anchors")
        self.layout.prop(own, "shows_hidden")
        self.layout.label(text=own.summary)
        if not own.findings:
            return
        self.layout.template_list("PITON_UL_findings", "", own, "findings", own, "finding", rows=4)
        if 0 <= own.finding < len(own.findings):
            column = self.layout.column(align=True)
            letters = max(10, int(context.region.width / context.preferences.system.ui_scale / PIXELS_PER_LETTER))
            for line in textwrap.wrap(own.findings[own.finding].message, letters):
                column.label(text=line)


CLASSES = (PITON_MT_type, PITON_MT_role, PITON_UL_findings, PITON_PT_marks, PITON_PT_bake)
