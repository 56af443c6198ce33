// Reading a GLB, and baking its meshes.
import { type Mesh, ROLES } from "piton-climb";
import * as THREE from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";
import type { BakeNews } from "./bake-worker";

export interface LevelMesh extends Mesh {
    positions: Float32Array;
    indices: Uint32Array;
}

const draco = new DRACOLoader().setDecoderPath("draco/");
const ktx2 = new KTX2Loader().setTranscoderPath("basis/");

/** Libraries throw errors, events, texts and plain objects. */
export function textOf(error: unknown): string {
    if (typeof error !== "object" || error === null) return String(error);
    return "message" in error ? String(error.message) : "error" in error ? textOf(error.error) : JSON.stringify(error);
}

export async function readGlb(bytes: ArrayBuffer, renderer: THREE.WebGLRenderer): Promise<GLTF> {
    if (new TextDecoder().decode(bytes.slice(0, 4)) !== "glTF") throw new Error("it is no GLB. Export it as one.");
    // three.js fills what is missing with zeros.
    if (bytes.byteLength < 12 || new DataView(bytes).getUint32(8, true) > bytes.byteLength)
        throw new Error("it is cut short. Copy or export it again.");
    // A file may name pictures anywhere, and nothing is to be fetched for it.
    const manager = new THREE.LoadingManager().setURLModifier((url) => (/^(blob|data):/.test(url) ? url : "data:,"));
    const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
    try {
        return await loader.setKTX2Loader(ktx2.detectSupport(renderer)).parseAsync(bytes, "");
    } catch (error) {
        throw new Error(`it is damaged (${textOf(error)}). Export it again.`, { cause: error });
    }
}

/** The package has no decoder for Draco or meshoptimizer, so such a file is written again from what three.js has read. */
export async function uncompressed(bytes: ArrayBuffer, { parser, scene, animations }: GLTF): Promise<Uint8Array> {
    if (!/draco|meshopt/.test(String(parser.json.extensionsUsed))) return new Uint8Array(bytes);
    const plain = new THREE.MeshStandardMaterial();
    const materials = meshesIn(scene).map((mesh) => [mesh, mesh.material] as const);
    for (const [mesh] of materials) mesh.material = plain;
    const glb = await new GLTFExporter().parseAsync(scene, { binary: true, animations });
    for (const [mesh, material] of materials) mesh.material = material;
    return new Uint8Array(glb as ArrayBuffer);
}

/** Metres to a unit. As in `piton bake`, a huge level with huge triangles is taken to be in centimetres. */
export function guessUnit(scene: THREE.Object3D): number {
    const across = Math.max(...new THREE.Box3().setFromObject(scene).getSize(new THREE.Vector3()).toArray());
    if (across <= 1000) return 1;
    const triangle = new THREE.Triangle();
    let [area, count] = [0, 0];
    for (const { positions, indices } of levelMeshesOf(scene))
        for (let i = 0; i < indices.length; i += 3, ++count) {
            [triangle.a, triangle.b, triangle.c].forEach((corner, j) =>
                corner.fromArray(positions, 3 * indices[i + j]),
            );
            area += triangle.getArea();
        }
    return area / count > 400 ? 0.01 : 1;
}

export function meshesIn(scene: THREE.Object3D): THREE.Mesh[] {
    const meshes: THREE.Mesh[] = [];
    scene.traverse((object) => object instanceof THREE.Mesh && meshes.push(object));
    return meshes;
}

/** A level may have a skinned flag or door, but a character is mostly skin. */
export function isCharacter(scene: THREE.Object3D): boolean {
    const vertices = (meshes: THREE.Mesh[]): number =>
        meshes.reduce((sum, mesh) => sum + mesh.geometry.attributes.position.count, 0);
    const all = meshesIn(scene);
    return 2 * vertices(all.filter((mesh) => mesh instanceof THREE.SkinnedMesh)) > vertices(all);
}

/** What the artist has set in the property `piton_role`, on the mesh or above it. */
function roleOf(object: THREE.Object3D | null): string | undefined {
    return object === null ? undefined : (object.userData.piton_role ?? roleOf(object.parent));
}

function inWorld(mesh: THREE.Mesh, matrix: THREE.Matrix4): LevelMesh {
    const { index, attributes } = mesh.geometry;
    const positions = new Float32Array(3 * attributes.position.count);
    const point = new THREE.Vector3();
    for (let i = 0; i < attributes.position.count; ++i)
        mesh.getVertexPosition(i, point)
            .applyMatrix4(matrix)
            .toArray(positions, 3 * i);
    const count = index?.count ?? attributes.position.count;
    const indices = Uint32Array.from({ length: count - (count % 3) }, (_, i) => index?.getX(i) ?? i);
    // A mirror turns the faces inside out.
    if (matrix.determinant() < 0) indices.reverse();
    return { name: mesh.name, positions, indices, role: ROLES.find((role) => role === roleOf(mesh)) };
}

export function levelMeshesOf(scene: THREE.Object3D): LevelMesh[] {
    scene.updateMatrixWorld(true);
    return meshesIn(scene)
        .filter((mesh) => roleOf(mesh) !== "ignore")
        .flatMap((mesh) => {
            if (!(mesh instanceof THREE.InstancedMesh)) return [inWorld(mesh, mesh.matrixWorld)];
            return Array.from({ length: mesh.count }, (_, i) => {
                const instance = new THREE.Matrix4();
                mesh.getMatrixAt(i, instance);
                return inWorld(mesh, instance.premultiply(mesh.matrixWorld));
            });
        })
        .filter((mesh) => mesh.indices.length > 0);
}

/** `cancel` ends the bake, which then fails with its reason. */
export function bakeInWorker(
    meshes: LevelMesh[],
    cancel: AbortSignal,
    onProgress: (stage: string, fraction: number) => void,
): Promise<Uint8Array> {
    const worker = new Worker("bake-worker.js", { type: "module" });
    return new Promise<Uint8Array>((resolve, reject) => {
        cancel.throwIfAborted();
        cancel.addEventListener("abort", () => reject(cancel.reason));
        worker.onerror = (event) => reject(new Error(event.message ?? "bake-worker.js cannot be loaded."));
        worker.onmessage = ({ data: news }: MessageEvent<BakeNews>) => {
            if ("cooked" in news) resolve(news.cooked);
            else if ("error" in news) reject(new Error(news.error));
            else onProgress(news.stage, news.fraction);
        };
        worker.postMessage(meshes);
    }).finally(() => worker.terminate());
}

/** Frees what the GPU holds of an object. */
export function discard(root: THREE.Object3D): void {
    root.removeFromParent();
    root.traverse((object) => {
        if (!(object instanceof THREE.Mesh || object instanceof THREE.LineSegments)) return;
        object.geometry.dispose();
        for (const material of [object.material].flat()) {
            for (const value of Object.values(material)) if (value instanceof THREE.Texture) value.dispose();
            material.dispose();
        }
    });
}
