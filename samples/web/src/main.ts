// Starts the game on the course, or says why it cannot.
import RAPIER from "@dimforge/rapier3d-compat";
import { loadPiton } from "piton-climb";
import * as THREE from "three";
import { Figure } from "./figure";
import { levelMeshesOf, readGlb, textOf } from "./files";
import { Game } from "./game";
import { Level } from "./level";
import { element, fetchBytes, Page, say } from "./page";

/** In seconds. After a stall, time is dropped rather than played. */
const LONGEST_FRAME = 0.1;

function play(game: Game, page: Page): void {
    let last = performance.now();
    const frame = (now: number): void => {
        game.advance(THREE.MathUtils.clamp((now - last) / 1000, 0, LONGEST_FRAME));
        last = now;
        page.show();
        requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
}

async function start(): Promise<void> {
    const canvas = element<HTMLCanvasElement>("view");
    const context = canvas.getContext("webgl2", { antialias: true });
    if (!context)
        throw new Error("this browser gives no WebGL 2. Turn on hardware acceleration, or try another browser.");
    const renderer = new THREE.WebGLRenderer({ canvas, context });
    const [piton, glb, cooked] = await Promise.all([
        loadPiton(),
        fetchBytes("course.glb"),
        fetchBytes("course.piton"),
        RAPIER.init(),
    ]);
    const { scene } = await readGlb(glb, renderer);
    const course = new Level(piton, scene, levelMeshesOf(scene), new Uint8Array(cooked));
    const game = new Game(renderer, course, new Figure(piton.openAvatar(piton.cookMannequin())));
    const page = new Page(piton, renderer, game);
    say("");
    // With ?stepped, a script advances the game, since a frame in software may take seconds.
    if (new URLSearchParams(location.search).has("stepped")) Object.assign(window, { game, show: () => page.show() });
    else play(game, page);
}

start().catch((error: unknown) => say(`The game cannot start: ${textOf(error)}`));
