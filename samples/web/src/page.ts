// The page round the game: its panels, and the files that a visitor opens.
import type { Piton } from "piton-climb";
import * as THREE from "three";
import { Figure } from "./figure";
import { bakeInWorker, guessUnit, isCharacter, levelMeshesOf, meshesIn, readGlb, textOf, uncompressed } from "./files";
import type { Game } from "./game";
import { LEGEND, Level } from "./level";

export function element<Kind extends HTMLElement>(id: string): Kind {
    return document.getElementById(id) as Kind;
}

export function say(text: string): void {
    element("message").textContent = text;
}

export async function fetchBytes(name: string): Promise<ArrayBuffer> {
    const response = await fetch(name);
    if (!response.ok) throw new Error(`${name} cannot be fetched. Serve it beside this page.`);
    return response.arrayBuffer();
}

export class Page {
    private baking = new AbortController();
    /** The level that was opened last, to bake again in another unit. */
    private opened?: File;

    constructor(
        private readonly piton: Piton,
        private readonly renderer: THREE.WebGLRenderer,
        private readonly game: Game,
    ) {
        this.takeFiles();
        this.wireButtons();
        for (const { colour, meaning } of LEGEND) {
            const entry = element("legend").appendChild(document.createElement("span"));
            entry.textContent = meaning;
            entry.style.borderColor = colour;
        }
    }

    show(): void {
        const { game } = this;
        game.draw();
        element("task").textContent = game.controls.spell(game.course?.task ?? "");
        element("timer").textContent = game.course ? `${game.course.seconds.toFixed(1)} s` : "";
        element("prompt").textContent = game.prompt();
    }

    private takeFiles(): void {
        addEventListener("dragover", (event) => event.preventDefault());
        addEventListener("drop", (event) => {
            event.preventDefault();
            for (const file of event.dataTransfer?.files ?? []) void this.open(file);
        });
        const chooser = element<HTMLInputElement>("chooser");
        chooser.onchange = (): void => {
            for (const file of chooser.files ?? []) void this.open(file);
            chooser.value = "";
        };
        const unit = element<HTMLInputElement>("unit");
        unit.onchange = (): void => {
            unit.blur();
            if (!(unit.valueAsNumber > 0)) say("A unit must be more than 0. It is 0.01 for centimetres.");
            else if (this.opened) void this.open(this.opened, unit.valueAsNumber);
        };
    }

    private wireButtons(): void {
        const actions: Record<string, () => unknown> = {
            open: () => element("chooser").click(),
            ruin: async () => this.open(new File([await fetchBytes("ruin.glb")], "ruin.glb")),
            restart: () => this.game.restart(),
            anchors: () => this.game.toggleAnchors(),
        };
        for (const [id, action] of Object.entries(actions))
            element(id).onclick = (): void => {
                // Or Space would press the button again.
                element(id).blur();
                action();
            };
    }

    private async open(file: File, unit?: number): Promise<void> {
        try {
            const bytes = await file.arrayBuffer();
            const gltf = await readGlb(bytes, this.renderer);
            if (isCharacter(gltf.scene)) {
                const cooked = await this.piton.cookCharacter(await uncompressed(bytes, gltf), file.name);
                this.game.wear(new Figure(this.piton.openAvatar(cooked), meshesIn(gltf.scene)));
                return say(`You are ${file.name}.`);
            }
            unit ??= guessUnit(gltf.scene);
            this.opened = file;
            element<HTMLInputElement>("unit").valueAsNumber = unit;
            element("unit-box").hidden = false;
            gltf.scene.scale.setScalar(unit);
            await this.enter(file.name, gltf.scene);
        } catch (error) {
            const why = textOf(error);
            say(why.startsWith(file.name) ? why : `${file.name}: ${why}`);
        }
    }

    /** Another level that comes meanwhile takes its place. */
    private async enter(name: string, scene: THREE.Object3D): Promise<void> {
        const meshes = levelMeshesOf(scene);
        if (meshes.length === 0) throw new Error("it has no triangles. Export it with its meshes.");
        const progress = element<HTMLProgressElement>("progress");
        this.baking.abort(new Error("another level took its place."));
        this.baking = new AbortController();
        const cooked = await bakeInWorker(meshes, this.baking.signal, (stage, fraction) => {
            Object.assign(progress, { hidden: false, value: fraction });
            say(`Baking ${name}: ${stage}`);
        }).finally(() => (progress.hidden = true));
        const level = new Level(this.piton, scene, meshes, cooked);
        this.game.enter(level);
        const across = Math.max(...level.bounds.getSize(new THREE.Vector3()).toArray());
        say(`${name} has ${level.anchors.length} anchors, and is ${Math.round(across)} m across.`);
    }
}
