// The job of tests/benchmarks/host_baseline.cpp, through the package.
import { readFileSync } from "node:fs";
import { loadPiton } from "piton-climb";

const STEPS = 45000;
const AHEAD = { x: 0, y: 0, z: -1 };

function bestSeconds(work) {
    const once = () => {
        const start = performance.now();
        work();
        return (performance.now() - start) / 1000;
    };
    return Math.min(...Array.from({ length: 5 }, once));
}

const piton = await loadPiton();
const positions = new Float32Array(Uint8Array.from(readFileSync(`${process.argv[2]}/corners`)).buffer);
const level = { positions, indices: Uint32Array.from({ length: positions.length / 3 }, (_, i) => i) };
let cooked;
const bake = bestSeconds(() => (cooked = piton.bake([level])));
const shape = piton.createShape(level);
const world = piton.createWorld({ triangles: (low, high, sink) => sink.addShape(shape) });
world.addGraph(cooked);
const start = world.spawn({ x: 3.4, y: 3.1, z: 3 }, AHEAD);
const hero = world.spawn({ x: 0, y: 0, z: 0 }, AHEAD);
const onFoot = bestSeconds(() => {
    for (let frame = 0; frame < STEPS; ++frame) {
        if (frame % 90 === 0) hero.copyFrom(start);
        const turn = ((frame % 90) * 2 * Math.PI) / 90;
        hero.step({ move: { x: -Math.sin(turn), y: 0, z: -Math.cos(turn) } }, 1 / 60);
    }
});
hero.attach({ x: 2.5, y: 3, z: 6 });
const attached = bestSeconds(() => {
    for (let frame = 0; frame < STEPS; ++frame) hero.step({ climbRight: Math.floor(frame / 60) % 2 ? -1 : 1 }, 1 / 60);
});
console.log("WebAssembly", bake, onFoot, attached);
process.exitCode = hero.status().mode === "anchor" ? 0 : 1;
