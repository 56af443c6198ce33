// Rapier's shapes as triangles.
import type * as Rapier from "@dimforge/rapier3d-compat";
import type { Quat, Triangles, Vec3 } from "./types.js";

/** The values of Rapier's ShapeType, which cannot be imported without loading Rapier itself. */
const Kind = {
    ball: 0,
    cuboid: 1,
    capsule: 2,
    triangle: 5,
    mesh: 6,
    heightfield: 7,
    compound: 8,
    hull: 9,
    cylinder: 10,
    cone: 11,
    roundCuboid: 12,
    roundTriangle: 13,
    roundCylinder: 14,
    roundCone: 15,
    roundHull: 16,
    halfSpace: 17,
    voxels: 18,
};

const SIDES = 32;
/** In metres: how far a half space reaches. */
const HALF_SPACE_REACH = 10_000;

function rotated(q: Quat, v: Vec3): Vec3 {
    const cross = (a: Vec3, b: Vec3): Vec3 => ({
        x: a.y * b.z - a.z * b.y,
        y: a.z * b.x - a.x * b.z,
        z: a.x * b.y - a.y * b.x,
    });
    const t = cross(q, v);
    const u = cross(q, t);
    return { x: v.x + 2 * (q.w * t.x + u.x), y: v.y + 2 * (q.w * t.y + u.y), z: v.z + 2 * (q.w * t.z + u.z) };
}

function box(half: Vec3, border: number): Triangles {
    const side = (corner: number, bit: number, extent: number): number => (corner & bit ? 1 : -1) * (extent + border);
    const faces = [
        [0, 4, 6, 2],
        [1, 3, 7, 5],
        [0, 1, 5, 4],
        [2, 6, 7, 3],
        [0, 2, 3, 1],
        [4, 5, 7, 6],
    ];
    return {
        positions: [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => [
            side(i, 1, half.x),
            side(i, 2, half.y),
            side(i, 4, half.z),
        ]),
        indices: faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]),
    };
}

/** A grid of `rows` by `columns` cells, with a point for each of their corners. */
function sheet(rows: number, columns: number, pointAt: (row: number, column: number) => number[]): Triangles {
    const positions: number[] = [];
    const indices: number[] = [];
    for (let row = 0; row <= rows; ++row)
        for (let column = 0; column <= columns; ++column) {
            positions.push(...pointAt(row, column));
            const here = row * (columns + 1) + column;
            const below = here + columns + 1;
            if (row < rows && column < columns) indices.push(here, below, here + 1, below, below + 1, here + 1);
        }
    return { positions, indices };
}

/** An outline of radii and heights, from the bottom up, turned about Y. */
function lathe(outline: [number, number][]): Triangles {
    return sheet(outline.length - 1, SIDES, (row, column) => {
        const [radius, y] = outline[row];
        const angle = (2 * Math.PI * (column % SIDES)) / SIDES;
        return [radius * Math.cos(angle), y, radius * Math.sin(angle)];
    });
}

function capsule(radius: number, halfHeight: number): Triangles {
    const steps = SIDES / 4;
    const cap = Array.from({ length: steps + 1 }, (_, i): [number, number] => {
        const angle = (Math.PI / 2) * (i / steps);
        return [radius * Math.cos(angle), halfHeight + radius * Math.sin(angle)];
    });
    return lathe([...cap.map(([r, y]): [number, number] => [r, -y]).reverse(), ...cap]);
}

function heightfield({ nrows, ncols, heights, scale }: Rapier.Heightfield): Triangles {
    return sheet(nrows, ncols, (row, column) => [
        (column / ncols - 0.5) * scale.x,
        heights[row + column * (nrows + 1)] * scale.y,
        (row / nrows - 0.5) * scale.z,
    ]);
}

function halfSpace({ normal }: Rapier.HalfSpace): Triangles {
    const size = Math.hypot(normal.x, normal.z, 1 + normal.y);
    const fromUp =
        size > 0
            ? { x: normal.z / size, y: 0, z: -normal.x / size, w: (1 + normal.y) / size }
            : { x: 1, y: 0, z: 0, w: 0 };
    return sheet(1, 1, (row, column) =>
        Object.values(
            rotated(fromUp, { x: (2 * column - 1) * HALF_SPACE_REACH, y: 0, z: (2 * row - 1) * HALF_SPACE_REACH }),
        ),
    );
}

/** A box for each; `data` has their places on the grid or, in floats, a point inside each. */
function voxels({ data, voxelSize: size }: Rapier.Voxels): Triangles {
    const cube = box({ x: size.x / 2, y: size.y / 2, z: size.z / 2 }, 0);
    const sizes = [size.x, size.y, size.z];
    const cells = data instanceof Int32Array ? data : data.map((part, i) => Math.floor(part / sizes[i % 3]));
    const positions: number[] = [];
    const indices: number[] = [];
    for (let at = 0; at < data.length; at += 3) {
        const first = positions.length / 3;
        indices.push(...Array.from(cube.indices, (index) => first + index));
        positions.push(...Array.from(cube.positions, (part, i) => part + (cells[at + (i % 3)] + 0.5) * sizes[i % 3]));
    }
    return { positions, indices };
}

function compound(whole: Rapier.Compound): Triangles {
    const positions: number[] = [];
    const indices: number[] = [];
    whole.shapes.forEach((shape, child) => {
        const part = trianglesOf(shape);
        const first = positions.length / 3;
        const offset = whole.positions[child];
        for (const index of Array.from(part.indices)) indices.push(first + index);
        for (let i = 0; i < part.positions.length; i += 3) {
            const local = { x: part.positions[i], y: part.positions[i + 1], z: part.positions[i + 2] };
            const point = rotated(whole.rotations[child], local);
            positions.push(point.x + offset.x, point.y + offset.y, point.z + offset.z);
        }
    });
    return { positions, indices };
}

/** A rounded box, cylinder or cone is as large as it is, with sharp edges. Lines have no triangles. */
export function trianglesOf(shape: Rapier.Shape): Triangles {
    const { radius, halfHeight, borderRadius: border = 0 } = shape as Rapier.RoundCylinder;
    const [r, h] = [radius + border, halfHeight + border];
    switch (shape.type as number) {
        case Kind.cuboid:
        case Kind.roundCuboid:
            return box((shape as Rapier.Cuboid).halfExtents, border);
        case Kind.ball:
            return capsule(radius, 0);
        case Kind.capsule:
            return capsule(radius, halfHeight);
        case Kind.cylinder:
        case Kind.roundCylinder:
            return lathe([
                [0, -h],
                [r, -h],
                [r, h],
                [0, h],
            ]);
        case Kind.cone:
        case Kind.roundCone:
            return lathe([
                [0, -h],
                [r, -h],
                [0, h],
            ]);
        case Kind.triangle:
        case Kind.roundTriangle: {
            const { a, b, c } = shape as Rapier.Triangle;
            return { positions: [a, b, c].flatMap(({ x, y, z }) => [x, y, z]), indices: [0, 1, 2] };
        }
        case Kind.mesh:
        case Kind.hull:
        case Kind.roundHull:
            return { positions: (shape as Rapier.TriMesh).vertices, indices: (shape as Rapier.TriMesh).indices ?? [] };
        case Kind.heightfield:
            return heightfield(shape as Rapier.Heightfield);
        case Kind.halfSpace:
            return halfSpace(shape as Rapier.HalfSpace);
        case Kind.voxels:
            return voxels(shape as Rapier.Voxels);
        case Kind.compound:
            return compound(shape as Rapier.Compound);
        default:
            return { positions: [], indices: [] };
    }
}
