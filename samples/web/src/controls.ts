// The keyboard, the mouse and a gamepad.
import type { Input } from "piton-climb";
import * as THREE from "three";

/** The key and the standard gamepad's button for each. */
const PRESSES = { jump: ["Space", 0], drop: ["KeyQ", 1], grab: ["KeyE", 2], dash: ["ShiftLeft", 5] } as const;
const HOLDS = { sprint: ["ShiftLeft", 5], crouch: ["KeyC", 4] } as const;
const DEAD_ZONE = 0.15;
const RADIANS_PER_PIXEL = 0.005;
const RADIANS_PER_SECOND = 2.2;

export class Controls {
    /** Of the camera, in radians. A yaw of 0 looks along -Z. */
    yaw = 0;
    pitch = -0.25;
    private readonly held = new Set<string | number>();
    /** Kept until the next step, so that a tap between two steps is not lost. */
    private readonly pressed = new Set<string | number>();

    constructor(canvas: HTMLCanvasElement, commands: Record<string, () => void>) {
        addEventListener("keydown", (event) => {
            if (event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.repeat) return;
            this.held.add(event.code);
            this.pressed.add(event.code);
            commands[event.code]?.();
        });
        addEventListener("keyup", (event) => this.held.delete(event.code));
        addEventListener("blur", () => this.held.clear());
        canvas.addEventListener("pointermove", (event) => {
            if (event.buttons !== 0)
                this.turn(event.movementX * RADIANS_PER_PIXEL, event.movementY * RADIANS_PER_PIXEL);
        });
    }

    get look(): THREE.Vector3 {
        return new THREE.Vector3(0, 0, -1).applyEuler(new THREE.Euler(this.pitch, this.yaw, 0, "YXZ"));
    }

    /** The input for one step. */
    take(seconds: number): Input {
        const axes = this.pollGamepad();
        const axis = (positive: string, negative: string, analogue: number): number =>
            Number(this.held.has(positive)) - Number(this.held.has(negative)) + analogue;
        const turn = RADIANS_PER_SECOND * seconds;
        this.turn(axis("ArrowRight", "ArrowLeft", axes[2]) * turn, axis("ArrowDown", "ArrowUp", axes[3]) * turn);
        const stick = new THREE.Vector2(axis("KeyD", "KeyA", axes[0]), axis("KeyW", "KeyS", -axes[1])).clampLength(
            0,
            1,
        );
        const move = new THREE.Vector3(stick.x, 0, -stick.y).applyAxisAngle(THREE.Object3D.DEFAULT_UP, this.yaw);
        const input: Input = { move, look: this.look, climbRight: stick.x, climbUp: stick.y };
        for (const [name, codes] of Object.entries(PRESSES))
            input[name as keyof typeof PRESSES] = codes.some((code) => this.pressed.has(code));
        for (const [name, codes] of Object.entries(HOLDS))
            input[name as keyof typeof HOLDS] = codes.some((code) => this.held.has(code));
        this.pressed.clear();
        return input;
    }

    private turn(right: number, down: number): void {
        const steepest = 1.4;
        this.yaw -= right;
        this.pitch = THREE.MathUtils.clamp(this.pitch - down, -steepest, steepest);
    }

    /** Notes its buttons, and gives its four axes. */
    private pollGamepad(): number[] {
        const pad = navigator.getGamepads().find((found) => found !== null);
        for (const [, button] of [...Object.values(PRESSES), ...Object.values(HOLDS)]) {
            const isDown = pad?.buttons[button]?.pressed ?? false;
            if (isDown && !this.held.has(button)) this.pressed.add(button);
            if (isDown) this.held.add(button);
            else this.held.delete(button);
        }
        return [0, 1, 2, 3].map((i) => pad?.axes[i] ?? 0).map((value) => (Math.abs(value) < DEAD_ZONE ? 0 : value));
    }
}
