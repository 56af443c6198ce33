"""Uses the add-on's zip as an artist would, in Blender's own window. Its arguments are: ZIP PITON FOLDER."""
import json
import os
import sys
import time
import traceback
from pathlib import Path

import bpy

archive, piton, folder = sys.argv[sys.argv.index("--") + 1:]
folder = Path(folder)


def add_box(name, low, high):
    bpy.ops.mesh.primitive_cube_add(size=1, location=[(a + b) / 2 for a, b in zip(low, high)])
    bpy.context.object.scale = [b - a for a, b in zip(low, high)]
    bpy.context.object.name = name


def add_curve(name, points):
    curve = bpy.data.curves.new(name, "CURVE")
    curve.dimensions = "3D"
    spline = curve.splines.new("POLY")
    spline.points.add(len(points) - 1)
    for point, place in zip(spline.points, points):
        point.co = (*place, 1)
    thing = bpy.data.objects.new(name, curve)
    bpy.context.collection.objects.link(thing)
    bpy.ops.object.select_all(action="DESELECT")
    thing.select_set(True)
    bpy.context.view_layer.objects.active = thing


def build_level():
    bpy.ops.object.select_all(action="SELECT")
    bpy.ops.object.delete()
    add_box("Floor", (-8, -8, -1), (8, 8, 0))
    add_box("Wall", (-3, 0, 0), (3, 2, 2.4))
    bpy.ops.piton.tag(tag="wet, old")
    bpy.ops.piton.tag(tag="old", change="REMOVE")
    add_box("Statue", (5, 0, 0), (6, 1, 2))
    bpy.ops.piton.mark(key="role", value="block")
    bpy.ops.object.empty_add(location=(-5, -4, 3))
    bpy.context.object.name = "Adrift"
    bpy.ops.piton.mark(key="type", value="hold")
    add_curve("Drain", [(2, -0.1, 0.3), (2, -0.1, 2.3)])
    bpy.ops.piton.mark(key="type", value="pipe")
    bpy.ops.piton.tag(tag="rusty")


def move_to(collection):
    thing = bpy.context.object
    thing.users_collection[0].objects.unlink(thing)
    collection.objects.link(thing)
    return thing


def new_collection(name):
    collection = bpy.data.collections.new(name)
    bpy.context.scene.collection.children.link(collection)
    return collection


def add_scatter(name, location):
    """Geometry Nodes put a cube of 2 m on each of two points."""
    points = bpy.data.meshes.new(name)
    points.from_pydata([(0, 0, 0), (4, 0, 0)], [], [])
    thing = bpy.data.objects.new(name, points)
    thing.location = location
    thing["piton_tags"] = "scattered"
    bpy.context.collection.objects.link(thing)
    tree = bpy.data.node_groups.new(name, "GeometryNodeTree")
    tree.inputs.new("NodeSocketGeometry", "Geometry")
    tree.outputs.new("NodeSocketGeometry", "Geometry")
    kinds = ("NodeGroupInput", "GeometryNodeMeshCube", "GeometryNodeInstanceOnPoints", "NodeGroupOutput")
    source, cube, scatter, result = map(tree.nodes.new, kinds)
    cube.inputs["Size"].default_value = (2, 2, 2)
    tree.links.new(source.outputs[0], scatter.inputs["Points"])
    tree.links.new(cube.outputs[0], scatter.inputs["Instance"])
    tree.links.new(scatter.outputs[0], result.inputs[0])
    thing.modifiers.new(name, "NODES").node_group = tree


def add_things_out_of_sight():
    add_box("Lawn", (-30, 10, -1), (30, 30, 0))
    for name, x in (("HiddenCutter", -25), ("WireCutter", -20)):
        add_box(name, (x, 15, 0), (x + 2, 17, 2))
        bpy.data.objects["Wall"].modifiers.new(name, "BOOLEAN").object = bpy.context.object
    bpy.data.objects["HiddenCutter"].hide_set(True)
    bpy.data.objects["WireCutter"].display_type = "WIRE"
    add_box("Draft", (-15, 15, 0), (-13, 17, 2))
    move_to(new_collection("Old"))
    kit = new_collection("Kit")
    add_box("KitCrate", (-10, 15, 0), (-8, 17, 2))
    move_to(kit)
    add_box("KitCutter", (-5, 15, 0), (-3, 17, 2))
    move_to(kit).hide_viewport = True
    for name in ("Old", "Kit"):
        bpy.context.view_layer.layer_collection.children[name].exclude = True
    bpy.ops.object.collection_instance_add(collection="Kit", location=(0, 8, 0))
    add_box("Rock", (0, 15, 0), (2, 17, 2.2))
    add_box("UCX_Rock", (0, 15, 0), (2, 17, 1.8))
    bpy.context.object.hide_set(True)
    add_scatter("Scatter", (10, 16, 1))


def check_only_what_is_seen_is_baked(anchors):
    def tops(stem):
        return {(round(a["points"][0][1], 1), round(-a["points"][0][2])) for a in anchors if a["id"].startswith(stem)}
    assert not any(tops(stem) for stem in ("HiddenCutter", "WireCutter", "Draft", "KitCutter")), anchors
    assert tops("KitCrate") == {(2, 23), (2, 25)}, tops("KitCrate")
    assert tops("Rock") == {(1.8, 15), (1.8, 17)}, tops("Rock")
    assert tops("Scatter#1") == tops("Scatter#2") == {(2, 15), (2, 17)}, tops("Scatter")
    assert all(a["tags"] == ["scattered"] for a in anchors if a["id"].startswith("Scatter"))
    assert bpy.data.objects["UCX_Rock"].hide_get() and "Scatter#1" not in bpy.data.objects


def error_of(operator):
    try:
        operator()
    except RuntimeError as error:
        return str(error)
    return ""


def use():
    """It yields wherever the window must draw or handle events."""
    bpy.ops.preferences.addon_install(filepath=archive)
    bpy.ops.preferences.addon_enable(module="piton_blender")
    from piton_blender import overlay, program
    preferences = bpy.context.preferences.addons["piton_blender"].preferences
    build_level()
    add_things_out_of_sight()
    preferences.program = str(folder / "nowhere/piton")
    assert "is not found" in error_of(bpy.ops.piton.bake)
    preferences.program = piton
    assert "Save the blend file first" in error_of(bpy.ops.piton.bake)
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "yard.blend"))
    (folder / "yard.glb").write_text("somebody's own export")
    assert "is there already" in error_of(bpy.ops.piton.bake)
    (folder / "yard.glb").unlink()
    known = program.vocabulary(piton, "")
    assert "ladder" in known.types and "block" in known.roles

    assert bpy.ops.piton.bake("INVOKE_DEFAULT") == {"RUNNING_MODAL"}
    own = bpy.context.scene.piton
    while own.summary == "Baking…":
        yield
    anchors = {a["id"]: a for a in json.loads((folder / "yard.piton.json").read_text())["anchors"]}
    assert anchors["Drain"]["type"] == "pipe" and anchors["Drain"]["tags"] == ["rusty"], anchors
    assert any(name.startswith("Wall") and anchor["tags"] == ["wet"] for name, anchor in anchors.items())
    assert not any(name.startswith("Statue") for name in anchors)
    check_only_what_is_seen_is_baked(list(anchors.values()))
    drain = next(a for a in overlay.anchors[bpy.context.scene.name] if a.name == "Drain")
    assert all(abs(x - 2) + abs(y + 0.1) < 1e-3 for x, y, _ in drain.ends), drain

    space = next(area for area in bpy.context.screen.areas if area.type == "VIEW_3D").spaces.active
    own.finding = [finding.code for finding in own.findings].index("floating-anchor")
    assert all(abs(a - b) < 0.01 for a, b in zip(space.region_3d.view_location, (-5, -4, 3)))
    space.region_3d.view_location = (0, 0, 1)
    space.region_3d.view_distance = 18
    space.show_region_ui = True
    yield
    sidebar = next(region for region in bpy.context.area.regions if region.type == "UI")
    tab = {"x": sidebar.x + sidebar.width - 10, "y": sidebar.y + sidebar.height - 170}
    for kind, value in (("MOUSEMOVE", "NOTHING"), ("LEFTMOUSE", "PRESS"), ("LEFTMOUSE", "RELEASE")):
        bpy.context.window.event_simulate(kind, value, **tab)
    for _ in range(5):
        yield
    assert overlay.batches, "the anchors were not drawn"
    bpy.ops.screen.screenshot(filepath=str(folder / "blender.png"))

    assert bpy.ops.piton.bake() == {"FINISHED"}
    (folder / "piton").symlink_to(piton)
    (folder / "piton-editor").write_text(f'#!/bin/sh\necho "$1" >"{folder}/opened"\n')
    (folder / "piton-editor").chmod(0o755)
    preferences.program = str(folder / "piton")
    bpy.ops.piton.open_editor()
    while not (folder / "opened").exists():
        yield
    bpy.ops.preferences.addon_disable(module="piton_blender")
    assert not hasattr(bpy.types.Scene, "piton")


steps = use()
deadline = time.monotonic() + 300


def tick():
    window = bpy.context.window_manager.windows[0]
    area = next(area for area in window.screen.areas if area.type == "VIEW_3D")
    try:
        assert time.monotonic() < deadline, "it hangs"
        with bpy.context.temp_override(window=window, screen=window.screen, area=area):
            next(steps)
        return 0.3
    except StopIteration:
        print("The add-on works.", flush=True)
        os._exit(0)
    except Exception:
        traceback.print_exc()
        sys.stderr.flush()
        os._exit(1)


bpy.context.preferences.view.show_splash = False
bpy.app.timers.register(tick, first_interval=1, persistent=True)
