// Piton in a Babylon.js scene with Havok: its collision, its moving bodies, and a skeleton that Piton poses.
// Piton tests the triangles of Havok's shapes, so the answers are the ones that the bake had.
import type * as Babylon from "@babylonjs/core";
import type { Animator, Avatar } from "./avatar.js";
import type { Character } from "./character.js";
import { PitonError } from "./error.js";
import type { Piton } from "./index.js";
import { type BodyState, LOOSE_BODY, type Mesh, type Pose, type Quat, STILL_BODY, type Vec3 } from "./types.js";
import type { Collision, Shape, Sink } from "./world.js";

/** PhysicsMotionType.STATIC. Only Babylon's types are imported, so that a game has one copy of its code. */
const STATIC = 0;

/**
 * A scene is left-handed unless `useRightHandedSystem` is set, and Babylon's glTF loader then mirrors X. Piton's side
 * stays as the level's file has it. Each method converts both ways, since a mirror is its own inverse.
 */
export class BabylonAxes {
    private readonly side: number;

    constructor(scene: Babylon.Scene) {
        this.side = scene.useRightHandedSystem ? 1 : -1;
    }

    /** For a point, a direction or a velocity. */
    vector({ x, y, z }: Vec3): Vec3 {
        return { x: this.side * x, y, z };
    }

    spin({ x, y, z }: Vec3): Vec3 {
        return { x, y: this.side * y, z: this.side * z };
    }

    rotation(turn: Quat): Quat {
        return { ...this.spin(turn), w: turn.w };
    }

    pose({ position, rotation }: Pose): Pose {
        return { position: this.vector(position), rotation: this.rotation(rotation) };
    }

    triangles(positions: ArrayLike<number>, indices: ArrayLike<number>): Pick<Mesh, "positions" | "indices"> {
        const wound = Uint32Array.from(indices);
        return {
            positions: Float32Array.from(positions, (value, i) => (i % 3 === 0 ? this.side * value : value)),
            indices: this.side < 0 ? wound.reverse() : wound,
        };
    }
}

/** One body, or one thin instance of it. */
interface Collider {
    body: Babylon.PhysicsBody;
    instance: number;
    source: Babylon.PhysicsShape;
    shape: Shape;
    /** How far its furthest corner is from its origin. */
    radius: number;
    /** Kept for a static body with no id, which never moves. */
    stillPose?: Pose;
}

/** Trigger shapes are ignored. */
export class BabylonCollision implements Collision {
    readonly axes: BabylonAxes;
    private readonly engine: Babylon.PhysicsEngineV2;
    private readonly colliders = new Map<Babylon.PhysicsBody, Collider[]>();
    private readonly bodies = new Map<number, Babylon.PhysicsBody>();
    private readonly ids = new Map<Babylon.PhysicsBody, number>();

    /** `collides` leaves bodies out, such as the character's own. */
    constructor(
        private readonly piton: Piton,
        scene: Babylon.Scene,
        private readonly collides: (body: Babylon.PhysicsBody) => boolean = () => true,
    ) {
        const engine = scene.getPhysicsEngine();
        if (engine?.getPluginVersion() !== 2) throw new PitonError("the scene has no Havok. Call enablePhysics first");
        this.engine = engine as Babylon.PhysicsEngineV2;
        this.axes = new BabylonAxes(scene);
    }

    /** Gives a body an id from Piton.bodyId. One that has none is still if it is static, and else loose. */
    bind(id: number, body: Babylon.PhysicsBody): void {
        this.unbind(id);
        this.bodies.set(id, body);
        this.ids.set(body, id);
        this.forget(body);
    }

    unbind(id: number): void {
        const body = this.bodies.get(id);
        if (body !== undefined) this.ids.delete(body);
        this.bodies.delete(id);
    }

    /** Call it when a static body has been moved. It also frees the triangles of a body that is disposed of. */
    forget(body: Babylon.PhysicsBody): void {
        this.colliders.get(body)?.[0]?.shape.dispose();
        this.colliders.delete(body);
    }

    dispose(): void {
        for (const body of this.colliders.keys()) this.forget(body);
    }

    /** The static bodies as they stand, for Piton.bake. */
    levelMeshes(): Mesh[] {
        return this.solidBodies()
            .filter((body) => this.idOf(body) === STILL_BODY)
            .flatMap((body) => {
                const triangles = this.trianglesOf(body);
                const name = body.transformNode.name;
                return this.collidersOf(body).map((each) => ({ ...triangles, name, placement: this.poseOf(each) }));
            });
    }

    triangles(low: Vec3, high: Vec3, sink: Sink): void {
        // Babylon offers no search of Havok's broadphase by a box.
        for (const body of this.engine.getBodies())
            for (const collider of this.collidersOf(body)) {
                const pose = collider.stillPose ?? this.poseOf(collider);
                if (gapTo(pose.position, low, high) <= collider.radius && this.isSolid(body))
                    sink.addShape(collider.shape, pose, this.idOf(body));
            }
    }

    body(id: number): BodyState | undefined {
        const body = this.bodies.get(id);
        if (body === undefined || body.isDisposed) return undefined;
        const node = body.transformNode;
        const pose = this.poseOf({ body, instance: 0 });
        // Havok gives the velocity of the centre of mass.
        const centre = body.getMassProperties().centerOfMass?.applyRotationQuaternion(node.absoluteRotationQuaternion);
        const spin = body.getAngularVelocity();
        const velocity = body.getLinearVelocity();
        if (centre) velocity.subtractInPlace(spin.cross(centre));
        return { pose, velocity: this.axes.vector(velocity), spin: this.axes.spin(spin) };
    }

    private isSolid(body: Babylon.PhysicsBody): boolean {
        return body.shape !== null && !body.shape.isTrigger && this.collides(body);
    }

    private solidBodies(): Babylon.PhysicsBody[] {
        return this.engine.getBodies().filter((body) => this.isSolid(body));
    }

    private idOf(body: Babylon.PhysicsBody): number {
        return this.ids.get(body) ?? (body.getMotionType() === STATIC ? STILL_BODY : LOOSE_BODY);
    }

    private poseOf({ body, instance }: Pick<Collider, "body" | "instance">): Pose {
        const node = body.transformNode;
        let world = node.computeWorldMatrix(true);
        if (body.numInstances > 0) world = (node as Babylon.Mesh).thinInstanceGetWorldMatrices()[instance];
        const [position, rotation] = [node.absolutePosition.clone(), node.absoluteRotationQuaternion.clone()];
        if (body.numInstances > 0) world.decompose(undefined, rotation, position);
        return this.axes.pose({ position, rotation });
    }

    private trianglesOf(body: Babylon.PhysicsBody): Pick<Mesh, "positions" | "indices"> {
        const { positions, indices } = body.getGeometry() as { positions: Float32Array; indices: Uint32Array };
        return this.axes.triangles(positions, indices);
    }

    private collidersOf(body: Babylon.PhysicsBody): Collider[] {
        const source = body.shape;
        const known = this.colliders.get(body);
        if (source === null) return [];
        if (known?.[0].source === source) return known;
        this.forget(body);
        const triangles = this.trianglesOf(body);
        const common = {
            body,
            source,
            shape: this.piton.createShape(triangles),
            radius: radiusOf(triangles.positions),
        };
        const colliders = Array.from({ length: Math.max(1, body.numInstances) }, (_, instance) => ({
            ...common,
            instance,
            stillPose: this.idOf(body) === STILL_BODY ? this.poseOf({ body, instance }) : undefined,
        }));
        this.colliders.set(body, colliders);
        return colliders;
    }
}

function radiusOf(positions: ArrayLike<number>): number {
    let most = 0;
    for (let i = 0; i < positions.length; i += 3)
        most = Math.max(most, Math.hypot(positions[i], positions[i + 1], positions[i + 2]));
    return most;
}

function gapTo({ x, y, z }: Vec3, low: Vec3, high: Vec3): number {
    return Math.max(low.x - x, x - high.x, low.y - y, y - high.y, low.z - z, z - high.z);
}

/** Poses the skeleton of a character that Babylon has loaded from the GLB that the avatar was cooked from. */
export class BabylonFigure {
    private readonly animator: Animator;
    private readonly axes: BabylonAxes;
    private readonly nodes: (Babylon.TransformNode | undefined)[];
    private readonly holder: Babylon.TransformNode;

    /** `root` is the node "__root__" that the glTF loader made. `holder` is a new, empty node, which carries it. */
    constructor(
        private readonly avatar: Avatar,
        private readonly character: Character,
        root: Babylon.TransformNode,
        holder: Babylon.TransformNode,
    ) {
        const descendants = root.getDescendants() as Babylon.TransformNode[];
        this.nodes = avatar.joints.map((joint) => descendants.find((node) => node.name === joint.name));
        const missing = avatar.joints.find((joint, i) => joint.bone !== "" && this.nodes[i] === undefined);
        if (missing) throw new PitonError(`the model has no node "${missing.name}". Load the GLB that was cooked`);
        this.animator = avatar.animate(character);
        this.axes = new BabylonAxes(root.getScene());
        this.holder = holder;
        root.parent = holder;
    }

    /** Call it once a frame, after the step. */
    update(seconds: number): void {
        this.animator.update(seconds);
        this.animator.locals().forEach((local, i) => {
            const node = this.nodes[i];
            if (node) place(node, local, 1 / this.avatar.joints[i].unit);
        });
        place(this.holder, this.axes.pose(composed(this.character.status().pose, this.avatar.placement)), 1);
        // The joints at the top have no scale above them but that to the profile's height.
        this.holder.scaling.setAll(this.avatar.joints[0].unit);
    }

    dispose(): void {
        this.animator.dispose();
    }
}

function place(node: Babylon.TransformNode, { position, rotation }: Pose, scale: number): void {
    node.position.set(position.x * scale, position.y * scale, position.z * scale);
    node.rotationQuaternion ??= node.rotation.toQuaternion();
    node.rotationQuaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
}

function product(a: Quat, b: Quat): Quat {
    return {
        x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        y: a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        z: a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
        w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    };
}

/** `inner` first, and then `outer`. */
function composed(outer: Pose, inner: Pose): Pose {
    const { x, y, z, w } = outer.rotation;
    const turned = product(product(outer.rotation, { ...inner.position, w: 0 }), { x: -x, y: -y, z: -z, w });
    const { position } = outer;
    return {
        position: { x: position.x + turned.x, y: position.y + turned.y, z: position.z + turned.z },
        rotation: product(outer.rotation, inner.rotation),
    };
}
