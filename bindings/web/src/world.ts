// A world: the game's collision, a profile, and the loaded graphs.
import { Character } from "./character.js";
import * as native from "./native.js";
import { PitonError } from "./error.js";
import { Handle, type Module } from "./module.js";
import { addMove, type OwnMove } from "./moves.js";
import { described } from "./profile.js";
import { ACTIONS, type Anchor, type BodyState, LOOSE_BODY, type Pose, STILL_BODY, type Vec3 } from "./types.js";

/** A mesh with a tree, from Piton.createShape. */
export class Shape extends Handle {}

/** Takes the triangles of one query. */
export interface Sink {
    addShape(shape: Shape, pose?: Pose, body?: number): void;
}

/** The game's physics. "piton-climb/rapier" and "piton-climb/babylon" implement it. */
export interface Collision {
    /** Adds at least every shape that meets the box. `forLimb` is for a ray that places a hand or foot. */
    triangles(low: Vec3, high: Vec3, sink: Sink, forLimb: boolean): void;
    /** Nothing if the body is gone. */
    body?(id: number): BodyState | undefined;
    canClimb?(id: number): boolean;
}

function callbacksFor(module: Module, collision: Collision): Partial<native.Callbacks["collision"]> {
    return {
        triangles(low, high, forLimb, sink) {
            const addShape = (shape: Shape, pose?: Pose, body = STILL_BODY): void =>
                module.exports.piton_sink_add_shape(sink, shape.pointer, module.put(native.pose, pose), body);
            const from = module.read(native.vec3, low);
            collision.triangles(from, module.read(native.vec3, high), { addShape }, forLimb !== 0);
        },
        body(id, pose, velocity, spin) {
            const state = collision.body?.(id >>> 0);
            if (state === undefined) return 0;
            native.pose.write(module.view, pose, state.pose);
            native.vec3.write(module.view, velocity, state.velocity);
            native.vec3.write(module.view, spin, state.spin);
            return 1;
        },
        canClimb: (id) => Number(collision.canClimb?.(id >>> 0) ?? id !== LOOSE_BODY),
    };
}

export class World extends Handle {
    private readonly users: number[];

    /** Use Piton.createWorld. */
    constructor(module: Module, collision: Collision) {
        const callbacks = module.listen("collision", callbacksFor(module, collision));
        const create = (): number => module.call("piton_world_create", module.sized(native.collision, callbacks));
        super(module, module.scoped(create), "piton_world_destroy");
        this.users = [callbacks.user];
        module.call("piton_moves_add_abilities", module.call("piton_world_moves", this.pointer));
    }

    /** For all of the world's characters. A client and its server must add the same moves in the same order. */
    addMove(move: OwnMove): void {
        this.users.push(addMove(this.module, this.module.call("piton_world_moves", this.pointer), move));
    }

    /** Call it after the game has subtracted `shift` from every position. */
    shiftOrigin(shift: Vec3): void {
        const { module } = this;
        module.scoped(() => module.call("piton_world_shift_origin", this.pointer, module.put(native.vec3, shift)));
    }

    /** Loads the bytes of Piton.bake or of `piton cook`. The first graph brings the world's profile. */
    addGraph(cooked: Uint8Array, key = 0, placement?: Pose): void {
        const { module } = this;
        module.scoped(() => {
            const error = module.borrow(native.text.size);
            const [bytes, pose] = [module.putBytes(cooked), module.put(native.pose, placement)];
            if (!module.call("piton_world_add_graph", this.pointer, bytes, cooked.length, key, pose, error))
                throw new PitonError(`the graph cannot be loaded: ${module.read(native.text, error)}`);
        });
    }

    removeGraph(key = 0): void {
        this.module.call("piton_world_remove_graph", this.pointer, key);
    }

    /** Bakes a box again from the collision as it is now. */
    rebake(low: Vec3, high: Vec3, key = 0): void {
        const { module } = this;
        module.scoped(() => {
            const error = module.message();
            const corners = [module.put(native.vec3, low), module.put(native.vec3, high)] as const;
            if (!module.call("piton_world_rebake", this.pointer, key, ...corners, error))
                throw new PitonError(module.readText(error));
        });
    }

    /** False if there is no such anchor. */
    enableAnchor(id: string, isEnabled: boolean, key = 0): boolean {
        const { module } = this;
        return module.scoped(
            () => module.call("piton_world_enable_anchor", this.pointer, key, module.putText(id), +isEnabled) > 0,
        );
    }

    /** Each with points that are at most `spacing` metres apart. */
    anchors(key = 0, spacing = 0.25): Anchor[] {
        const fill = (index: number, out: number): number =>
            this.module.call("piton_world_anchor", this.pointer, key, index, out);
        return this.module.readList(native.anchor, fill).map((anchor, index) => ({
            id: anchor.id,
            type: anchor.type,
            actions: ACTIONS.filter((_, bit) => (anchor.actions >> bit) & 1),
            length: anchor.length,
            points: this.pointsAlong(key, index, anchor.length, Math.ceil(anchor.length / spacing)),
        }));
    }

    spawn(feet: Vec3, facing: Vec3): Character {
        const { module } = this;
        const address = module.scoped(() =>
            module.call(
                "piton_character_create",
                this.pointer,
                module.put(native.vec3, feet),
                module.put(native.vec3, facing),
            ),
        );
        return new Character(module, address, this);
    }

    /** A line for each action of a graph that the collision does not allow. */
    checkGraph(key = 0): string[] {
        const { module } = this;
        return module.scoped(() => {
            const count = module.call("piton_world_check_graph", this.pointer, key, 0, 0);
            const list = module.borrow(count * native.mismatch.size);
            module.call("piton_world_check_graph", this.pointer, key, list, count);
            return Array.from({ length: count }, (_, i) => {
                const { anchor, refusal } = module.read(native.mismatch, list + i * native.mismatch.size);
                return `${anchor}: ${described(module, refusal)?.message}`;
            });
        });
    }

    /** For a collision that holds just Piton.conformanceScene: a line for each assumption that it breaks. */
    checkConformance(hasBody = true): string[] {
        const capacity = 16384;
        return this.module.scoped(() => {
            const report = this.module.borrow(capacity);
            this.module.call("piton_world_check_conformance", this.pointer, +hasBody, report, capacity);
            return this.module
                .readText(report)
                .split("\n")
                .filter((line) => line !== "");
        });
    }

    override dispose(): void {
        for (const user of this.users) this.module.stopListening(user);
        super.dispose();
    }

    private pointsAlong(key: number, index: number, length: number, pieces: number): Vec3[] {
        const { module } = this;
        return module.scoped(() => {
            const point = module.borrow(native.vec3.size);
            const points: Vec3[] = [];
            for (let i = 0; i <= pieces; ++i) {
                const along = (length * i) / Math.max(pieces, 1);
                if (module.call("piton_world_anchor_point", this.pointer, key, index, along, point, 0))
                    points.push(module.read(native.vec3, point));
            }
            return points;
        });
    }
}
