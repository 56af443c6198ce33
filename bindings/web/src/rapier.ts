// Piton's collision on a game's own Rapier world. Rapier finds the colliders near a query, and Piton tests their
// triangles, so the answers are the ones that the bake had.
import type * as Rapier from "@dimforge/rapier3d-compat";
import type { Piton } from "./index.js";
import { trianglesOf } from "./rapier-shapes.js";
import { type BodyState, LOOSE_BODY, STILL_BODY, type Vec3 } from "./types.js";
import type { Collision, Shape, Sink } from "./world.js";

/** Metres added to a search box, to cover the rounding of its corners to floats. */
const MARGIN = 0.004;

/** Rapier sees a collider from its first `step` on. Sensors are ignored. */
export class RapierCollision implements Collision {
    private readonly shapes = new Map<Rapier.Collider, Shape>();
    private readonly bodies = new Map<number, Rapier.RigidBody>();
    private readonly ids = new Map<Rapier.RigidBody, number>();

    /** `collides` leaves colliders out, such as the character's own. */
    constructor(
        private readonly piton: Piton,
        private readonly physics: Rapier.World,
        private readonly collides: (collider: Rapier.Collider) => boolean = () => true,
    ) {}

    /** Gives a body an id from Piton.bodyId. One that has none is still if it is fixed, and else loose. */
    bind(id: number, body: Rapier.RigidBody): void {
        this.unbind(id);
        this.bodies.set(id, body);
        this.ids.set(body, id);
    }

    unbind(id: number): void {
        const body = this.bodies.get(id);
        if (body !== undefined) this.ids.delete(body);
        this.bodies.delete(id);
    }

    /** Call it when a collider's shape has changed. It also frees the triangles of one that is removed. */
    forget(collider: Rapier.Collider): void {
        this.shapes.get(collider)?.dispose();
        this.shapes.delete(collider);
    }

    dispose(): void {
        for (const collider of this.shapes.keys()) this.forget(collider);
    }

    triangles(low: Vec3, high: Vec3, sink: Sink): void {
        const centre = { x: (low.x + high.x) / 2, y: (low.y + high.y) / 2, z: (low.z + high.z) / 2 };
        const half = { x: high.x - centre.x + MARGIN, y: high.y - centre.y + MARGIN, z: high.z - centre.z + MARGIN };
        // Rapier may not be asked anything from within its own search.
        const near: Rapier.Collider[] = [];
        this.physics.collidersWithAabbIntersectingAabb(centre, half, (collider) => near.push(collider) > 0);
        for (const collider of near) {
            if (collider.isSensor() || !collider.isEnabled() || !this.collides(collider)) continue;
            const pose = { position: collider.translation(), rotation: collider.rotation() };
            sink.addShape(this.shapeOf(collider), pose, this.idOf(collider.parent()));
        }
    }

    body(id: number): BodyState | undefined {
        const body = this.bodies.get(id);
        if (!body?.isValid()) return undefined;
        const position = body.translation();
        return {
            pose: { position, rotation: body.rotation() },
            velocity: body.velocityAtPoint(position),
            spin: body.angvel(),
        };
    }

    private idOf(body: Rapier.RigidBody | null): number {
        if (body === null) return STILL_BODY;
        return this.ids.get(body) ?? (body.isFixed() ? STILL_BODY : LOOSE_BODY);
    }

    private shapeOf(collider: Rapier.Collider): Shape {
        let shape = this.shapes.get(collider);
        if (shape === undefined) {
            // The shape that Rapier keeps in JavaScript is the one that it was given: a hull has no faces there.
            collider.clearShapeCache();
            shape = this.piton.createShape(trianglesOf(collider.shape));
            this.shapes.set(collider, shape);
        }
        return shape;
    }
}
