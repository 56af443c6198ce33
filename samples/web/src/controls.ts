// The keyboard, the mouse, a gamepad and a touch screen.
import type { Input } from "piton-climb";
import * as THREE from "three";

/** Each button's key, and its number and name on a standard gamepad. On a touch screen, it is the element of its name. */
const BUTTONS = {
    jump: { key: "Space", pad: 0, padName: "A", isHeld: false },
    drop: { key: "KeyQ", pad: 1, padName: "B", isHeld: false },
    grab: { key: "KeyE", pad: 2, padName: "X", isHeld: false },
    glide: { key: "KeyF", pad: 3, padName: "Y", isHeld: true },
    crouch: { key: "KeyC", pad: 4, padName: "LB", isHeld: true },
    sprint: { key: "ShiftLeft", pad: 5, padName: "RB", isHeld: true },
} as const;
type Name = keyof typeof BUTTONS;
const NAMES = Object.keys(BUTTONS) as Name[];
const DEAD_ZONE = 0.15;
const RADIANS_PER_PIXEL = 0.005;
const RADIANS_PER_SECOND = 2.2;

export class Controls {
    /** Of the camera, in radians. A yaw of 0 looks along -Z. */
    yaw = 0;
    pitch = -0.25;
    /** What was used last. */
    private device: "keys" | "pad" | "touch" = matchMedia("(pointer: coarse)").matches ? "touch" : "keys";
    private readonly held = new Set<string | number>();
    /** Kept until the next step, so that a tap between two steps is not lost. */
    private readonly pressed = new Set<string | number>();
    private readonly thumb = new THREE.Vector2();

    constructor(canvas: HTMLCanvasElement, commands: Record<string, () => void>) {
        addEventListener("keydown", (event) => {
            if (event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.repeat) return;
            this.device = "keys";
            this.setDown(event.code, true);
            commands[event.code]?.();
        });
        addEventListener("keyup", (event) => this.held.delete(event.code));
        addEventListener("blur", () => this.held.clear());
        canvas.addEventListener("pointermove", (event) => {
            if (event.buttons !== 0)
                this.turn(event.movementX * RADIANS_PER_PIXEL, event.movementY * RADIANS_PER_PIXEL);
        });
        for (const name of NAMES) this.whileTouched(name, (event) => this.setDown(name, event !== undefined));
        this.whileTouched("stick", (event, { x, y, width, height }) => {
            if (event) this.thumb.set((2 * (event.x - x)) / width - 1, 1 - (2 * (event.y - y)) / height);
            else this.thumb.set(0, 0);
        });
    }

    get look(): THREE.Vector3 {
        return new THREE.Vector3(0, 0, -1).applyEuler(new THREE.Euler(this.pitch, this.yaw, 0, "YXZ"));
    }

    /** Replaces "{jump}" and the like with the button's name on the device in use. */
    spell(text: string): string {
        return text.replace(/{(\w+)}/g, (_, name: Name | "move") => {
            if (name === "move") return this.device === "keys" ? "[W A S D]" : "[stick]";
            const { key, padName } = BUTTONS[name];
            return `[${{ keys: key.replace(/Key|Left/, ""), pad: padName, touch: name }[this.device]}]`;
        });
    }

    /** The input for one step. */
    take(seconds: number): Input {
        const axes = this.pollGamepad();
        const axis = (positive: string, negative: string, analogue: number): number =>
            Number(this.held.has(positive)) - Number(this.held.has(negative)) + analogue;
        const turn = RADIANS_PER_SECOND * seconds;
        this.turn(axis("ArrowRight", "ArrowLeft", axes[2]) * turn, axis("ArrowDown", "ArrowUp", axes[3]) * turn);
        const stick = new THREE.Vector2(axis("KeyD", "KeyA", axes[0]), axis("KeyW", "KeyS", -axes[1]));
        stick.add(this.thumb).clampLength(0, 1);
        const move = new THREE.Vector3(stick.x, 0, -stick.y).applyAxisAngle(THREE.Object3D.DEFAULT_UP, this.yaw);
        const input: Input = { move, look: this.look, climbRight: stick.x, climbUp: stick.y };
        for (const name of NAMES) {
            const { key, pad, isHeld } = BUTTONS[name];
            input[name] = [key, pad, name].some((code) => this.pressed.has(code) || (isHeld && this.held.has(code)));
        }
        input.dash = [BUTTONS.sprint.key, BUTTONS.sprint.pad, "sprint"].some((code) => this.pressed.has(code));
        this.pressed.clear();
        return input;
    }

    private setDown(code: string | number, isDown: boolean): void {
        if (isDown && !this.held.has(code)) this.pressed.add(code);
        if (isDown) this.held.add(code);
        else this.held.delete(code);
    }

    /** `follow` gets no event when the finger lifts. */
    private whileTouched(id: string, follow: (event: PointerEvent | undefined, area: DOMRect) => void): void {
        const element = document.getElementById(id) as HTMLElement;
        for (const kind of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const)
            element.addEventListener(kind, (event) => {
                this.device = "touch";
                follow(event.buttons === 0 ? undefined : event, element.getBoundingClientRect());
            });
    }

    private turn(right: number, down: number): void {
        const steepest = 1.4;
        this.yaw -= right;
        this.pitch = THREE.MathUtils.clamp(this.pitch - down, -steepest, steepest);
    }

    /** Notes its buttons, and gives its four axes. */
    private pollGamepad(): number[] {
        const pad = navigator.getGamepads().find((found) => found !== null);
        for (const { pad: button } of Object.values(BUTTONS))
            this.setDown(button, pad?.buttons[button]?.pressed ?? false);
        const axes = [0, 1, 2, 3]
            .map((i) => pad?.axes[i] ?? 0)
            .map((value) => (Math.abs(value) < DEAD_ZONE ? 0 : value));
        if (axes.some(Boolean) || pad?.buttons.some((button) => button.pressed)) this.device = "pad";
        return axes;
    }
}
