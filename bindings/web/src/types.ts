// The plain values of the API. Metres and seconds, right-handed, with Y up and -Z forward, as in three.js and Rapier.

export interface Vec3 {
    x: number;
    y: number;
    z: number;
}

export interface Quat extends Vec3 {
    w: number;
}

export interface Pose {
    position: Vec3;
    rotation: Quat;
}

export interface BodyState {
    pose: Pose;
    /** Of the pose's origin, in m/s. */
    velocity: Vec3;
    /** About the world's axes, in radians a second. */
    spin: Vec3;
}

/** The body id of all that never moves. */
export const STILL_BODY = 0;
/** The body id of what moves, and has no id of its own. It blocks, but is not ridden or climbed. */
export const LOOSE_BODY = 1;

export interface Triangles {
    /** X, Y and Z of each vertex. */
    positions: ArrayLike<number>;
    /** Three for each triangle, anticlockwise as seen from outside. */
    indices: ArrayLike<number>;
}

export const ROLES = ["anchors", "block", "climbable"] as const;

export interface Mesh extends Triangles {
    /** The ids of its anchors start with this. */
    name?: string;
    role?: (typeof ROLES)[number];
    /** The name of the moving body that it is part of. */
    body?: string;
    placement?: Pose;
}

/** Settings of a profile by their keys, such as `{ "vault.maxHeight": 1 }`. A flag is 0 or 1. */
export type Figures = Record<string, number>;

/** In the order of their bits. */
export const BUTTONS = [
    "jump",
    "drop",
    "grab",
    "dash",
    "crouch",
    "sprint",
    "plainJump",
    "glide",
    "own1",
    "own2",
    "own3",
    "own4",
] as const;
export type Button = (typeof BUTTONS)[number];

export interface Hit {
    /** How far the ray or the body got, from 0 to 1. */
    fraction: number;
    point: Vec3;
    normal: Vec3;
    body: number;
}

/** The controls for one step. A press is true only in the step in which the button goes down. */
export interface Input {
    /** The stick, as a level direction in the world. */
    move?: Vec3;
    /** The camera's direction. */
    look?: Vec3;
    /** The stick while climbing, from -1 to 1, as the character sees the wall. */
    climbRight?: number;
    climbUp?: number;
    jump?: boolean;
    plainJump?: boolean;
    drop?: boolean;
    grab?: boolean;
    dash?: boolean;
    /** These three are true for as long as the button is down. */
    crouch?: boolean;
    sprint?: boolean;
    glide?: boolean;
    /** Buttons that only a game's own moves read. */
    own1?: boolean;
    own2?: boolean;
    own3?: boolean;
    own4?: boolean;
    /** Root motion, to drive the character on foot: in m/s, and in degrees a second to the left. */
    rootVelocity?: Vec3;
    rootTurn?: number;
    /** Replaces the velocity in the air, in this step. On foot, it takes off if it points up. */
    airVelocity?: Vec3;
    gravityScale?: number;
    /** Which way to face on foot and in the air, in place of `move`. */
    facing?: Vec3;
    /** On an anchor, this hand lets go and points along `look`. */
    freeHand?: "left" | "right";
}

export const MODES = ["ground", "air", "vault", "mantle", "anchor", "transition", "surface", "dash", "own"] as const;

export interface Status {
    mode: (typeof MODES)[number];
    /** Its origin is at the feet. */
    pose: Pose;
    facing: Vec3;
    velocity: Vec3;
    crouched: boolean;
    body: number;
    /** The id of what it holds, crosses or moves to; else empty. */
    anchor: string;
    clip: string;
    progress: number;
    stamina: number;
    /** In the mode "own", the name of the move, such as "glide"; else empty. */
    ownMove: string;
}

/** The directions of the climbing stick. */
export const DIRECTIONS = [
    "right",
    "upRight",
    "up",
    "upLeft",
    "left",
    "downLeft",
    "down",
    "downRight",
    "rest",
] as const;

/** What an input would do on an anchor or a surface. */
export interface Prompt {
    /** Set if it would do nothing. */
    refusal?: Refusal;
    /** The mode that it leads to. */
    mode: (typeof MODES)[number];
    /** Such as "reach"; empty if no move is made. */
    move: string;
    anchor: string;
    target: Vec3;
}

/** For each direction: the stick alone, and the stick with `jump`. */
export type Prompts = Record<(typeof DIRECTIONS)[number], { stick: Prompt; jump: Prompt }>;

export interface Refusal {
    /** Such as "vault.maxHeight". */
    rule: string;
    value: number;
    limit: number;
    at: Vec3;
    /** One sentence. */
    message: string;
}

export interface ClimbEvent {
    /** Such as "grab", "land" or "refused". */
    name: string;
    anchor: string;
    /** The anchor's data, as JSON text. */
    data: string;
    clip: string;
    phase: string;
    /** Of a landing, in m/s. */
    speed: number;
    refusal?: Refusal;
}

export const ACTIONS = ["hang", "mantle", "vault", "climbOver"] as const;

export interface Anchor {
    id: string;
    type: string;
    actions: (typeof ACTIONS)[number][];
    length: number;
    /** Along it, in world space. */
    points: Vec3[];
}
