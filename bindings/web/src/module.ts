// One instance of the WebAssembly: its functions, its memory, and its calls back into JavaScript.
import { PitonError } from "./error.js";
import { type Layout, unsigned } from "./layout.js";

type Callback = (...values: number[]) => unknown;
/** The callbacks of one world, finder or bake, by the names that host.cpp imports. */
export type Callbacks = Partial<Record<"triangles" | "body" | "canClimb" | "findWalk" | "progress", Callback>>;

const MESSAGE_BYTES = 512;

export class Module {
    private exports: Record<string, (...values: number[]) => number> = {};
    private memory = new WebAssembly.Memory({ initial: 0 });
    private cachedView = new DataView(this.memory.buffer);
    private readonly callbacks = new Map<number, Callbacks>();
    private nextUser = 1;
    private readonly borrowed: number[] = [];
    private readonly failures: unknown[] = [];

    static async start(code: WebAssembly.Module): Promise<Module> {
        const module = new Module();
        const instance = await WebAssembly.instantiate(code, module.imports(code));
        module.exports = instance.exports as typeof module.exports;
        module.memory = instance.exports.memory as WebAssembly.Memory;
        module.exports._initialize();
        return module;
    }

    /** Fetch it anew after any call, since the memory may have grown. */
    get view(): DataView {
        if (this.cachedView.buffer !== this.memory.buffer) this.cachedView = new DataView(this.memory.buffer);
        return this.cachedView;
    }

    /** What a callback threw is thrown here, once the module has returned in good order. */
    call(name: string, ...values: number[]): number {
        const result = this.exports[name](...values) >>> 0;
        if (this.failures.length > 0) throw this.failures.splice(0)[0];
        return result;
    }

    /** Gives the `user` for these callbacks. */
    listen(callbacks: Callbacks): number {
        this.callbacks.set(this.nextUser, callbacks);
        return this.nextUser++;
    }

    stopListening(user: number): void {
        this.callbacks.delete(user);
    }

    /** All that `work` borrows is freed afterwards. */
    scoped<Result>(work: () => Result): Result {
        const before = this.borrowed.length;
        try {
            return work();
        } finally {
            for (const address of this.borrowed.splice(before)) this.exports.free(address);
        }
    }

    /** Zeroed memory, until the end of the scope. */
    borrow(size: number): number {
        const address = this.exports.malloc(Math.max(size, 1)) >>> 0;
        if (address === 0) throw new PitonError("there is not enough memory");
        this.borrowed.push(address);
        new Uint8Array(this.memory.buffer, address, size).fill(0);
        return address;
    }

    /** With no value, the null pointer. */
    put<Value>(layout: Layout<Value>, value: Value | undefined): number {
        if (value === undefined) return 0;
        const address = this.borrow(layout.size);
        layout.write(this.view, address, value);
        return address;
    }

    /** An empty struct that starts with its size. */
    sized(layout: Layout<unknown>): number {
        const address = this.borrow(layout.size);
        unsigned.write(this.view, address, layout.size);
        return address;
    }

    putBytes(data: ArrayBufferView): number {
        const address = this.borrow(data.byteLength);
        new Uint8Array(this.memory.buffer).set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), address);
        return address;
    }

    putText(text: string | undefined): number {
        return text === undefined ? 0 : this.putBytes(new TextEncoder().encode(text + "\0"));
    }

    message(): number {
        return this.borrow(MESSAGE_BYTES);
    }

    read<Value>(layout: Layout<Value>, address: number): Value {
        return layout.read(this.view, address);
    }

    /** A copy. */
    readBytes(address: number, length: number): ArrayBuffer {
        return this.memory.buffer.slice(address, address + length);
    }

    /** Up to its terminating zero. */
    readText(address: number): string {
        const bytes = new Uint8Array(this.memory.buffer, address);
        return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
    }

    /** Copies a PitonBytes, and destroys it. */
    takeBytes(handle: number): Uint8Array<ArrayBuffer> {
        return this.scoped(() => {
            const length = this.borrow(unsigned.size);
            const data = this.call("piton_bytes_data", handle, length);
            const bytes = new Uint8Array(this.readBytes(data, this.read(unsigned, length)));
            this.call("piton_bytes_destroy", handle);
            return bytes;
        });
    }

    /** Reads a list that `name` gives one struct at a time, by the index that follows the `leading` arguments. */
    readList<Value>(layout: Layout<Value>, name: string, ...leading: number[]): Value[] {
        return this.scoped(() => {
            const address = this.sized(layout);
            const list: Value[] = [];
            while (this.call(name, ...leading, list.length, address)) list.push(this.read(layout, address));
            return list;
        });
    }

    private imports(code: WebAssembly.Module): WebAssembly.Imports {
        const imports: Record<string, Record<string, Callback>> = {};
        for (const { module, name } of WebAssembly.Module.imports(code))
            (imports[module] ??= {})[name] = module === "piton" ? this.callbackNamed(name) : systemCall(name);
        return imports;
    }

    private callbackNamed(name: string): Callback {
        if (name === "fail")
            return (message) => {
                throw new PitonError(this.readText(message));
            };
        return (user, ...values) => {
            try {
                return this.callbacks.get(user)?.[name as keyof Callbacks]?.(...values);
            } catch (error) {
                this.failures.push(error);
                return 0;
            }
        };
    }
}

/** Piton does no I/O, but the C library that it is linked with names these. */
function systemCall(name: string): Callback {
    if (name === "emscripten_notify_memory_growth" || name.startsWith("environ_")) return () => 0;
    return () => {
        throw new PitonError(`the module has stopped (${name})`);
    };
}

/** Something in the module's memory, which the garbage collector does not see. Dispose of it when done. */
export class Handle {
    private readonly dependants = new Set<Handle>();

    /** It is disposed of with its `owner`, at the latest. */
    constructor(
        protected readonly module: Module,
        private address: number,
        private readonly destroyer: string,
        private readonly owner?: Handle,
    ) {
        owner?.dependants.add(this);
    }

    get isDisposed(): boolean {
        return this.address === 0;
    }

    /** For the package's own use. */
    get pointer(): number {
        if (this.address === 0) throw new PitonError("it has been disposed of");
        return this.address;
    }

    dispose(): void {
        for (const dependant of this.dependants) dependant.dispose();
        this.owner?.dependants.delete(this);
        if (this.address !== 0) this.module.call(this.destroyer, this.address);
        this.address = 0;
    }
}
