// A character, and the AI that can steer one.
import * as native from "./native.js";
import { fromNative, toNative } from "./input.js";
import { Handle, type Module } from "./module.js";
import { described, withProfile } from "./profile.js";
import { DIRECTIONS, MODES } from "./types.js";
import type { ClimbEvent, Figures, Input, Prompt, Prompts, Refusal, Status, Vec3 } from "./types.js";

const LONGEST_PACKET = 255;

export interface Move {
    /** Such as "vault" or "shortMantle". */
    kind: string;
    ledge: Vec3;
    landing: Vec3;
    duration: number;
}

export class Character extends Handle {
    /** Use World.spawn. */
    constructor(
        module: Module,
        address: number,
        private readonly world: Handle,
    ) {
        super(module, address, "piton_character_destroy", world);
        // No two characters have one address at a time.
        module.call("piton_character_set_id", address, address);
    }

    /** Call it after the physics has moved the bodies. */
    step(input: Input, seconds: number): ClimbEvent[] {
        const { module } = this;
        const count = module.scoped(() =>
            module.exports.piton_character_step(this.pointer, module.put(native.input, toNative(input)), seconds),
        );
        module.rethrow();
        return count === 0 ? [] : this.events();
    }

    status(): Status {
        return this.module.scoped(() => {
            const address = this.module.sized(native.status);
            this.module.call("piton_character_status", this.pointer, address);
            const raw = this.module.read(native.status, address);
            const { pose, facing, velocity, body, anchor, clip, progress, stamina, ownMove } = raw;
            const [mode, crouched] = [MODES[raw.mode], raw.crouched !== 0];
            return { mode, crouched, pose, facing, velocity, body, anchor, clip, progress, stamina, ownMove };
        });
    }

    /** What each direction of the stick would do on an anchor or a surface. */
    prompts(): Prompts {
        const { module } = this;
        return module.scoped(() => {
            const [stick, jump] = [0, 1].map(() => module.borrow(DIRECTIONS.length * native.prompt.size));
            module.call("piton_character_prompts", this.pointer, stick, jump);
            const read = (list: number, index: number): Prompt => {
                const { refusal, mode, move, anchor, target } = module.read(
                    native.prompt,
                    list + index * native.prompt.size,
                );
                return { refusal: described(module, refusal), mode: MODES[mode], move, anchor, target };
            };
            const rows = DIRECTIONS.map((name, i) => [name, { stick: read(stick, i), jump: read(jump, i) }]);
            return Object.fromEntries(rows) as Prompts;
        });
    }

    /** The vault or mantle that `jump` would start now, for a prompt. */
    detectMove(look?: Vec3): Move | undefined {
        return this.module.scoped(() => {
            const address = this.module.sized(native.move);
            const direction = this.module.put(native.vec3, look);
            if (!this.module.call("piton_character_detect_move", this.pointer, direction, address)) return undefined;
            const { kind, ledge, landing, duration } = this.module.read(native.move, address);
            return { kind, ledge, landing, duration };
        });
    }

    /** Puts it on the anchor that is nearest to `hands`. False if it cannot hang there. */
    attach(hands: Vec3): boolean {
        return this.module.scoped(
            () => this.module.call("piton_character_attach", this.pointer, this.module.put(native.vec3, hands), 0) > 0,
        );
    }

    /** It lets go, and flies off at this velocity. */
    launch(velocity: Vec3): ClimbEvent[] {
        this.module.scoped(() =>
            this.module.call("piton_character_launch", this.pointer, this.module.put(native.vec3, velocity)),
        );
        return this.events();
    }

    /** Gives it a profile of its own: the world's, with these settings changed. */
    setProfile(figures: Figures): void {
        withProfile(this.module, this.world.pointer, figures, (profile) =>
            this.module.call("piton_character_set_profile", this.pointer, profile),
        );
    }

    /** Keeps others out of its place. Call it after each step. False if another has the place. */
    claim(): boolean {
        return this.module.call("piton_world_claim", this.world.pointer, this.pointer) > 0;
    }

    /** Takes the other's exact state: for a rollback, or to try an input without playing it. */
    copyFrom(other: Character): void {
        this.module.call("piton_character_copy", this.pointer, other.pointer);
    }

    /** Rounds the state to what `pack` keeps. */
    quantise(): void {
        this.module.call("piton_character_quantise", this.pointer);
    }

    /** Its whole state, for the network. */
    pack(): Uint8Array {
        return this.module.scoped(() => {
            const address = this.module.borrow(LONGEST_PACKET);
            const length = this.module.call("piton_character_pack", this.pointer, address, LONGEST_PACKET);
            return new Uint8Array(this.module.readBytes(address, length));
        });
    }

    /** False, with nothing changed, if the bytes are not those of `pack`. */
    unpack(bytes: Uint8Array): boolean {
        return this.module.scoped(
            () =>
                this.module.call("piton_character_unpack", this.pointer, this.module.putBytes(bytes), bytes.length) > 0,
        );
    }

    /** Without `findWalk`, a route has only short, straight walks. */
    createNavigator(findWalk?: FindWalk): Navigator {
        return new Navigator(this.module, this, findWalk);
    }

    override dispose(): void {
        if (!this.isDisposed) this.module.call("piton_world_release_claim", this.world.pointer, this.pointer);
        super.dispose();
    }

    private events(): ClimbEvent[] {
        return this.module
            .readList(native.event, (index, out) => this.module.call("piton_character_event", this.pointer, index, out))
            .map(({ name, anchor, data, clip, phase, speed, refusal }) => ({
                name,
                anchor,
                data,
                clip,
                phase,
                speed,
                refusal: described(this.module, refusal),
            }));
    }
}

/** The game's navmesh: the corners of a walk between two points, or nothing if there is none. */
export type FindWalk = (from: Vec3, to: Vec3) => Vec3[] | undefined;

function walkwaysOf(module: Module, findWalk: FindWalk): Partial<native.Callbacks["walkways"]> {
    return {
        findWalk(from, to, corners, capacity) {
            const walk = findWalk(module.read(native.vec3, from), module.read(native.vec3, to));
            if (walk === undefined) return -1;
            native.writeArray(native.vec3, capacity, module.view, corners, walk);
            return Math.min(walk.length, capacity);
        },
    };
}

const FOLLOW_STATES = ["following", "arrived", "stuck", "notStarted", "astray"] as const;

/** Finds a character's route, and gives the input that follows it. */
export class Navigator extends Handle {
    state: (typeof FOLLOW_STATES)[number] = "arrived";
    private readonly finder: Handle;
    private readonly user: number;

    /** Use Character.createNavigator. */
    constructor(
        module: Module,
        private readonly character: Character,
        findWalk?: FindWalk,
    ) {
        super(module, module.call("piton_follower_create"), "piton_follower_destroy", character);
        const callbacks = module.listen("walkways", findWalk === undefined ? {} : walkwaysOf(module, findWalk));
        const create = (): number => module.call("piton_finder_create", module.sized(native.walkways, callbacks));
        this.user = callbacks.user;
        this.finder = new Handle(module, module.scoped(create), "piton_finder_destroy", this);
    }

    /** Starts on the way to a point of the ground. It gives nothing, or why there is no way. */
    goTo(goal: Vec3): Refusal | undefined {
        const { module, finder } = this;
        return module.scoped(() => {
            const refusal = module.borrow(native.refusal.size);
            const to = module.put(native.vec3, goal);
            const isFound = module.call("piton_finder_find", finder.pointer, this.character.pointer, 0, to, refusal);
            module.call("piton_follower_follow", this.pointer, finder.pointer);
            this.state = isFound ? "following" : "notStarted";
            return described(module, module.read(native.refusal, refusal));
        });
    }

    /** The input for the character's next step. */
    steer(seconds: number): Input {
        if (this.state !== "following") return {};
        const { module } = this;
        return module.scoped(() => {
            const address = module.sized(native.input);
            const state = module.call("piton_follower_steer", this.pointer, this.character.pointer, seconds, address);
            this.state = FOLLOW_STATES[state];
            return fromNative(module.read(native.input, address));
        });
    }

    override dispose(): void {
        this.module.stopListening(this.user);
        super.dispose();
    }
}
