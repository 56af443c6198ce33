// The package as a game uses it. scripts/bindings.sh runs this on the packed archive, outside the checkout.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { test } from "node:test";
import RAPIER from "@dimforge/rapier3d-compat";
import { loadPiton, PitonError, STILL_BODY } from "piton-climb";
import * as native from "piton-climb/native";
import { RapierCollision } from "piton-climb/rapier";

await RAPIER.init();
const piton = await loadPiton();
const AHEAD = { x: 0, y: 0, z: -1 };
const [level] = piton.conformanceScene();

function worldOf(...colliders) {
    const physics = new RAPIER.World({ x: 0, y: 0, z: 0 });
    for (const collider of colliders) physics.createCollider(collider);
    physics.step();
    return piton.createWorld(new RapierCollision(piton, physics));
}

function bakedYard() {
    const world = worldOf(RAPIER.ColliderDesc.trimesh(level.positions, level.indices));
    world.addGraph(piton.bake([{ ...level, name: "Yard", body: undefined }]));
    return world;
}

function play(character, input, steps) {
    return Array.from({ length: steps }, (_, i) => character.step(i === 0 ? input : {}, 1 / 60)).flat();
}

test("the WebAssembly is a download of under 600 KB", () => {
    assert.ok(gzipSync(readFileSync(new URL(import.meta.resolve("piton-climb/piton.wasm")))).length < 600e3);
});

test("Rapier passes the conformance test, and fails it with a body that is not bound", () => {
    const physics = new RAPIER.World({ x: 0, y: 0, z: 0 });
    const collision = new RapierCollision(piton, physics);
    const bodies = piton.conformanceScene().map((mesh) => {
        const { position, rotation } = mesh.state.pose;
        const desc = mesh.body === STILL_BODY ? RAPIER.RigidBodyDesc.fixed() : RAPIER.RigidBodyDesc.dynamic();
        const body = physics.createRigidBody(desc.setTranslation(position.x, position.y, position.z));
        body.setRotation(rotation, false);
        physics.createCollider(RAPIER.ColliderDesc.trimesh(mesh.positions, mesh.indices).setSolverGroups(0), body);
        return { mesh, body };
    });
    physics.step();
    const { mesh, body } = bodies[1];
    const offset = ["x", "z"].map((axis) => body.worldCom()[axis] - body.translation()[axis]);
    const { velocity, spin } = mesh.state;
    body.setLinvel({ x: velocity.x + spin.y * offset[1], y: 0, z: velocity.z - spin.y * offset[0] }, true);
    body.setAngvel(spin, true);
    const world = piton.createWorld(collision);
    assert.match(world.checkConformance().join(), /^body-id/);
    collision.bind(mesh.body, body);
    assert.deepEqual(world.checkConformance(), []);
});

test("a character stands on each of Rapier's shapes where Rapier has its top", () => {
    const { ColliderDesc } = RAPIER;
    const corners = [-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [-1, 1].flatMap((z) => [x, y, z])));
    const shapes = [
        ColliderDesc.cuboid(1, 1, 1),
        ColliderDesc.roundCuboid(1, 1, 1, 0.1),
        ColliderDesc.cylinder(1, 1),
        ColliderDesc.ball(6),
        ColliderDesc.voxels(new Int32Array([0, 0, 0, 0, 0, -1, 0, 1, 0]), { x: 2, y: 0.7, z: 2 }),
        ColliderDesc.voxels(new Float32Array([0.5, 1.5, 0.5]), { x: 2, y: 0.7, z: 2 }),
        ColliderDesc.capsule(1, 6),
        ColliderDesc.convexHull(new Float32Array(corners)),
        ColliderDesc.heightfield(1, 1, new Float32Array([0, 0.2, 0.5, 0]), { x: 4, y: 1, z: 6 }),
    ];
    for (const shape of shapes) {
        const physics = new RAPIER.World({ x: 0, y: 0, z: 0 });
        const collider = physics.createCollider(shape);
        physics.step();
        const above = { x: 0.4, y: 10, z: 0.1 };
        const top = above.y - collider.castRay(new RAPIER.Ray(above, { x: 0, y: -1, z: 0 }), 20, true);
        const hero = piton.createWorld(new RapierCollision(piton, physics)).spawn({ ...above, y: top + 0.5 }, AHEAD);
        play(hero, {}, 60);
        assert.equal(hero.status().mode, "ground");
        assert.ok(Math.abs(hero.status().pose.position.y - top) < 0.06, `shape ${collider.shapeType()}`);
    }
});

test("a level is baked with progress, checked, and climbed", () => {
    const stages = new Set();
    piton.bake([{ ...level, body: undefined }], { onProgress: (stage) => stages.add(stage) });
    assert.ok(stages.size > 0);
    const world = bakedYard();
    assert.deepEqual(world.checkGraph(), []);
    assert.ok(world.anchors().some((anchor) => anchor.actions.includes("vault") && anchor.points[0].y === 1));
    const hero = world.spawn({ x: 0, y: 0, z: 0.7 }, AHEAD);
    assert.equal(hero.detectMove().kind, "mantle");
    assert.ok(play(hero, { jump: true }, 180).some((event) => event.name === "land"));
    assert.ok(hero.status().pose.position.y > 1.9);
    const twin = world.spawn({ x: 5, y: 0, z: 5 }, AHEAD);
    assert.ok(twin.unpack(hero.pack()));
    assert.ok(twin.status().pose.position.y > 1.9);
    world.dispose();
    assert.throws(() => hero.status(), PitonError);
});

test("a navigator takes a character over the fence and onto the wall", () => {
    const hero = bakedYard().spawn({ x: 0, y: 0, z: 5 }, AHEAD);
    const navigator = hero.createNavigator((from, to) => (Math.abs(from.y - to.y) < 0.3 ? [to] : undefined));
    assert.equal(navigator.goTo({ x: 0, y: 2, z: -1.5 }), undefined);
    for (let i = 0; i < 900 && navigator.state === "following"; ++i) hero.step(navigator.steer(1 / 60), 1 / 60);
    assert.equal(navigator.state, "arrived");
    assert.ok(navigator.goTo({ x: 0, y: 50, z: 0 }).message.length > 0);
});

test("a character has a profile of its own", () => {
    const hero = bakedYard().spawn({ x: 8, y: 0, z: 0.7 }, AHEAD);
    assert.equal(hero.detectMove().kind, "vault");
    hero.setProfile({ "vault.maxHeight": 0.5 });
    assert.notEqual(hero.detectMove()?.kind, "vault");
    assert.throws(() => hero.setProfile({ "vault.maxHight": 1 }), /maxHight/);
});

test("the mannequin's hands are on the ledge that it hangs from", () => {
    const hero = bakedYard().spawn({ x: 0, y: 0, z: 3 }, AHEAD);
    const avatar = piton.openAvatar(piton.cookMannequin());
    const animator = avatar.animate(hero);
    const highest = () =>
        Math.max(
            ...avatar.parts.map((part, index) => {
                const positions = new Float32Array(3 * part.vertexCount);
                animator.skin(index, positions);
                return Math.max(...positions.filter((_, i) => i % 3 === 1));
            }),
        ) + hero.status().pose.position.y;
    assert.ok(Math.abs(highest() - 1.8) < 0.1);
    assert.ok(hero.attach({ x: 0, y: 2, z: 0 }));
    for (let i = 0; i < 60; ++i) animator.update(1 / 60);
    assert.ok(Math.abs(highest() - 2.03) < 0.08);
    assert.equal(animator.locals().length, avatar.joints.length);
});

test("bad input is an error that says why, and the module goes on", async () => {
    assert.throws(() => piton.bake([{ name: "Shed", positions: [0, 0, 0], indices: [0, 1, 2] }]), /Shed/);
    assert.throws(() => piton.bake([{ ...level, body: undefined, role: "blocks" }]), /no role/);
    assert.throws(() => worldOf().spawn([7, 0, 5], AHEAD), /x, y, z/);
    assert.throws(() => worldOf().addGraph(new Uint8Array(9)), PitonError);
    await assert.rejects(piton.cookCharacter(new TextEncoder().encode("{ nonsense"), "hero.glb"), PitonError);
    await assert.rejects(piton.cookCharacter(new TextEncoder().encode("{}"), "hero.glb"), /hero.glb: has no skeleton/);
    const broken = piton.createWorld({ triangles: () => assert.fail("the game's own fault") });
    assert.throws(() => broken.spawn(AHEAD, AHEAD), /the game's own fault/);
    const cooked = await piton.cookCharacter(readFileSync(process.env.PITON_CHARACTER));
    assert.ok(piton.openAvatar(cooked).joints.some((joint) => joint.bone === "leftHand"));
});

test("a profile turns an ability on, and the small inputs act", () => {
    const hero = bakedYard().spawn({ x: 0, y: 30, z: 6 }, AHEAD);
    hero.step({ airVelocity: { x: 3, y: 0, z: 0 }, gravityScale: 0, glide: true }, 0.1);
    assert.equal(hero.status().mode, "air");
    assert.ok(Math.abs(hero.status().velocity.x - 3) + Math.abs(hero.status().velocity.y) < 1e-6);
    hero.setProfile({ "abilities.glide.enabled": 1, "abilities.glide.sink": 0.5 });
    for (let i = 0; i < 30; ++i) hero.step({ glide: true }, 1 / 60);
    const { mode, ownMove, velocity } = hero.status();
    assert.deepEqual([mode, ownMove, velocity.y.toFixed(3)], ["own", "glide", "-0.500"]);
});

test("a hanging character has a prompt for each direction, and stays put with a free hand", () => {
    const hero = bakedYard().spawn({ x: 0, y: 0, z: 3 }, AHEAD);
    assert.ok(hero.attach({ x: 1, y: 2, z: 0 }));
    const { up, left, upLeft } = hero.prompts();
    assert.deepEqual([up.stick.move, up.stick.refusal, left.stick.mode], ["mantle", undefined, "anchor"]);
    assert.ok(upLeft.jump.refusal.message.length > 0);
    hero.step({ climbUp: 1, freeHand: "left" }, 0.1);
    assert.equal(hero.status().mode, "anchor");
});

test("a game's own move plays, shows its pose, and is rolled back with its memory", () => {
    const world = bakedYard();
    const burnt = (mover) => new Float32Array(mover.recall())[0];
    const jetpack = {
        name: "jetpack",
        buttons: ["own1"],
        memorySize: 4,
        starts: (mover) => mover.input().own1 && burnt(mover) < 1,
        step(mover, seconds) {
            mover.remember(Float32Array.of(burnt(mover) + seconds));
            assert.equal(mover.travel({ x: 0, y: mover.figure("ground.speed"), z: 0 }, seconds).wall, undefined);
            if (burnt(mover) >= 1) mover.fly({ x: 0, y: 0, z: 0 });
        },
        show: (mover, limbs) => (limbs.lean = 25),
    };
    world.addMove(jetpack);
    assert.throws(() => world.addMove(jetpack), /"jetpack" cannot be added/);
    const [hero, twin] = [0, 3].map((x) => world.spawn({ x, y: 0, z: 6 }, AHEAD));
    for (let i = 0; i < 30; ++i) hero.step({ own1: true }, 1 / 60);
    assert.deepEqual([hero.status().ownMove, hero.status().pose.position.y.toFixed(1)], ["jetpack", "2.0"]);
    const limbs = piton.native.scoped(() => {
        const address = piton.native.sized(native.limbs);
        piton.native.call("piton_character_limbs", hero.pointer, address);
        return piton.native.read(native.limbs, address);
    });
    assert.equal(limbs.lean, 25);
    assert.ok(twin.unpack(hero.pack()));
    for (let i = 0; i < 35; ++i) twin.step({ own1: true }, 1 / 60);
    assert.deepEqual([twin.status().mode, Math.round(twin.status().pose.position.y)], ["air", 4]);
});

test("a callback that no class wraps can be given through the low layer", () => {
    const world = bakedYard();
    const rules = new Set();
    const module = piton.native;
    const draw = module.listen("debugDraw", { refusal: (at) => rules.add(module.read(native.refusal, at).rule) });
    module.scoped(() => module.call("piton_world_set_debug_draw", world.pointer, module.sized(native.debugDraw, draw)));
    world.spawn({ x: 0, y: 0, z: 0.7 }, AHEAD).detectMove();
    assert.ok(rules.has("vault.maxHeight"));
});

test("a level that is inside out is named as that", () => {
    assert.throws(
        () => piton.bake([{ positions: level.positions, indices: level.indices.toReversed() }]),
        /inside out/,
    );
});
