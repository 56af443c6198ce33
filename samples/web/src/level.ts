// One level: how it looks, its physics, and its anchors.
import RAPIER from "@dimforge/rapier3d-compat";
import type { Anchor, Piton, Status, Vec3, World } from "piton-climb";
import { RapierCollision } from "piton-climb/rapier";
import * as THREE from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { discard, type LevelMesh, meshesIn } from "./files";

const NO_TURN = { x: 0, y: 0, z: 0, w: 1 };
const DOWN = { x: 0, y: -1, z: 0 };

/** What an anchor's colour means. The first entry that fits counts. */
export const LEGEND: { colour: string; meaning: string; fits: (anchor: Anchor) => boolean }[] = [
    { colour: "#2f7bff", meaning: "ladder, pipe or rope", fits: ({ type }) => type !== "ledge" && type !== "hold" },
    {
        colour: "#ed6900",
        meaning: "vault",
        fits: ({ actions }) => actions.includes("vault") || actions.includes("climbOver"),
    },
    { colour: "#f0e342", meaning: "step up", fits: ({ actions }) => !actions.includes("hang") },
    { colour: "#00b885", meaning: "hang and climb up", fits: ({ actions }) => actions.includes("mantle") },
    { colour: "#57b5e8", meaning: "hang only", fits: () => true },
];

function colourOf(anchor: Anchor): THREE.Color {
    return new THREE.Color(LEGEND.find(({ fits }) => fits(anchor))?.colour);
}

/** It hangs from its origin. */
function ropeOf({ id, length, points }: Anchor): THREE.Mesh {
    const radius = 0.025;
    const geometry = new THREE.CylinderGeometry(radius, radius, length).translate(0, -length / 2, 0);
    const rope = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color: LEGEND[0].colour }));
    rope.name = id;
    rope.position.copy(points.reduce((a, b) => (a.y > b.y ? a : b)));
    return rope;
}

function overlayOf(anchors: Anchor[]): THREE.Object3D {
    const holdHeight = 0.05; // Metres. A hold is one point, and is drawn as a short line.
    const positions: number[] = [];
    const colours: number[] = [];
    for (const anchor of anchors) {
        const [first] = anchor.points;
        const points = anchor.points.length === 1 ? [first, { ...first, y: first.y + holdHeight }] : anchor.points;
        for (let i = 1; i < points.length; ++i)
            for (const { x, y, z } of [points[i - 1], points[i]]) {
                positions.push(x, y, z);
                colours.push(...colourOf(anchor).toArray());
            }
    }
    if (positions.length === 0) return new THREE.Group();
    const geometry = new LineSegmentsGeometry().setPositions(positions).setColors(colours);
    const material = new LineMaterial({
        vertexColors: true,
        linewidth: 4,
        polygonOffset: true,
        polygonOffsetUnits: -64,
    });
    return new LineSegments2(geometry, material);
}

export class Level {
    readonly root = new THREE.Group();
    readonly bounds: THREE.Box3;
    readonly world: World;
    readonly anchors: Anchor[];
    readonly overlay: THREE.Object3D;
    private readonly ropes: THREE.Mesh[];
    private readonly physics = new RAPIER.World({ x: 0, y: 0, z: 0 });
    private readonly collision: RapierCollision;

    constructor(piton: Piton, scene: THREE.Object3D, meshes: LevelMesh[], cooked: Uint8Array) {
        for (const mesh of meshes)
            this.physics.createCollider(RAPIER.ColliderDesc.trimesh(mesh.positions, mesh.indices));
        this.physics.step();
        this.collision = new RapierCollision(piton, this.physics);
        this.world = piton.createWorld(this.collision);
        this.world.addGraph(cooked);
        this.anchors = this.world.anchors();
        this.overlay = overlayOf(this.anchors.filter(({ type }) => type !== "swingRope"));
        this.ropes = this.anchors.filter(({ type }) => type === "swingRope").map(ropeOf);
        this.bounds = new THREE.Box3().setFromObject(scene);
        for (const mesh of meshesIn(scene)) {
            mesh.castShadow = true;
            mesh.receiveShadow = true;
        }
        this.root.add(scene, this.overlay, ...this.ropes);
    }

    /** A rope goes through the hands of the character that holds it, and else hangs plumb. */
    hangRopes({ anchor, pose: { position }, facing }: Status): void {
        const hands = new THREE.Vector3().copy(facing).multiplyScalar(0.3).setY(1.8).add(position);
        const down = new THREE.Vector3().copy(DOWN);
        for (const rope of this.ropes) {
            const way = rope.name === anchor ? hands.clone().sub(rope.position).normalize() : down;
            rope.quaternion.setFromUnitVectors(down, way);
        }
    }

    /** How far a ball gets along a unit direction, up to `most`. */
    roomAlong(from: Vec3, direction: Vec3, radius: number, most: number): number {
        const ball = new RAPIER.Ball(radius);
        return this.physics.castShape(from, NO_TURN, direction, ball, 0, most, false)?.time_of_impact ?? most;
    }

    /** The first surface along a ray. */
    surfaceAlong(ray: THREE.Ray): THREE.Vector3 | undefined {
        const hit = this.physics.castRay(new RAPIER.Ray(ray.origin, ray.direction), Number.MAX_SAFE_INTEGER, false);
        return hit ? ray.at(hit.timeOfImpact, new THREE.Vector3()) : undefined;
    }

    /** Free, level ground that has the most anchors above it nearby, and the camera's yaw that looks at them. */
    findStart(): { feet: THREE.Vector3; yaw: number } {
        const cells = 24;
        const floors = Array.from({ length: cells * cells }, (_, i) => {
            const share = new THREE.Vector3(((i % cells) + 0.5) / cells, 1, (Math.floor(i / cells) + 0.5) / cells);
            const above = this.bounds.getSize(new THREE.Vector3()).multiply(share).add(this.bounds.min);
            return this.floorsUnder(above.setY(above.y + 1));
        }).flat();
        // The height that has the most floor is the ground, and not the top of a wall.
        const heightOf = (floor: THREE.Vector3): number => Math.round(floor.y);
        const counts = new Map<number, number>();
        for (const floor of floors) counts.set(heightOf(floor), (counts.get(heightOf(floor)) ?? 0) + 1);
        const most = Math.max(...counts.values());
        const views = floors
            .filter((floor) => counts.get(heightOf(floor)) === most)
            .flatMap((feet) => this.viewsFrom(feet));
        const overAll = { feet: this.bounds.getCenter(new THREE.Vector3()).setY(this.bounds.max.y + 1), yaw: 0 };
        return views.sort((a, b) => b.score - a.score)[0] ?? overAll;
    }

    dispose(): void {
        discard(this.root);
        this.world.dispose();
        this.collision.dispose();
        this.physics.free();
    }

    /** A good view has room for the camera behind, room to walk ahead, and anchors in sight. */
    private viewsFrom(feet: THREE.Vector3): { feet: THREE.Vector3; yaw: number; score: number }[] {
        const [room, sight, halfAngle] = [4, 20, Math.cos(Math.PI / 5)];
        const eye = feet.clone().setY(feet.y + 1.5);
        const ways = this.anchors
            .map(({ points }) => new THREE.Vector3().copy(points[points.length >> 1]).sub(eye))
            .filter((way) => way.length() < sight && way.y > -1)
            .filter((way) => this.roomAlong(eye, way.clone().normalize(), 0.01, sight) > way.length() - 0.5);
        return [0, 1, 2, 3].map((quarter) => {
            const yaw = (quarter * Math.PI) / 2;
            const ahead = new THREE.Vector3(-Math.sin(yaw), 0, -Math.cos(yaw));
            const free = [ahead, ahead.clone().negate()].map((way) => this.roomAlong(eye, way, 0.3, room));
            const seen = ways.filter((way) => way.dot(ahead) > halfAngle * way.length()).length;
            return { feet, yaw, score: (1 + seen) * Math.min(...free) ** 2 };
        });
    }

    private floorsUnder(from: THREE.Vector3): THREE.Vector3[] {
        const person = new RAPIER.Capsule(0.3, 0.6);
        const floors: THREE.Vector3[] = [];
        const step = 0.02; // Metres past a surface.
        for (let ray = new RAPIER.Ray(from.clone(), DOWN), hit; (hit = this.castDown(ray));) {
            const point = new THREE.Vector3().copy(ray.pointAt(hit.timeOfImpact));
            const isFree = !this.physics.intersectionWithShape({ ...point, y: point.y + 1 }, NO_TURN, person);
            if (hit.normal.y > 0.9 && isFree && this.facesUp(hit)) floors.push(point);
            ray = new RAPIER.Ray({ ...point, y: point.y - step }, DOWN);
        }
        return floors;
    }

    private castDown(ray: RAPIER.Ray): RAPIER.RayColliderIntersection | null {
        return this.physics.castRayAndGetNormal(ray, Number.MAX_SAFE_INTEGER, false);
    }

    /** Rapier numbers the backs of a mesh's faces after their fronts. */
    private facesUp(hit: RAPIER.RayColliderIntersection): boolean {
        return (hit.featureId ?? 0) < (hit.collider.shape as RAPIER.TriMesh).indices.length / 3;
    }
}
