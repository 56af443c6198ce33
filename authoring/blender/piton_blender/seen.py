"""Makes the glTF exporter write what the designer sees. Alone, it also writes what is hidden, and drops instances."""
import re
from contextlib import ExitStack, contextmanager
from typing import Any, Dict, Iterator, Set

import bpy

COLLISION_NAME = re.compile(r"^(ucx|ubx|ucp|usp|mcdcx)_|[-_$](conv)?col(only)?[._\d ]*$", re.IGNORECASE)
SHAPES = {"MESH", "CURVE", "SURFACE", "FONT", "META"}

# The objects whose meshes the export under way leaves out.
unseen: Set[bpy.types.Object] = set()


class glTF2ExportUserExtension:
    """The exporter finds this by its name. Its own test of visibility passes all that is in an instanced collection."""

    def gather_node_hook(self, node: Any, thing: bpy.types.Object, _: Any) -> None:
        if thing in unseen:
            node.mesh = None


def is_meant_for_piton(thing: bpy.types.Object) -> bool:
    """Designers hide collision, invisible walls and markers, to see what they are doing."""
    is_marker = thing.type == "EMPTY" and ("piton_type" in thing or thing.name.lower().startswith(("anchor", "piton")))
    return is_marker or "piton_role" in thing or COLLISION_NAME.search(thing.name) is not None


def find_cutters() -> Set[bpy.types.Object]:
    """A Boolean's operand that is drawn as an outline is there only to cut."""
    operands: Set[bpy.types.Object] = set()
    for modifier in (each for thing in bpy.data.objects for each in thing.modifiers if each.type == "BOOLEAN"):
        if modifier.operand_type == "OBJECT":
            operands.add(modifier.object)
        elif modifier.collection:
            operands.update(modifier.collection.all_objects)
    return {thing for thing in operands if thing and thing.display_type in ("WIRE", "BOUNDS")}


def reveal(thing: bpy.types.Object, shown: bpy.types.Collection, undo: ExitStack) -> None:
    shown.objects.link(thing)
    undo.callback(thing.hide_set, thing.hide_get())
    undo.callback(setattr, thing, "hide_viewport", thing.hide_viewport)
    thing.hide_viewport = False
    thing.hide_set(False)


def realise_instances(context: bpy.types.Context, shown: bpy.types.Collection, undo: ExitStack) -> None:
    """Each instance that Geometry Nodes make becomes a child of its object, and so has that object's marks."""
    meshes: Dict[int, bpy.types.Mesh] = {}
    wanted = []
    for instance in context.evaluated_depsgraph_get().object_instances:
        source = instance.object
        if not instance.is_instance or instance.parent.instance_type != "NONE" or source.type != "MESH":
            continue
        owner = instance.parent.original
        # A curve's own surface comes as an instance too, and the exporter has that.
        if source.original == owner and owner.type != "MESH" and instance.matrix_world == owner.matrix_world:
            continue
        key = source.data.as_pointer()
        if key not in meshes:
            meshes[key] = source.data.copy()
            undo.callback(bpy.data.meshes.remove, meshes[key])
        marks = {name: value for name, value in source.original.items() if name.startswith("piton_")}
        wanted.append((owner, source.original.name, meshes[key], instance.matrix_world.copy(), marks))
    for number, (owner, name, mesh, matrix, marks) in enumerate(wanted):
        thing = bpy.data.objects.new(f"{name}#{number + 1}", mesh)
        undo.callback(bpy.data.objects.remove, thing)
        thing.parent = owner
        thing.matrix_parent_inverse = owner.matrix_world.inverted_safe() @ matrix
        for mark, value in marks.items():
            if name != owner.name:
                thing[mark] = value
        shown.objects.link(thing)


@contextmanager
def as_seen(context: bpy.types.Context) -> Iterator[None]:
    """Within it, export with `use_visible`. Afterwards the scene is as it was."""
    with ExitStack() as undo:
        shown = bpy.data.collections.new("Piton's export")
        undo.callback(bpy.data.collections.remove, shown)
        context.scene.collection.children.link(shown)
        realise_instances(context, shown, undo)
        for thing in list(context.view_layer.objects):
            if not thing.visible_get() and is_meant_for_piton(thing):
                reveal(thing, shown, undo)
        context.view_layer.update()
        drawn = {instance.object.original for instance in context.evaluated_depsgraph_get().object_instances}
        hidden = {thing for thing in bpy.data.objects if thing.type in SHAPES and thing not in drawn}
        undo.callback(unseen.clear)
        unseen.update(thing for thing in hidden | find_cutters() if not is_meant_for_piton(thing))
        yield
