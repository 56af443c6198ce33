// The values that the structs of native.ts are made of, as they lie in a 32-bit module's memory.
import { PitonError } from "./error.js";
import type { Pose, Quat, Vec3 } from "./types.js";

export interface Layout<Value, Written = Value> {
    size: number;
    read(memory: DataView, at: number): Value;
    write(memory: DataView, at: number, value: Written): void;
}

/** A field that is not given is left as it is. */
export type Struct<Value> = Layout<Value, Partial<Value>>;

export const double: Layout<number> = {
    size: 8,
    read: (memory, at) => memory.getFloat64(at, true),
    write: (memory, at, value) => memory.setFloat64(at, value, true),
};

export const float: Layout<number> = {
    size: 4,
    read: (memory, at) => memory.getFloat32(at, true),
    write: (memory, at, value) => memory.setFloat32(at, value, true),
};

/** Also a pointer, and a size_t. */
export const unsigned: Layout<number> = {
    size: 4,
    read: (memory, at) => memory.getUint32(at, true),
    write: (memory, at, value) => memory.setUint32(at, value, true),
};

export const signed: Layout<number> = { ...unsigned, read: (memory, at) => memory.getInt32(at, true) };

const decoder = new TextDecoder();

/** A PitonText. Writing one leaves it as it is, since its letters need memory of their own: see Module.setText. */
export const text: Layout<string> = {
    size: 8,
    read(memory, at) {
        const length = unsigned.read(memory, at + unsigned.size);
        return length === 0 ? "" : decoder.decode(new Uint8Array(memory.buffer, unsigned.read(memory, at), length));
    },
    write: () => undefined,
};

function refuse(value: unknown, names: string): never {
    throw new PitonError(`${JSON.stringify(value)} should be an object with the numbers ${names}`);
}

export const vec3: Layout<Vec3> = {
    size: 24,
    read: (memory, at) => ({
        x: memory.getFloat64(at, true),
        y: memory.getFloat64(at + 8, true),
        z: memory.getFloat64(at + 16, true),
    }),
    write(memory, at, value) {
        const { x, y, z } = value;
        if (typeof x !== "number" || typeof y !== "number" || typeof z !== "number") refuse(value, "x, y, z");
        memory.setFloat64(at, x, true);
        memory.setFloat64(at + 8, y, true);
        memory.setFloat64(at + 16, z, true);
    },
};

export const quat: Layout<Quat> = {
    size: 32,
    read: (memory, at) => ({
        x: memory.getFloat64(at, true),
        y: memory.getFloat64(at + 8, true),
        z: memory.getFloat64(at + 16, true),
        w: memory.getFloat64(at + 24, true),
    }),
    write(memory, at, value) {
        if (typeof value.w !== "number") refuse(value, "x, y, z, w");
        vec3.write(memory, at, value);
        memory.setFloat64(at + vec3.size, value.w, true);
    },
};

export const pose: Layout<Pose> = {
    size: vec3.size + quat.size,
    read: (memory, at) => ({ position: vec3.read(memory, at), rotation: quat.read(memory, at + vec3.size) }),
    write(memory, at, { position, rotation }) {
        if (position !== undefined) vec3.write(memory, at, position);
        if (rotation !== undefined) quat.write(memory, at + vec3.size, rotation);
    },
};

export function readArray<Value>(item: Layout<Value, never>, count: number, memory: DataView, at: number): Value[] {
    return Array.from({ length: count }, (_, i) => item.read(memory, at + i * item.size));
}

/** Items beyond `count` are dropped. */
export function writeArray<Value>(
    item: Layout<unknown, Value>,
    count: number,
    memory: DataView,
    at: number,
    values: readonly Value[],
): void {
    values.slice(0, count).forEach((value, i) => item.write(memory, at + i * item.size, value));
}
