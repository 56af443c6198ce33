// Bundles the game into dist, with all that it loads, and serves that folder to this machine alone.
import { cpSync } from "node:fs";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const inPackage = (name) => fileURLToPath(import.meta.resolve(name));

/** With port 0, any free one is taken. */
export async function serve(port) {
    cpSync(pathOf("index.html"), pathOf("dist/index.html"));
    for (const name of ["ruin/ruin.glb", "course/course.glb", "course/course.piton"])
        cpSync(pathOf(`../${name}`), pathOf(`dist/${name.split("/")[1]}`));
    cpSync(inPackage("piton-climb/piton.wasm"), pathOf("dist/piton.wasm"));
    for (const name of ["draco_decoder.wasm", "draco_wasm_wrapper.js"])
        cpSync(inPackage(`three/examples/jsm/libs/draco/gltf/${name}`), pathOf(`dist/draco/${name}`));
    for (const name of ["basis_transcoder.wasm", "basis_transcoder.js"])
        cpSync(inPackage(`three/examples/jsm/libs/basis/${name}`), pathOf(`dist/basis/${name}`));
    const bundler = await esbuild.context({
        entryPoints: [pathOf("src/main.ts"), pathOf("src/bake-worker.ts")],
        outdir: pathOf("dist"),
        bundle: true,
        format: "esm",
    });
    await bundler.rebuild();
    const server = await bundler.serve({ servedir: pathOf("dist"), host: "127.0.0.1", port });
    return { url: `http://127.0.0.1:${server.port}/`, stop: () => bundler.dispose() };
}

if (process.argv[1] === fileURLToPath(import.meta.url))
    console.log(`Open ${(await serve(Number(process.argv[2] ?? 8000))).url} to play. Ctrl+C stops.`);
