// A rigged humanoid, and its animation.
import type { Character } from "./character.js";
import * as native from "./native.js";
import { Handle, type Module } from "./module.js";
import type { Pose } from "./types.js";

export interface Joint {
    name: string;
    /** Its humanoid name, such as "leftHand"; else empty. */
    bone: string;
    /** The index of an earlier joint, or -1. */
    parent: number;
    rest: Pose;
    /** The scale that the file has here. Divide a position by it for a bone that keeps that. */
    unit: number;
}

/** The triangles of one material. The vertices are in the order of the file's. */
export interface SkinPart {
    indices: Uint32Array;
    vertexCount: number;
    /** Red, green and blue, in linear light. */
    colour: [number, number, number];
}

export class Avatar extends Handle {
    readonly joints: Joint[];
    readonly parts: SkinPart[];
    /** Draw the joints at the status's pose times this. */
    readonly placement: Pose;

    /** Use Piton.openAvatar. */
    constructor(module: Module, address: number) {
        super(module, address, "piton_avatar_destroy");
        this.joints = module
            .readList(native.joint, (index, out) => module.call("piton_avatar_joint", address, index, out))
            .map(({ name, bone, parent, rest, unit }) => ({ name, bone, parent, rest, unit }));
        const fillPart = (index: number, out: number): number =>
            module.call("piton_avatar_skin_part", address, index, out);
        this.parts = module.readList(native.skinPart, fillPart).map((part) => ({
            indices: new Uint32Array(module.readBytes(part.indices, 3 * part.triangleCount * native.unsigned.size)),
            vertexCount: part.vertexCount,
            colour: part.colour as SkinPart["colour"],
        }));
        this.placement = module.scoped(() => {
            const placement = module.borrow(native.pose.size);
            module.call("piton_avatar_placement", address, placement);
            return module.read(native.pose, placement);
        });
    }

    /** It is disposed of with the character. */
    animate(character: Character): Animator {
        const address = this.module.call("piton_animator_create", this.pointer, character.pointer);
        return new Animator(this.module, address, character, this.joints.length);
    }
}

export class Animator extends Handle {
    /** Use Avatar.animate. */
    constructor(
        module: Module,
        address: number,
        character: Character,
        private readonly jointCount: number,
    ) {
        super(module, address, "piton_animator_destroy", character);
    }

    /** Call it once a frame, after the step. */
    update(seconds: number): void {
        this.module.call("piton_animator_update", this.pointer, seconds);
    }

    /** Call it after a teleport. */
    reset(): void {
        this.module.call("piton_animator_reset", this.pointer);
    }

    /** Each joint, relative to its parent. */
    locals(): Pose[] {
        const { module, jointCount } = this;
        return module.scoped(() => {
            const list = module.borrow(jointCount * native.pose.size);
            module.call("piton_animator_locals", this.pointer, list, jointCount);
            return native.readArray(native.pose, jointCount, module.view, list);
        });
    }

    /** Writes X, Y and Z of each vertex of a part, in the character's frame. */
    skin(part: number, positions: Float32Array): void {
        const { module } = this;
        module.scoped(() => {
            const address = module.borrow(positions.byteLength);
            if (!module.call("piton_animator_skin", this.pointer, part, address, positions.length / 3))
                throw new RangeError("there is no such part, or it has another number of vertices");
            positions.set(new Float32Array(module.view.buffer, address, positions.length));
        });
    }
}
