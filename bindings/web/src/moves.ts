// A game's own moves. piton/own_moves.hpp describes each method.
import { PitonError } from "./error.js";
import { bitsOf, fromNative } from "./input.js";
import type { Module } from "./module.js";
import * as native from "./native.js";
import { type Button, type Hit, type Input, MODES, type Pose, type Status, STILL_BODY, type Vec3 } from "./types.js";

/** Each list is: left hand, right hand, left foot, right foot. A limb with a weight is a contact. */
export interface Limbs {
    positions: Vec3[];
    normals: Vec3[];
    weights: number[];
    hips: Pose;
    lean: number;
}

/** One way of moving. It must keep all that changes in the mover's memory, so that a character can be rolled back. */
export interface OwnMove {
    name: string;
    /** The buttons that start and drive it. The AI tries only these. */
    buttons?: Button[];
    usesLook?: boolean;
    /** In bytes. */
    memorySize?: number;
    /** Asked in every step, unless this move plays. Return true to take the character over. */
    starts(mover: Mover): boolean;
    /** Drives the character for at most 1/60 s. */
    step(mover: Mover, seconds: number): void;
    /** Changes a standing pose into the move's own. The feet are at the origin, and -Z is forward. */
    show?(mover: Mover, limbs: Limbs): void;
}

export interface MoverState {
    mode: Status["mode"];
    /** The name of the game's move that plays; else empty. */
    playing: string;
    isAloft: boolean;
    canJump: boolean;
    feet: Vec3;
    facing: Vec3;
    velocity: Vec3;
}

export interface Travel {
    wall?: Hit;
    isOnGround: boolean;
}

/** A character, as a move sees and drives it. It lasts only for the call that is given it. */
export class Mover {
    constructor(
        private readonly module: Module,
        readonly pointer: number,
        private readonly memorySize: number,
    ) {}

    state(): MoverState {
        const raw = this.filled(native.moverState, (out) => this.module.call("piton_mover_state", this.pointer, out));
        return { ...raw, mode: MODES[raw.mode], isAloft: raw.isAloft !== 0, canJump: raw.canJump !== 0 };
    }

    input(): Input {
        return fromNative(this.filled(native.input, (out) => this.module.call("piton_mover_input", this.pointer, out)));
    }

    /** A setting of the character's profile, such as "ground.speed". */
    figure(key: string): number {
        return this.module.exports.piton_mover_figure(this.pointer, this.module.putText(key));
    }

    /** A copy of the move's own bytes in the character. They start as zeros. */
    recall(): ArrayBuffer {
        const address = this.module.borrow(this.memorySize);
        this.module.call("piton_mover_recall", this.pointer, address, this.memorySize);
        return this.module.readBytes(address, this.memorySize);
    }

    remember(bytes: ArrayBufferView): void {
        this.module.call("piton_mover_remember", this.pointer, this.module.putBytes(bytes), bytes.byteLength);
    }

    /** Uses up these presses, so that Piton does not answer them too. */
    spend(...presses: Button[]): void {
        this.module.call("piton_mover_spend", this.pointer, bitsOf(presses));
    }

    raycast(from: Vec3, to: Vec3): Hit | undefined {
        return this.hit((out) =>
            this.module.call("piton_mover_raycast", this.pointer, this.put(from), this.put(to), out),
        );
    }

    /** The first surface that the body would hit on this way. */
    sweep(motion: Vec3): Hit | undefined {
        return this.hit((out) => this.module.call("piton_mover_sweep", this.pointer, this.put(motion), out));
    }

    fits(height: number): boolean {
        return this.module.call("piton_mover_fits", this.pointer, height) > 0;
    }

    /** The nearest ledge ahead of these feet that is low enough to mantle. */
    findLedge(feet: Vec3, facing: Vec3): { point: Vec3; normal: Vec3 } | undefined {
        const { module, pointer } = this;
        const [point, normal] = [module.borrow(native.vec3.size), module.borrow(native.vec3.size)];
        if (!module.call("piton_mover_find_ledge", pointer, this.put(feet), this.put(facing), point, normal)) return;
        return { point: module.read(native.vec3, point), normal: module.read(native.vec3, normal) };
    }

    setFacing(facing: Vec3): void {
        this.module.call("piton_mover_set_facing", this.pointer, this.put(facing));
    }

    setHeight(height: number): void {
        this.module.call("piton_mover_set_height", this.pointer, height);
    }

    setResting(rests: boolean): void {
        this.module.call("piton_mover_set_resting", this.pointer, Number(rests));
    }

    /** Moves the body through the air, and along whatever it meets. */
    travel(velocity: Vec3, seconds: number, body = STILL_BODY): Travel {
        return this.met((wall) =>
            this.module.call("piton_mover_travel", this.pointer, this.put(velocity), seconds, body, wall),
        );
    }

    /** Moves the body along the ground, over steps and slopes. */
    walk(velocity: Vec3, seconds: number): Travel {
        return this.met((wall) =>
            this.module.call("piton_mover_walk", this.pointer, this.put(velocity), seconds, wall),
        );
    }

    // Each of these hands the character back to Piton. One that returns false has changed nothing.

    fly(velocity: Vec3): void {
        this.module.call("piton_mover_fly", this.pointer, this.put(velocity));
    }

    jump(velocity: Vec3): void {
        this.module.call("piton_mover_jump", this.pointer, this.put(velocity));
    }

    stand(): boolean {
        return this.module.call("piton_mover_stand", this.pointer) > 0;
    }

    catchHold(towards: Vec3): boolean {
        return this.module.call("piton_mover_catch_hold", this.pointer, this.put(towards)) > 0;
    }

    grab(): boolean {
        return this.module.call("piton_mover_grab", this.pointer) > 0;
    }

    /** Into the vault, mantle or climb-over that `jump` would start from here. */
    cross(): boolean {
        return this.module.call("piton_mover_cross", this.pointer) > 0;
    }

    private put(vector: Vec3): number {
        return this.module.put(native.vec3, vector);
    }

    private filled<Value>(layout: native.Struct<Value>, fill: (out: number) => void): Value {
        const out = this.module.sized(layout);
        fill(out);
        return this.module.read(layout, out);
    }

    private hit(ask: (out: number) => number): Hit | undefined {
        const out = this.module.borrow(native.hit.size);
        if (!ask(out)) return undefined;
        const { amount, point, normal, body } = this.module.read(native.hit, out);
        return { fraction: amount, point, normal, body };
    }

    private met(move: (wall: number) => number): Travel {
        let bits = 0;
        const wall = this.hit((out) => (bits = move(out)) & native.MET_WALL);
        return { wall, isOnGround: (bits & native.MET_GROUND) !== 0 };
    }
}

/** Gives the `user` of the move's callbacks. */
export function addMove(module: Module, moves: number, move: OwnMove): number {
    const { memorySize = 0 } = move;
    const moverAt = (pointer: number): Mover => new Mover(module, pointer, memorySize);
    const callbacks = module.listen("ownMove", {
        starts: (mover) => Number(move.starts(moverAt(mover))),
        step: (mover, seconds) => move.step(moverAt(mover), seconds),
        show(mover, address) {
            const limbs = module.read(native.limbs, address);
            move.show?.(moverAt(mover), limbs);
            native.limbs.write(module.view, address, limbs);
        },
    });
    return module.scoped(() => {
        const traits = { name: module.putText(move.name), buttons: bitsOf(move.buttons ?? []), memorySize };
        const address = module.sized(native.ownMove, { ...callbacks, ...traits, usesLook: Number(move.usesLook ?? 0) });
        if (module.call("piton_moves_add", moves, address)) return callbacks.user;
        module.stopListening(callbacks.user);
        const fault = module.message();
        module.call("piton_moves_fault", moves, fault);
        throw new PitonError(`the move "${move.name}" cannot be added: ${module.readText(fault)}`);
    });
}
