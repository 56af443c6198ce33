// The game: a level, a character on it, and a camera behind that.
import type { Character, Status } from "piton-climb";
import * as THREE from "three";
import { Controls } from "./controls";
import { Course } from "./course";
import type { Figure } from "./figure";
import { Foresight } from "./foresight";
import type { Level } from "./level";

const STEP = 1 / 60;
/** In metres. */
const CAMERA = { behind: 4.5, height: 1.3, radius: 0.2, backingSpeed: 5 };
const SHADOW_REACH = 20;
/** In metres, under the level. */
const DEEPEST_FALL = 2;

export class Game {
    status: Status;
    /** Only the course has one. */
    course?: Course = new Course();
    readonly controls: Controls;
    private readonly scene = new THREE.Scene();
    private readonly camera = new THREE.PerspectiveCamera(60, 1, 0.1, 2000);
    private readonly sun = new THREE.DirectionalLight(0xfff2dd, 2);
    private character: Character;
    private foresight: Foresight;
    private start = { feet: new Course().checkpoint, yaw: 0 };
    private before: Status;
    private unplayedSeconds = 0;
    private cameraDistance = CAMERA.behind;

    constructor(
        private readonly renderer: THREE.WebGLRenderer,
        public level: Level,
        private figure: Figure,
    ) {
        const canvas = renderer.domElement;
        this.controls = new Controls(canvas, { KeyO: () => this.toggleAnchors(), KeyR: () => this.restart() });
        canvas.addEventListener("dblclick", (event) => this.goToPixel(event.clientX, event.clientY));
        this.light();
        this.scene.add(level.root, figure.root);
        this.character = level.world.spawn(this.start.feet, this.controls.look);
        this.foresight = new Foresight(level, this.character, STEP);
        this.status = this.character.status();
        this.before = this.status;
        figure.follow(this.character);
    }

    enter(level: Level): void {
        this.level.dispose();
        this.level = level;
        this.scene.add(level.root);
        this.course = undefined;
        this.start = level.findStart();
        this.restart();
    }

    restart(): void {
        this.course &&= new Course();
        this.controls.yaw = this.start.yaw;
        this.spawn(this.start.feet);
    }

    toggleAnchors(): void {
        this.level.overlay.visible = !this.level.overlay.visible;
    }

    /** What the buttons would do now. */
    prompt(): string {
        return this.controls.spell(this.foresight.prompts().join("   "));
    }

    wear(figure: Figure): void {
        this.figure.dispose();
        this.figure = figure;
        this.scene.add(figure.root);
        figure.follow(this.character);
    }

    /** Plays in fixed steps. */
    advance(seconds: number): void {
        for (this.unplayedSeconds += seconds; this.unplayedSeconds >= STEP; this.unplayedSeconds -= STEP) {
            const input = this.controls.take(STEP);
            input.grab ||= this.foresight.walksIntoLadder(input);
            this.character.step(input, STEP);
            this.figure.animate(STEP);
            this.before = this.status;
            this.status = this.character.status();
            this.cameraDistance = Math.min(CAMERA.behind, this.cameraDistance + CAMERA.backingSpeed * STEP);
            this.course?.follow(this.status, STEP);
            if (this.status.pose.position.y < this.level.bounds.min.y - DEEPEST_FALL)
                this.spawn(this.course?.checkpoint ?? this.start.feet);
        }
    }

    draw(): void {
        const { root } = this.figure;
        const fraction = this.unplayedSeconds / STEP;
        const turnOf = ({ pose: { rotation: q } }: Status): THREE.Quaternion =>
            new THREE.Quaternion(q.x, q.y, q.z, q.w);
        root.position.copy(this.before.pose.position).lerp(this.status.pose.position, fraction);
        root.quaternion.slerpQuaternions(turnOf(this.before), turnOf(this.status), fraction);
        this.figure.skin();
        this.level.hangRopes(this.status);
        this.placeCamera(root.position);
        this.sun.target.position.copy(root.position).round();
        this.sun.position.copy(this.sun.target.position).add(new THREE.Vector3(30, 45, 25));
        this.renderer.render(this.scene, this.camera);
    }

    private light(): void {
        this.renderer.shadowMap.enabled = true;
        this.sun.castShadow = true;
        this.sun.shadow.mapSize.set(2048, 2048);
        this.sun.shadow.normalBias = 0.04;
        this.sun.shadow.camera = new THREE.OrthographicCamera(-SHADOW_REACH, SHADOW_REACH, SHADOW_REACH, -SHADOW_REACH);
        this.scene.background = new THREE.Color(0x9db7d4);
        this.scene.add(this.sun, this.sun.target, new THREE.HemisphereLight(0xdde8ff, 0x8a7f70, 1.8));
    }

    private spawn(feet: THREE.Vector3): void {
        this.foresight.dispose();
        this.character.dispose();
        this.character = this.level.world.spawn(feet, this.controls.look);
        this.foresight = new Foresight(this.level, this.character, STEP);
        this.status = this.character.status();
        this.before = this.status;
        this.figure.follow(this.character);
    }

    private goToPixel(x: number, y: number): void {
        const caster = new THREE.Raycaster();
        caster.setFromCamera(new THREE.Vector2((2 * x) / innerWidth - 1, 1 - (2 * y) / innerHeight), this.camera);
        const surface = this.level.surfaceAlong(caster.ray);
        if (surface) this.spawn(surface.addScaledVector(caster.ray.direction, -0.5));
    }

    /** It comes in at once where a wall is in the way, and backs off again slowly. */
    private placeCamera(feet: THREE.Vector3): void {
        const size = this.renderer.getSize(new THREE.Vector2());
        if (size.x !== innerWidth || size.y !== innerHeight) {
            this.renderer.setPixelRatio(devicePixelRatio);
            this.renderer.setSize(innerWidth, innerHeight, false);
            this.camera.aspect = innerWidth / innerHeight;
            this.camera.updateProjectionMatrix();
        }
        const target = feet.clone().setY(feet.y + CAMERA.height * (this.status.crouched ? 0.6 : 1));
        const back = this.controls.look.negate();
        this.cameraDistance = this.level.roomAlong(target, back, CAMERA.radius, this.cameraDistance);
        this.camera.position.copy(target).addScaledVector(back, this.cameraDistance);
        this.camera.rotation.set(this.controls.pitch, this.controls.yaw, 0, "YXZ");
        this.figure.root.visible = this.cameraDistance > 2 * CAMERA.radius;
    }
}
