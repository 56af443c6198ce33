// The page: it starts the game, and takes the files that are dropped on it.
import RAPIER from "@dimforge/rapier3d-compat";
import { loadPiton } from "piton-climb";
import * as THREE from "three";
import { Figure } from "./figure";
import { bakeInWorker, isCharacter, levelMeshesOf, meshesIn, readGlb } from "./files";
import { Game } from "./game";
import { Level } from "./level";

/** In metres. A level that is larger is taken to be in the wrong unit. */
const LARGEST_LEVEL = 2000;
/** In seconds. After a stall, time is dropped rather than played. */
const LONGEST_FRAME = 0.1;

function element<Kind extends HTMLElement>(id: string): Kind {
    return document.getElementById(id) as Kind;
}

const progress = element<HTMLProgressElement>("progress");
const [piton] = await Promise.all([loadPiton(), RAPIER.init()]);
let baking = new AbortController();

function say(text: string): void {
    element("message").textContent = text;
}

/** Another level that comes meanwhile takes its place. */
async function bakeLevel(name: string, scene: THREE.Object3D): Promise<Level> {
    const meshes = levelMeshesOf(scene);
    if (meshes.length === 0) throw new Error("it has no triangles. Export it with its meshes.");
    const across = new THREE.Box3().setFromObject(scene).getSize(new THREE.Vector3()).length();
    if (across > LARGEST_LEVEL)
        throw new Error(
            `it is ${Math.round(across)} m across. Set its unit below, 0.01 for centimetres, and drop it again.`,
        );
    baking.abort(new Error("another level took its place."));
    baking = new AbortController();
    try {
        const cooked = await bakeInWorker(meshes, baking.signal, (stage, fraction) => {
            progress.hidden = false;
            progress.value = fraction;
            say(`Baking ${name}: ${stage}`);
        });
        const level = new Level(piton, scene, meshes, cooked);
        say(`${name} has ${level.anchors.length} anchors.`);
        return level;
    } finally {
        progress.hidden = true;
    }
}

async function take(file: File): Promise<void> {
    try {
        const bytes = await file.arrayBuffer();
        const scene = await readGlb(bytes);
        if (isCharacter(scene)) {
            const avatar = piton.openAvatar(await piton.cookCharacter(new Uint8Array(bytes), file.name));
            game.wear(new Figure(avatar, meshesIn(scene)));
            say(`You are ${file.name}.`);
            return;
        }
        scene.scale.setScalar(element<HTMLInputElement>("unit").valueAsNumber || 1);
        game.enter(await bakeLevel(file.name, scene));
    } catch (error) {
        const why = error instanceof Error ? error.message : String(error);
        say(why.startsWith(file.name) ? why : `${file.name}: ${why}`);
    }
}

function show(): void {
    game.draw();
    element("state").textContent = [game.status.mode, game.status.anchor, game.refusal].filter(Boolean).join(" · ");
}

const ruin = await bakeLevel("ruin.glb", await readGlb(await (await fetch("ruin.glb")).arrayBuffer()));
const mannequin = new Figure(piton.openAvatar(piton.cookMannequin()));
const game = new Game(element("view"), ruin, new THREE.Vector3(1.7, 0, 6), mannequin);

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
    event.preventDefault();
    element("unit").blur();
    for (const file of event.dataTransfer?.files ?? []) void take(file);
});

// With ?stepped, a script advances the game, since a frame in software may take seconds.
if (new URLSearchParams(location.search).has("stepped")) {
    Object.assign(window, { game, show });
} else {
    let last = performance.now();
    const frame = (now: number): void => {
        game.advance(THREE.MathUtils.clamp((now - last) / 1000, 0, LONGEST_FRAME));
        last = now;
        show();
        requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
}
