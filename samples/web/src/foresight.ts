// What the buttons would do now. A twin of the character tries each, so a prompt never promises what the rules refuse.
import type { Character, Input, Prompt, Status } from "piton-climb";
import type { Level } from "./level";

/** In steps: as long as a jump takes to catch something. */
const JUMP_STEPS = 45;
const ATTACHED: Status["mode"][] = ["anchor", "transition", "surface"];
const SIDES = ["up", "left", "right", "down"] as const;

export class Foresight {
    private readonly twin: Character;

    constructor(
        private readonly level: Level,
        private readonly hero: Character,
        private readonly step: number,
    ) {
        const { pose, facing } = hero.status();
        this.twin = level.world.spawn(pose.position, facing);
    }

    /** A word in braces is a button, which `Controls.spell` names. */
    prompts(): string[] {
        const { mode, facing } = this.hero.status();
        if (mode === "anchor" || mode === "surface") return this.promptsAttached();
        if (mode !== "ground") return [];
        const move = this.hero.detectMove()?.kind;
        const held = this.catchAfter({ grab: true }, 1);
        const jumpedAt = move || held ? undefined : this.catchAfter({ jump: true, move: facing }, JUMP_STEPS);
        return [
            move && `{jump} ${move === "vault" ? "vault" : move === "climbOver" ? "climb over" : "climb up"}`,
            held && `{grab} take hold`,
            jumpedAt && `{jump} jump and catch`,
        ].filter((text) => text !== undefined);
    }

    /** Whether the stick pushes a character on foot into a ladder that rises in front of it. */
    walksIntoLadder({ move }: Input): boolean {
        const { mode, pose, facing } = this.hero.status();
        const ahead = 0.7;
        if (mode !== "ground" || !move || move.x * facing.x + move.z * facing.z < ahead) return false;
        const id = this.catchAfter({ grab: true, move }, 1);
        const ladder = this.level.anchors.find((anchor) => anchor.id === id && anchor.type === "ladder");
        return (ladder?.points ?? []).some(({ x, y, z }) => {
            const [dx, dz] = [x - pose.position.x, z - pose.position.z];
            return y > pose.position.y + 1.5 && dx * move.x + dz * move.z > ahead * Math.hypot(dx, dz);
        });
    }

    dispose(): void {
        this.twin.dispose();
    }

    private promptsAttached(): string[] {
        const prompts = this.hero.prompts();
        const sidesFor = (pick: (side: (typeof SIDES)[number]) => Prompt): string =>
            SIDES.filter((side) => !pick(side).refusal && pick(side).mode !== "air").join(", ");
        const [climbs, leaps] = [sidesFor((side) => prompts[side].stick), sidesFor((side) => prompts[side].jump)];
        return [climbs && `{move} ${climbs}`, leaps && `{jump} leap ${leaps}`, "{drop} let go"].filter(Boolean);
    }

    /** The id of the anchor that the twin takes hold of, if the buttons are pressed and the stick is kept. */
    private catchAfter(input: Input, steps: number): string | undefined {
        this.twin.copyFrom(this.hero);
        for (let i = 0; i < steps; ++i) {
            this.twin.step(i === 0 ? input : { move: input.move }, this.step);
            const { mode, anchor } = this.twin.status();
            if (ATTACHED.includes(mode)) return anchor || "surface";
        }
        return undefined;
    }
}
