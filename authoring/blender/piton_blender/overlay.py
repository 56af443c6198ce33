"""Draws the anchors over the level. They are no objects, so they are never exported, selected or saved."""
from typing import Any, Dict, List, Tuple

import bpy
import gpu
from gpu_extras.batch import batch_for_shader
from mathutils import Matrix

from .anchors import Anchor

LINE_PIXELS = 4
POINT_PIXELS = 10
# Drawn this much nearer to the eye, as a share of their distance, so that their own edge does not hide them.
LIFT = 0.004
# On Vulkan and Metal only the shader can give a point its size. Blender has had a shader that does since 4.5.
POINT_SHADER = "POINT_FLAT_COLOR" if bpy.app.version >= (4, 5, 0) else "SMOOTH_COLOR"

anchors: Dict[str, List[Anchor]] = {}  # By the scene's name.
batches: Dict[str, List[Tuple[Any, Any]]] = {}
handlers: List[Any] = []


def show(scene: bpy.types.Scene, baked: List[Anchor]) -> None:
    anchors[scene.name] = baked
    batches.pop(scene.name, None)
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            area.tag_redraw()


def batch_of(kind: str, shader_name: str, some: List[Anchor]) -> Tuple[Any, Any]:
    shader = gpu.shader.from_builtin(("3D_" if bpy.app.version < (4, 0, 0) else "") + shader_name)
    content = {
        "pos": [end for anchor in some for end in anchor.ends],
        "color": [(*anchor.colour, 1) for anchor in some for _ in anchor.ends],
    }
    return shader, batch_for_shader(shader, kind, content)


def draw() -> None:
    scene = bpy.context.scene
    if not scene.piton.shows_anchors or not anchors.get(scene.name):
        return
    if scene.name not in batches:
        batches[scene.name] = [
            batch_of("LINES", "POLYLINE_SMOOTH_COLOR", [a for a in anchors[scene.name] if len(a.ends) > 1]),
            batch_of("POINTS", POINT_SHADER, [a for a in anchors[scene.name] if len(a.ends) == 1]),
        ]
    (line_shader, lines), (point_shader, points) = batches[scene.name]
    gpu.state.depth_test_set("NONE" if scene.piton.shows_hidden else "LESS_EQUAL")
    gpu.state.point_size_set(POINT_PIXELS)
    with gpu.matrix.push_pop():
        gpu.matrix.load_matrix(Matrix.Scale(1 - LIFT, 4) @ gpu.matrix.get_model_view_matrix())
        line_shader.bind()
        line_shader.uniform_float("viewportSize", (bpy.context.region.width, bpy.context.region.height))
        line_shader.uniform_float("lineWidth", LINE_PIXELS)
        lines.draw(line_shader)
        point_shader.bind()
        if POINT_SHADER == "POINT_FLAT_COLOR":
            point_shader.uniform_float("size", POINT_PIXELS)
        points.draw(point_shader)
    gpu.state.depth_test_set("NONE")


@bpy.app.handlers.persistent  # type: ignore[misc]
def forget(*_: object) -> None:
    anchors.clear()
    batches.clear()


def register() -> None:
    handlers.append(bpy.types.SpaceView3D.draw_handler_add(draw, (), "WINDOW", "POST_VIEW"))
    bpy.app.handlers.load_pre.append(forget)


def unregister() -> None:
    bpy.app.handlers.load_pre.remove(forget)
    bpy.types.SpaceView3D.draw_handler_remove(handlers.pop(), "WINDOW")
    forget()
