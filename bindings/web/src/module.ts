// One instance of the WebAssembly: its functions, its memory, and its calls back into JavaScript.
import { PitonError } from "./error.js";
import { type Callbacks, CALLBACKS, type Functions, type Layout, type Struct, unsigned } from "./native.js";

/** What the module has besides piton.h. */
interface Exports extends Functions {
    _initialize(): void;
    malloc(size: number): number;
    free(address: number): void;
    web_callback(index: number): number;
    web_cook_character(bytes: number, length: number, name: number): number;
    web_cook_mannequin(): number;
}

type Callback = (...values: number[]) => unknown;

const MESSAGE_BYTES = 512;
const SCRATCH_BYTES = 1 << 16;
const ALIGNMENT = 8;

/** The whole C interface. "piton-climb/native" has the layouts of its structs, and its constants. */
export class Module {
    /** For a function that gives a signed number or a fraction. Call `rethrow` after one that may call back. */
    exports!: Exports;
    /** Fetch it anew after any call, since the memory may have grown. */
    view!: DataView;
    private bytes!: Uint8Array<ArrayBuffer>;
    private memory!: WebAssembly.Memory;
    private readonly callbacks = new Map<number, Partial<Record<string, Callback>>>();
    private nextUser = 1;
    /** Small things are borrowed from one block, as from a stack. */
    private scratch = 0;
    private scratchEnd = 0;
    private readonly allocated: number[] = [];
    private readonly failures: unknown[] = [];

    static async start(code: WebAssembly.Module): Promise<Module> {
        const module = new Module();
        const instance = await WebAssembly.instantiate(code, module.imports(code));
        module.exports = instance.exports as unknown as Exports;
        module.memory = instance.exports.memory as WebAssembly.Memory;
        module.lookAtMemory();
        module.exports._initialize();
        module.scratch = module.exports.malloc(SCRATCH_BYTES);
        module.scratchEnd = module.scratch + SCRATCH_BYTES;
        return module;
    }

    /** Gives the result as an unsigned number, and throws what a callback threw. */
    call<Name extends keyof Exports>(name: Name, ...values: Parameters<Exports[Name]>): number {
        const result = Number((this.exports[name] as Callback)(...values)) >>> 0;
        this.rethrow();
        return result;
    }

    /** What a callback threw is thrown here, once the module has returned in good order. */
    rethrow(): void {
        if (this.failures.length > 0) throw this.failures.splice(0)[0];
    }

    /** Gives the `user` and the function pointers for a struct of callbacks. Each call of one is a scope. */
    listen<Name extends keyof Callbacks>(
        struct: Name,
        callbacks: Partial<Callbacks[Name]>,
    ): Partial<Record<keyof Callbacks[Name], number>> & { user: number } {
        this.callbacks.set(this.nextUser, callbacks as Record<string, Callback>);
        const pointers = Object.keys(callbacks).map((field) => [
            field,
            this.exports.web_callback(CALLBACKS.indexOf(`${struct}.${field}`)),
        ]);
        return { ...Object.fromEntries(pointers), user: this.nextUser++ };
    }

    stopListening(user: number): void {
        this.callbacks.delete(user);
    }

    /** All that `work` borrows is freed afterwards. */
    scoped<Result>(work: () => Result): Result {
        const { scratch } = this;
        const count = this.allocated.length;
        try {
            return work();
        } finally {
            this.scratch = scratch;
            while (this.allocated.length > count) this.exports.free(this.allocated.pop() ?? 0);
        }
    }

    /** Zeroed memory, until the end of the scope. */
    borrow(size: number): number {
        let address = this.scratch;
        if (address + size < this.scratchEnd) {
            this.scratch += Math.ceil(size / ALIGNMENT) * ALIGNMENT;
        } else {
            address = this.exports.malloc(size + 1) >>> 0;
            if (address === 0) throw new PitonError("there is not enough memory");
            this.allocated.push(address);
        }
        this.bytes.fill(0, address, address + size);
        return address;
    }

    /** With no value, the null pointer. */
    put<Value>(layout: Layout<unknown, Value>, value: Value | undefined): number {
        if (value === undefined) return 0;
        const address = this.borrow(layout.size);
        layout.write(this.view, address, value);
        return address;
    }

    /** A struct that starts with its size. The fields that are not given are 0. */
    sized<Value>(layout: Struct<Value>, fields?: Partial<Value>): number {
        const address = this.borrow(layout.size);
        unsigned.write(this.view, address, layout.size);
        if (fields !== undefined) layout.write(this.view, address, fields);
        return address;
    }

    putBytes(data: ArrayBufferView): number {
        const address = this.borrow(data.byteLength);
        this.bytes.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), address);
        return address;
    }

    /** Fills in the PitonText at an address, until the end of the scope. */
    setText(address: number, text: string): void {
        const letters = new TextEncoder().encode(text);
        const copy = this.putBytes(letters);
        unsigned.write(this.view, address, copy);
        unsigned.write(this.view, address + unsigned.size, letters.length);
    }

    putText(text: string | undefined): number {
        return text === undefined ? 0 : this.putBytes(new TextEncoder().encode(text + "\0"));
    }

    message(): number {
        return this.borrow(MESSAGE_BYTES);
    }

    read<Value>(layout: Layout<Value, never>, address: number): Value {
        return layout.read(this.view, address);
    }

    /** A copy. */
    readBytes(address: number, length: number): ArrayBuffer {
        return this.bytes.buffer.slice(address, address + length);
    }

    /** Up to its terminating zero. */
    readText(address: number): string {
        const bytes = this.bytes.subarray(address);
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

    /** Reads a list that `fill` gives one struct at a time, until it returns 0. */
    readList<Value>(layout: Struct<Value>, fill: (index: number, address: number) => number): Value[] {
        return this.scoped(() => {
            const address = this.sized(layout);
            const list: Value[] = [];
            while (fill(list.length, address)) list.push(this.read(layout, address));
            return list;
        });
    }

    private lookAtMemory(): void {
        this.view = new DataView(this.memory.buffer);
        this.bytes = new Uint8Array(this.memory.buffer);
    }

    private imports(code: WebAssembly.Module): WebAssembly.Imports {
        const imports: Record<string, Record<string, Callback>> = {};
        for (const { module, name } of WebAssembly.Module.imports(code))
            (imports[module] ??= {})[name] = CALLBACKS.includes(name)
                ? this.callbackNamed(name)
                : this.systemCall(name);
        return imports;
    }

    private callbackNamed(name: string): Callback {
        const field = name.slice(name.indexOf(".") + 1);
        // No callback has more parameters, and a list of them would be garbage in every step.
        return (user, a, b, c, d, e) => {
            try {
                return this.scoped(() => this.callbacks.get(user)?.[field]?.(a, b, c, d, e));
            } catch (error) {
                this.failures.push(error);
                return 0;
            }
        };
    }

    /** Piton does no I/O, but the C library that it is linked with names some. */
    private systemCall(name: string): Callback {
        if (name === "emscripten_notify_memory_growth") return () => this.lookAtMemory();
        if (name.startsWith("environ_")) return () => 0;
        return (message) => {
            throw new PitonError(name === "fail" ? this.readText(message) : `the module has stopped (${name})`);
        };
    }
}

/** Something in the module's memory, which the garbage collector does not see. Dispose of it when done. */
export class Handle {
    private readonly dependants = new Set<Handle>();

    /** It is disposed of with its `owner`, at the latest. */
    constructor(
        protected readonly module: Module,
        private address: number,
        private readonly destroyer: keyof Functions & `${string}_destroy`,
        private readonly owner?: Handle,
    ) {
        owner?.dependants.add(this);
    }

    get isDisposed(): boolean {
        return this.address === 0;
    }

    /** For a call through Piton.native. */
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
