// The character as it is drawn. Piton poses and skins it.
import type { Animator, Avatar, Character, SkinPart } from "piton-climb";
import * as THREE from "three";
import { discard } from "./files";

/** `source` is the mesh of the file that the part came from, which has its textures. */
function meshOf(part: SkinPart, source: THREE.Mesh | undefined): THREE.Mesh {
    const geometry = new THREE.BufferGeometry();
    geometry.setIndex(new THREE.BufferAttribute(part.indices, 1));
    geometry.setAttribute("position", new THREE.BufferAttribute(new Float32Array(3 * part.vertexCount), 3));
    for (const name of ["uv", "color"]) {
        const attribute = source?.geometry.getAttribute(name);
        if (attribute) geometry.setAttribute(name, attribute);
    }
    const plain = (): THREE.Material => new THREE.MeshStandardMaterial({ color: new THREE.Color(...part.colour) });
    const mesh = new THREE.Mesh(geometry, source?.material ?? plain());
    mesh.castShadow = true;
    mesh.frustumCulled = false;
    return mesh;
}

export class Figure {
    readonly root = new THREE.Group();
    private readonly meshes: THREE.Mesh[];
    private animator?: Animator;

    constructor(
        private readonly avatar: Avatar,
        sources: THREE.Mesh[] = [],
    ) {
        const unused = [...sources];
        this.meshes = avatar.parts.map((part) => {
            const index = unused.findIndex((mesh) => mesh.geometry.attributes.position.count === part.vertexCount);
            return meshOf(part, index < 0 ? undefined : unused.splice(index, 1)[0]);
        });
        this.root.add(...this.meshes);
    }

    follow(character: Character): void {
        this.animator?.dispose();
        this.animator = this.avatar.animate(character);
    }

    animate(seconds: number): void {
        this.animator?.update(seconds);
    }

    /** Brings the vertices up to the pose, once for each picture. */
    skin(): void {
        this.meshes.forEach(({ geometry }, part) => {
            this.animator?.skin(part, geometry.attributes.position.array as Float32Array);
            geometry.attributes.position.needsUpdate = true;
            geometry.computeVertexNormals();
        });
    }

    dispose(): void {
        discard(this.root);
        this.animator?.dispose();
        this.avatar.dispose();
    }
}
