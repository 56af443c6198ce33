// The structs of piton/piton.h, as they lie in a 32-bit module's memory.
import { PitonError } from "./error.js";
import type { Pose, Quat, Vec3 } from "./types.js";

export interface Layout<Value> {
    size: number;
    align: number;
    read(memory: DataView, at: number): Value;
    write(memory: DataView, at: number, value: Value): void;
}

export type ValueOf<Of> = Of extends Layout<infer Value> ? Value : never;

export const double: Layout<number> = {
    size: 8,
    align: 8,
    read: (memory, at) => memory.getFloat64(at, true),
    write: (memory, at, value) => memory.setFloat64(at, value, true),
};

const float: Layout<number> = {
    size: 4,
    align: 4,
    read: (memory, at) => memory.getFloat32(at, true),
    write: (memory, at, value) => memory.setFloat32(at, value, true),
};

/** Also a pointer, and a size_t. */
export const unsigned: Layout<number> = {
    size: 4,
    align: 4,
    read: (memory, at) => memory.getUint32(at, true),
    write: (memory, at, value) => memory.setUint32(at, value, true),
};

const signed: Layout<number> = { ...unsigned, read: (memory, at) => memory.getInt32(at, true) };

const decoder = new TextDecoder();

/** A PitonText. Only the module writes one. */
export const text: Layout<string> = {
    size: 8,
    align: 4,
    read: (memory, at) =>
        decoder.decode(new Uint8Array(memory.buffer, unsigned.read(memory, at), unsigned.read(memory, at + 4))),
    write: () => undefined,
};

interface Struct<Value> extends Layout<Value> {
    /** A field that is not given is left as it is. */
    writeSome(memory: DataView, at: number, value: Partial<Value>): void;
}

function struct<Value>(fields: { [Name in keyof Value]: Layout<Value[Name]> }): Struct<Value> {
    const roundUp = (value: number, step: number): number => Math.ceil(value / step) * step;
    let end = 0;
    const placed = (Object.keys(fields) as (keyof Value)[]).map((name) => {
        const offset = roundUp(end, fields[name].align);
        end = offset + fields[name].size;
        return { name, offset };
    });
    const align = Math.max(...placed.map(({ name }) => fields[name].align));
    const writeSome = (memory: DataView, at: number, value: Partial<Value>): void => {
        for (const { name, offset } of placed) {
            const field = value[name];
            if (field !== undefined) fields[name].write(memory, at + offset, field);
        }
    };
    return {
        size: roundUp(end, align),
        align,
        read(memory, at) {
            const value = {} as Value;
            for (const { name, offset } of placed) value[name] = fields[name].read(memory, at + offset);
            return value;
        },
        write: writeSome,
        writeSome,
    };
}

/** A struct of doubles, none of which may be left out. */
function numbers<Name extends string>(...names: Name[]): Layout<Record<Name, number>> {
    const fields = Object.fromEntries(names.map((name) => [name, double])) as Record<Name, Layout<number>>;
    const whole = struct<Record<Name, number>>(fields);
    const write = (memory: DataView, at: number, value: Record<Name, number>): void => {
        if (names.some((name) => typeof value[name] !== "number"))
            throw new PitonError(`${JSON.stringify(value)} should be an object with the numbers ${names.join(", ")}`);
        whole.write(memory, at, value);
    };
    return { ...whole, write };
}

export const vec3: Layout<Vec3> = numbers("x", "y", "z");
const quat: Layout<Quat> = numbers("x", "y", "z", "w");
export const pose: Layout<Pose> = struct({ position: vec3, rotation: quat });
export const refusal = struct({ rule: text, value: double, limit: double, at: vec3, body: unsigned });
export const mismatch = struct({ anchor: text, action: unsigned, refusal });
export const prompt = struct({ refusal, move: text, anchor: text, target: vec3, mode: signed, graph: unsigned });

// Each of these starts with its size, so the fields at its end that the package does not use are left out.

export const input = struct({
    size: unsigned,
    move: vec3,
    look: vec3,
    climbRight: double,
    climbUp: double,
    buttons: unsigned,
    hasDashSpeed: signed,
    dashSpeed: double,
    hasRootVelocity: signed,
    hasRootTurn: signed,
    rootVelocity: vec3,
    rootTurn: double,
    clip: unsigned,
    foot: signed,
    unused: signed,
    facing: vec3,
    airVelocity: vec3,
    gravityScale: double,
    hasAirVelocity: signed,
    hasGravityScale: signed,
    freeHand: signed,
});

export const status = struct({
    size: unsigned,
    mode: signed,
    crouched: signed,
    pose,
    facing: vec3,
    velocity: vec3,
    body: unsigned,
    graph: unsigned,
    anchor: text,
    clip: text,
    along: double,
    progress: double,
    stamina: double,
    climbPhase: signed,
    climbCycleB: signed,
    climbDirection: text,
    climbLength: double,
    climbRight: double,
    climbUp: double,
    ownMove: text,
});

export const event = struct({
    size: unsigned,
    name: text,
    graph: unsigned,
    anchor: text,
    data: text,
    clip: text,
    phase: text,
    progress: double,
    collision: signed,
    gravity: signed,
    refusal,
    speed: double,
});

export const move = struct({
    size: unsigned,
    clip: text,
    isVault: signed,
    duration: double,
    ledge: vec3,
    normal: vec3,
    landing: vec3,
    refusal,
    kind: text,
});

export const anchor = struct({
    size: unsigned,
    id: text,
    type: text,
    body: text,
    data: text,
    actions: unsigned,
    tagCount: unsigned,
    closed: signed,
    enabled: signed,
    length: double,
});

export const mesh = struct({
    size: unsigned,
    name: unsigned,
    body: unsigned,
    positions: unsigned,
    indices: unsigned,
    vertexCount: unsigned,
    triangleCount: unsigned,
    placement: pose,
    role: signed,
});

export const joint = struct({ size: unsigned, name: text, bone: text, parent: signed, rest: pose, unit: double });

export const skinPart = struct({
    size: unsigned,
    indices: unsigned,
    vertexCount: unsigned,
    triangleCount: unsigned,
    red: float,
    green: float,
    blue: float,
});
