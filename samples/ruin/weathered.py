"""Rough shapes: rock, masonry, tiles and railings."""
import math
import random
from collections.abc import Callable, Sequence

from glb import Polygon, Vector, box, loft


def shaken(polygons: Sequence[Polygon], most: float, dice: random.Random) -> list[Polygon]:
    """Each vertex moved by up to `most` along each axis. Faces that share one stay joined."""
    corners = dict.fromkeys(tuple(p) for polygon in polygons for p in polygon)
    moved = {p: [x + most * (2 * dice.random() - 1) for x in p] for p in corners}
    return [[moved[tuple(p)] for p in polygon] for polygon in polygons]


def rock(x: float, z: float, radius: float, height: float, dice: random.Random) -> list[Polygon]:
    """A lobed crag that leans back to a rounded shoulder, in facets about 30 cm across."""
    shoulder = min(0.3, radius / 2)
    layers = math.ceil(height / 0.4)
    outline = [(radius + 0.07 * height * (1 - i / layers), (height - shoulder) * i / layers - 0.1 * (i == 0))
               for i in range(layers)]
    outline += [(radius - shoulder * (1 - math.cos(a)), height - shoulder * (1 - math.sin(a)))
                for a in (0, math.pi / 6, math.pi / 3, math.pi / 2)]
    outline += [((radius - shoulder) * share, height) for share in (0.7, 0.3)]
    sides = max(7, round(2 * math.pi * radius / 0.3))
    phase = 6 * dice.random()
    turns = [2 * math.pi * i / sides for i in range(sides)]
    lobes = [1 + 0.1 * math.sin(2 * t + phase) + 0.06 * math.sin(3 * t - phase) for t in turns]
    rings = [[(x + r * lobe * math.sin(t), y * (1 + 0.04 * r / radius * math.cos(3 * t)), z + r * lobe * math.cos(t))
              for t, lobe in zip(turns, lobes)] for r, y in outline]
    return shaken(loft(rings), 0.025, dice)


def masonry(low: Vector, high: Vector, dice: random.Random,
            stands: Callable[[float, float], bool] = lambda along, y: True) -> list[Polygon]:
    """A wall of uneven stones with open joints. A stone is laid where `stands` is true of its middle."""
    axis = 0 if high[0] - low[0] > high[2] - low[2] else 2
    courses = round((high[1] - low[1]) / 0.45)
    count = round((high[axis] - low[axis]) / 0.8)
    stones: list[Polygon] = []
    for course in range(courses):
        bottom, top = (low[1] + (high[1] - low[1]) * (course + k) / courses for k in (0, 1))
        joints = [0, *(i - 0.5 * (course % 2) for i in range(1, count + course % 2)), count]
        ends = [low[axis] + (high[axis] - low[axis]) * joint / count for joint in joints]
        for start, end in zip(ends, ends[1:]):
            near, far = [low[0], bottom, low[2]], [high[0], top, high[2]]
            near[axis], far[axis] = start + 0.008, end - 0.008
            if stands((start + end) / 2, (bottom + top) / 2):
                stones += shaken(box(near, far), 0.018, dice)
    return stones


def tiles(left: float, right: float, eave: Sequence[float], ridge: Sequence[float]) -> list[Polygon]:
    """Half-round tiles from an eave that faces +Z up to the ridge, each given as (y, z)."""
    arc = [math.pi * k / 4 for k in range(5)]
    middles = [left + 0.125 + 0.25 * i for i in range(round((right - left) / 0.25))]
    return [face for x in middles
            for face in loft([[(x + 0.11 * math.cos(a), y + 0.06 * math.sin(a), z) for a in arc]
                              for y, z in (ridge, eave)])]


def pales(start: Vector, end: Vector, height: float, width: float, pitch: float) -> list[Polygon]:
    """Upright boards 3 cm thick, in a row that runs along X or Z."""
    count = round(math.dist(start, end) / pitch)
    half_x, half_z = (width / 2, 0.015) if start[2] == end[2] else (0.015, width / 2)
    feet = [[a + (b - a) * (i + 0.5) / count for a, b in zip(start, end)] for i in range(count)]
    return [face for x, y, z in feet for face in box((x - half_x, y, z - half_z), (x + half_x, y + height, z + half_z))]
