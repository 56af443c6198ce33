// The course: its stations, which are the starts of its edits file, and the timer.
import type { Status } from "piton-climb";
import * as THREE from "three";
import edits from "../../course/course.edits.json";

/** A word in braces is a button, which `Controls.spell` names. */
const TASKS: Record<string, string> = {
    vault: "Run at the low wall, and press {jump} to vault it.",
    slide: "Hold {sprint}, and press {crouch} to slide under the gate.",
    ledge: "Press {jump} at the wall to catch its ledge. Push forward to climb up.",
    ladder: "Walk into the ladder, and keep pushing forward.",
    rope: "Jump at the rope. Push forward to swing, and press {jump} to let go.",
    doubleJump: "Jump, and press {jump} again in the air.",
    glide: "Jump off, and hold {glide} to glide to the gold line.",
};
const STATIONS = edits.starts.map(({ id, position }) => ({ id, feet: new THREE.Vector3().fromArray(position) }));
/** In metres, up or down, between a station and the feet of a character that has reached it. */
const SAME_FLOOR = 0.5;

export class Course {
    /** It runs from the first move to the finish. */
    seconds = 0;
    private reached = 0;

    get isFinished(): boolean {
        return this.reached === STATIONS.length - 1;
    }

    /** Where a character that falls starts again. */
    get checkpoint(): THREE.Vector3 {
        return STATIONS[this.reached].feet;
    }

    get task(): string {
        if (this.isFinished) return `Finished in ${this.seconds.toFixed(1)} s. Restart, or open a level of your own.`;
        return `${this.reached + 1} of ${STATIONS.length - 1}: ${TASKS[STATIONS[this.reached].id]}`;
    }

    follow({ mode, pose: { position }, velocity }: Status, seconds: number): void {
        if (this.isFinished) return;
        if (this.seconds > 0 || velocity.x !== 0 || velocity.z !== 0) this.seconds += seconds;
        const isPast = ({ feet }: (typeof STATIONS)[number]): boolean =>
            mode === "ground" && position.z <= feet.z && Math.abs(position.y - feet.y) < SAME_FLOOR;
        this.reached = Math.max(this.reached, ...STATIONS.map((station, i) => (isPast(station) ? i : 0)));
    }
}
