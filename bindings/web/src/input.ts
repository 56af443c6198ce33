// The controls for one step, between the form that a game gives and the module's.
import * as native from "./native.js";
import { BUTTONS, type Button, type Input } from "./types.js";

const HANDS = [undefined, "left", "right"] as const;

export function bitsOf(buttons: readonly Button[]): number {
    return buttons.reduce((bits, name) => bits | (1 << BUTTONS.indexOf(name)), 0);
}

export function toNative(input: Input): Partial<native.Input> {
    // Each is named, since reading a property by a variable is many times slower.
    const buttons =
        (input.jump ? native.BUTTON_JUMP : 0) |
        (input.drop ? native.BUTTON_DROP : 0) |
        (input.grab ? native.BUTTON_GRAB : 0) |
        (input.dash ? native.BUTTON_DASH : 0) |
        (input.crouch ? native.BUTTON_CROUCH : 0) |
        (input.sprint ? native.BUTTON_SPRINT : 0) |
        (input.plainJump ? native.BUTTON_PLAIN_JUMP : 0) |
        (input.glide ? native.BUTTON_GLIDE : 0) |
        (input.own1 ? native.BUTTON_OWN1 : 0) |
        (input.own2 ? native.BUTTON_OWN2 : 0) |
        (input.own3 ? native.BUTTON_OWN3 : 0) |
        (input.own4 ? native.BUTTON_OWN4 : 0);
    return {
        size: native.input.size,
        move: input.move,
        look: input.look,
        climbRight: input.climbRight,
        climbUp: input.climbUp,
        buttons,
        facing: input.facing,
        airVelocity: input.airVelocity,
        hasAirVelocity: Number(input.airVelocity !== undefined),
        gravityScale: input.gravityScale,
        hasGravityScale: Number(input.gravityScale !== undefined),
        rootVelocity: input.rootVelocity,
        hasRootVelocity: Number(input.rootVelocity !== undefined),
        rootTurn: input.rootTurn,
        hasRootTurn: Number(input.rootTurn !== undefined),
        freeHand: HANDS.indexOf(input.freeHand),
    };
}

export function fromNative({ move, look, climbRight, climbUp, buttons }: native.Input): Input {
    const input: Input = { move, look, climbRight, climbUp };
    BUTTONS.forEach((name, bit) => (input[name] = ((buttons >> bit) & 1) !== 0));
    return input;
}
