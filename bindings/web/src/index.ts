// Piton in the browser, and in Node.
import { Avatar } from "./avatar.js";
import * as native from "./native.js";
import { PitonError } from "./error.js";
import { Module } from "./module.js";
import { withProfile } from "./profile.js";
import { type BodyState, type Figures, type Mesh, ROLES, STILL_BODY, type Triangles } from "./types.js";
import { type Collision, Shape, World } from "./world.js";

export type { Animator, Avatar, Joint, SkinPart } from "./avatar.js";
export type { Character, FindWalk, Move, Navigator } from "./character.js";
export { PitonError } from "./error.js";
export type { Module } from "./module.js";
export type { Limbs, Mover, MoverState, OwnMove, Travel } from "./moves.js";
export * from "./types.js";
export type { Collision, Shape, Sink, World } from "./world.js";

export interface BakeOptions {
    profile?: Figures;
    onProgress?: (stage: string, fraction: number) => void;
}

export interface ConformanceMesh {
    positions: Float32Array;
    indices: Uint32Array;
    body: number;
    state: BodyState;
}

export class Piton {
    /** Use loadPiton. */
    constructor(
        private readonly code: WebAssembly.Module,
        private readonly module: Module,
    ) {}

    /** Every function of the C interface, for what the classes do not wrap. */
    get native(): Module {
        return this.module;
    }

    createWorld(collision: Collision): World {
        return new World(this.module, collision);
    }

    /** For a Collision to hand over. */
    createShape(triangles: Triangles): Shape {
        const address = this.module.scoped(() => {
            const { positions, vertexCount, indices, triangleCount } = this.putTriangles(triangles);
            return this.module.call("piton_shape_create", positions, vertexCount, indices, triangleCount);
        });
        if (address === 0) throw new PitonError("a triangle names a vertex that the shape lacks. Check its indices");
        return new Shape(this.module, address, "piton_shape_destroy");
    }

    /** The id that the graph `key` uses for the moving body of this name. */
    bodyId(name: string, key = 0): number {
        return this.module.scoped(() => this.module.call("piton_body_id", this.module.putText(name), key));
    }

    /** Gives the cooked graph, for World.addGraph. It takes a while, so a page should call it in a worker. */
    bake(meshes: readonly Mesh[], options: BakeOptions = {}): Uint8Array<ArrayBuffer> {
        const { module } = this;
        const callbacks = module.listen("bakeOptions", {
            onProgress: (stage, fraction) => options.onProgress?.(module.read(native.text, stage), fraction),
        });
        try {
            return withProfile(module, 0, options.profile ?? {}, (profile) => {
                const error = module.message();
                const how = module.sized(native.bakeOptions, callbacks);
                const bytes = module.call("piton_bake", this.putMeshes(meshes), meshes.length, profile, how, error);
                if (bytes === 0) throw new PitonError(module.readText(error));
                return module.takeBytes(bytes);
            });
        } finally {
            module.stopListening(callbacks.user);
        }
    }

    /** From the GLB of a rigged humanoid to the bytes for openAvatar. `name` is for messages. */
    async cookCharacter(glb: Uint8Array, name = "the character"): Promise<Uint8Array> {
        // A file that is refused leaves the module in no state to go on, so it gets one of its own.
        const module = await Module.start(this.code);
        return module.takeBytes(
            module.call("web_cook_character", module.putBytes(glb), glb.length, module.putText(name)),
        );
    }

    /** Piton's own character, for openAvatar. */
    cookMannequin(): Uint8Array {
        return this.module.takeBytes(this.module.call("web_cook_mannequin"));
    }

    /** `height` should be the profile's `body.height`. */
    openAvatar(cooked: Uint8Array, height = 1.8): Avatar {
        const { module } = this;
        return module.scoped(() => {
            const error = module.message();
            const address = module.call("piton_avatar_open", module.putBytes(cooked), cooked.length, height, error);
            if (address === 0) throw new PitonError(module.readText(error));
            return new Avatar(module, address);
        });
    }

    /** Build these in your physics, and call World.checkConformance. */
    conformanceScene(): ConformanceMesh[] {
        const { module } = this;
        return module.scoped(() => {
            const address = module.sized(native.mesh);
            const [velocity, spin] = [module.borrow(native.vec3.size), module.borrow(native.vec3.size)];
            const meshes: ConformanceMesh[] = [];
            while (module.call("piton_conformance_mesh", meshes.length, address, velocity, spin)) {
                const mesh = module.read(native.mesh, address);
                const bytesInThree = 12;
                meshes.push({
                    positions: new Float32Array(module.readBytes(mesh.positions, bytesInThree * mesh.vertexCount)),
                    indices: new Uint32Array(module.readBytes(mesh.indices, bytesInThree * mesh.triangleCount)),
                    body: mesh.body === 0 ? STILL_BODY : this.bodyId(module.readText(mesh.body)),
                    state: {
                        pose: mesh.placement,
                        velocity: module.read(native.vec3, velocity),
                        spin: module.read(native.vec3, spin),
                    },
                });
            }
            return meshes;
        });
    }

    private putTriangles(from: Triangles): Record<"positions" | "vertexCount" | "indices" | "triangleCount", number> {
        if (from.positions.length % 3 !== 0 || from.indices.length % 3 !== 0)
            throw new PitonError("a mesh needs three positions for each vertex, and three indices for each triangle");
        return {
            positions: this.module.putBytes(Float32Array.from(from.positions)),
            vertexCount: from.positions.length / 3,
            indices: this.module.putBytes(Uint32Array.from(from.indices)),
            triangleCount: from.indices.length / 3,
        };
    }

    private putMeshes(meshes: readonly Mesh[]): number {
        const list = this.module.borrow(meshes.length * native.mesh.size);
        meshes.forEach((mesh, i) => {
            if (!ROLES.includes(mesh.role ?? "anchors"))
                throw new PitonError(`"${mesh.role}" is no role. Use one of: ${ROLES.join(", ")}`);
            const fields = {
                ...this.putTriangles(mesh),
                size: native.mesh.size,
                name: this.module.putText(mesh.name),
                body: this.module.putText(mesh.body),
                placement: mesh.placement,
                role: ROLES.indexOf(mesh.role ?? "anchors"),
            };
            native.mesh.write(this.module.view, list + i * native.mesh.size, fields);
        });
        return list;
    }
}

async function bytesAt(url: URL | string): Promise<BufferSource> {
    if (String(url).startsWith("file:")) {
        // Through a variable, so that a bundler for the browser leaves it alone.
        const files = "node:fs/promises";
        return (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)).readFile(new URL(url));
    }
    const response = await fetch(url);
    if (!response.ok) throw new PitonError(`${url} cannot be fetched. Serve piton.wasm there, or name its place`);
    return response.arrayBuffer();
}

/** `wasm` is piton.wasm, or its URL; by default it is beside this script. */
export async function loadPiton(wasm?: URL | string | BufferSource): Promise<Piton> {
    wasm ??= new URL("piton.wasm", import.meta.url);
    const code = await WebAssembly.compile(
        typeof wasm === "string" || wasm instanceof URL ? await bytesAt(wasm) : wasm,
    );
    return new Piton(code, await Module.start(code));
}
