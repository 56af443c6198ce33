// Bakes off the page's thread, so that the game goes on meanwhile.
import { loadPiton, type Mesh } from "piton-climb";

export type BakeNews = { stage: string; fraction: number } | { cooked: Uint8Array } | { error: string };

const tell = (news: BakeNews): void => self.postMessage(news);

self.onmessage = async ({ data: meshes }: MessageEvent<Mesh[]>): Promise<void> => {
    try {
        const piton = await loadPiton();
        tell({ cooked: piton.bake(meshes, { onProgress: (stage, fraction) => tell({ stage, fraction }) }) });
    } catch (error) {
        tell({ error: error instanceof Error ? error.message : String(error) });
    }
};
