// One level: how it looks, its physics, and its anchors.
import RAPIER from "@dimforge/rapier3d-compat";
import type { Anchor, Piton, Vec3, World } from "piton-climb";
import { RapierCollision } from "piton-climb/rapier";
import * as THREE from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { discard, type LevelMesh, meshesIn } from "./files";

const NO_TURN = { x: 0, y: 0, z: 0, w: 1 };
const DOWN = { x: 0, y: -1, z: 0 };

function colourOf(anchor: Anchor): THREE.Color {
    if (anchor.type !== "ledge" && anchor.type !== "hold") return new THREE.Color(0x2f7bff);
    if (anchor.actions.includes("vault") || anchor.actions.includes("climbOver")) return new THREE.Color(0xed6900);
    if (!anchor.actions.includes("hang")) return new THREE.Color(0xf0e342);
    return new THREE.Color(anchor.actions.includes("mantle") ? 0x00b885 : 0x57b5e8);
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
        this.overlay = overlayOf(this.anchors);
        this.bounds = new THREE.Box3().setFromObject(scene);
        for (const mesh of meshesIn(scene)) {
            mesh.castShadow = true;
            mesh.receiveShadow = true;
        }
        this.root.add(scene, this.overlay);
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

    /** Free, level ground: at the height that has the most of it, and there nearest to the middle. */
    findStart(): THREE.Vector3 {
        const cells = 24;
        const byHeight = new Map<number, THREE.Vector3[]>();
        for (let i = 0; i < cells * cells; ++i) {
            const share = new THREE.Vector3(((i % cells) + 0.5) / cells, 1, (Math.floor(i / cells) + 0.5) / cells);
            const above = this.bounds.getSize(new THREE.Vector3()).multiply(share).add(this.bounds.min);
            for (const floor of this.floorsUnder(above.setY(above.y + 1)))
                byHeight.set(Math.round(floor.y), [...(byHeight.get(Math.round(floor.y)) ?? []), floor]);
        }
        const centre = this.bounds.getCenter(new THREE.Vector3());
        const [floors] = [...byHeight.values()].sort((a, b) => b.length - a.length);
        const [nearest] = (floors ?? []).sort((a, b) => a.distanceTo(centre) - b.distanceTo(centre));
        return nearest ?? centre.setY(this.bounds.max.y + 1);
    }

    dispose(): void {
        discard(this.root);
        this.world.dispose();
        this.collision.dispose();
        this.physics.free();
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
