// The package in Babylon.js with Havok, with no window, in a left-handed scene and in a right-handed one.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import * as B from "@babylonjs/core";
import HavokPhysics from "@babylonjs/havok";
import "@babylonjs/loaders/glTF/index.js";
import { loadPiton, STILL_BODY } from "piton-climb";
import { BabylonAxes, BabylonCollision, BabylonFigure } from "piton-climb/babylon";

const havokFile = createRequire(import.meta.url).resolve("@babylonjs/havok/lib/esm/HavokPhysics.wasm");
const havok = await HavokPhysics({ wasmBinary: readFileSync(havokFile) });
const piton = await loadPiton();
const TICK = 1 / 60;
const AHEAD = { x: 0, y: 0, z: -1 };
B.Logger.LogLevels = B.Logger.ErrorLogLevel;

function emptyScene(isRightHanded) {
    const scene = new B.Scene(new B.NullEngine());
    scene.useRightHandedSystem = isRightHanded;
    scene.enablePhysics(B.Vector3.Zero(), new B.HavokPlugin(true, havok));
    return scene;
}

const vector = ({ x, y, z }) => new B.Vector3(x, y, z);

function addBox(scene, name, centre, [width, height, depth], kind = B.PhysicsShapeType.BOX) {
    const mesh = B.MeshBuilder.CreateBox(name, { width, height, depth }, scene);
    mesh.position = vector(new BabylonAxes(scene).vector(centre));
    return new B.PhysicsAggregate(mesh, kind, { mass: 0 }, scene).body;
}

function addConformanceMesh(scene, { positions, indices, body, state }) {
    const axes = new BabylonAxes(scene);
    const mesh = new B.Mesh("Conformance", scene);
    const own = axes.triangles(positions, indices);
    // Babylon's own meshes are clockwise in a left-handed scene.
    const wound = scene.useRightHandedSystem ? own.indices : own.indices.toReversed();
    Object.assign(new B.VertexData(), { positions: own.positions, indices: wound }).applyToMesh(mesh);
    const { position, rotation } = axes.pose(state.pose);
    mesh.position = vector(position);
    mesh.rotationQuaternion = new B.Quaternion(rotation.x, rotation.y, rotation.z, rotation.w);
    const motion = body === STILL_BODY ? B.PhysicsMotionType.STATIC : B.PhysicsMotionType.ANIMATED;
    const made = new B.PhysicsBody(mesh, motion, false, scene);
    made.shape = new B.PhysicsShapeMesh(mesh, scene);
    const spin = vector(axes.spin(state.spin));
    const centre = made.getMassProperties().centerOfMass.applyRotationQuaternion(mesh.rotationQuaternion);
    made.setLinearVelocity(vector(axes.vector(state.velocity)).add(spin.cross(centre)));
    made.setAngularVelocity(spin);
    return made;
}

for (const isRightHanded of [false, true]) {
    const hand = isRightHanded ? "right-handed" : "left-handed";

    test(`Havok passes the conformance test, ${hand}`, () => {
        const scene = emptyScene(isRightHanded);
        const meshes = piton.conformanceScene();
        const bodies = meshes.map((mesh) => addConformanceMesh(scene, mesh));
        const collision = new BabylonCollision(piton, scene);
        const world = piton.createWorld(collision);
        assert.match(world.checkConformance().join(), /^body-id/);
        collision.bind(meshes[1].body, bodies[1]);
        assert.deepEqual(world.checkConformance(), []);
    });

    test(`a scene is baked, a model hangs with its hands on the ledge, and climbs up, ${hand}`, async () => {
        const scene = emptyScene(isRightHanded);
        addBox(scene, "Floor", { x: 0, y: -0.5, z: 0 }, [40, 1, 40], B.PhysicsShapeType.MESH);
        addBox(scene, "Wall", { x: 5, y: 1.3, z: -2 }, [4, 2.6, 4]);
        const collision = new BabylonCollision(piton, scene);
        const world = piton.createWorld(collision);
        world.addGraph(piton.bake(collision.levelMeshes()));
        assert.deepEqual(world.checkGraph(), []);

        const glb = readFileSync(process.env.PITON_CHARACTER);
        const model = await B.ImportMeshAsync(new Uint8Array(glb), scene, { pluginExtension: ".glb" });
        for (const animation of model.animationGroups) animation.stop();
        const avatar = piton.openAvatar(await piton.cookCharacter(glb));
        const hero = world.spawn({ x: 5.5, y: 0, z: 0.6 }, AHEAD);
        const figure = new BabylonFigure(avatar, hero, model.meshes[0], new B.TransformNode("Hero", scene));
        const play = (first, held, steps) => {
            for (let i = 0; i < steps; ++i) {
                hero.step(i === 0 ? first : held, TICK);
                figure.update(TICK);
            }
        };
        play({ jump: true, move: AHEAD }, { move: AHEAD }, 120);
        assert.equal(hero.status().anchor.split("/")[0], "Wall");
        for (const [bone, side] of [
            ["leftHand", -1],
            ["rightHand", 1],
        ]) {
            const node = scene.getNodeByName(avatar.joints.find((joint) => joint.bone === bone).name);
            const wrist = collision.axes.vector(node.computeWorldMatrix(true).getTranslation());
            const gap = Math.hypot(wrist.x - 5.5 - 0.2 * side, wrist.y - 2.6, wrist.z);
            assert.ok(gap < 0.17, `the ${bone} is at ${JSON.stringify(wrist)}`);
        }
        play({ climbUp: 1 }, {}, 120);
        assert.deepEqual([hero.status().mode, hero.status().pose.position.y.toFixed(1)], ["ground", "2.6"]);
    });

    test(`a character rides a body that Havok moves, ${hand}`, () => {
        const scene = emptyScene(isRightHanded);
        const lift = addBox(scene, "Lift", { x: 3, y: -0.1, z: 0 }, [3, 0.2, 3]);
        const collision = new BabylonCollision(piton, scene);
        lift.setMotionType(B.PhysicsMotionType.ANIMATED);
        lift.setLinearVelocity(vector(collision.axes.vector({ x: 1, y: 0.5, z: 0 })));
        collision.bind(piton.bodyId("Lift"), lift);
        const hero = piton.createWorld(collision).spawn({ x: 3, y: 0, z: 0 }, AHEAD);
        for (let i = 0; i < 120; ++i) {
            scene.getPhysicsEngine()._step(TICK);
            hero.step({}, TICK);
        }
        const { x, y } = hero.status().pose.position;
        assert.deepEqual([hero.status().body, x.toFixed(1), y.toFixed(1)], [piton.bodyId("Lift"), "5.0", "1.0"]);
    });
}
