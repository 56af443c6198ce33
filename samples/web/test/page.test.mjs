// Plays the page in headless Chromium, with real key events. Its screenshots go to build-web/screenshots.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { serve } from "../serve.mjs";

const pathOf = (relative) => fileURLToPath(new URL(`../../../${relative}`, import.meta.url));
const server = await serve(0);
const browser = await chromium.launch({
    executablePath: "/usr/bin/chromium",
    args: ["--no-sandbox", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
after(() => Promise.all([browser.close(), server.stop()]));

const page = await browser.newPage({ viewport: { width: 960, height: 600 } });
page.setDefaultTimeout(180_000);
const complaints = [];
// Chromium's own driver remarks on screenshots.
const isOurs = (message) => ["warning", "error"].includes(message.type()) && !message.text().includes("GL Driver");
page.on("console", (message) => isOurs(message) && complaints.push(message.text()));
page.on("pageerror", (error) => complaints.push(error.message));
page.on("request", (request) => {
    if (/^https?:/.test(request.url()) && !request.url().startsWith(server.url)) complaints.push(request.url());
});
await page.goto(`${server.url}?stepped`);
await page.waitForFunction(() => window.game, null, { polling: 100 });

async function drop(name, bytes, answer) {
    const dataTransfer = await page.evaluateHandle(
        ([fileName, base64]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], fileName));
            return transfer;
        },
        [name, bytes.toString("base64")],
    );
    await page.dispatchEvent("#view", "drop", { dataTransfer });
    await page.locator("#message", { hasText: answer }).waitFor();
}

const status = () => page.evaluate(() => window.game.status);

/** Holds the key, a step at a time, until the status is as wanted. */
async function holdUntil(key, isThere, mostSteps = 900) {
    if (key) await page.keyboard.down(key);
    let steps = 0;
    for (; steps < mostSteps && !isThere(await status()); ++steps)
        await page.evaluate(() => window.game.advance(1 / 60));
    if (key) await page.keyboard.up(key);
    assert.ok(steps < mostSteps, `${key} got to ${JSON.stringify(await status())}`);
}

async function photograph(name) {
    await page.evaluate(() => window.show());
    await page.screenshot({ path: pathOf(`build-web/screenshots/${name}.png`) });
}

test("the ruin is there at the start, and a gamepad walks on it", async () => {
    await photograph("ruin");
    const before = (await status()).pose.position;
    await page.evaluate(() => {
        navigator.getGamepads = () => [{ axes: [0, -1, 0, 0], buttons: [] }];
        window.game.advance(0.5);
        navigator.getGamepads = () => [];
    });
    assert.ok((await status()).pose.position.z < before.z - 1);
});

test("a bad file gives a message, and the game goes on", async () => {
    const level = readFileSync(pathOf("samples/ruin/ruin.glb"));
    await drop("notes.txt", Buffer.from("milk, eggs"), "notes.txt: it is no GLB");
    await drop("half.glb", level.subarray(0, 2000), "half.glb: it is damaged");
    await page.keyboard.press("Space");
    await holdUntil(null, (now) => now.mode !== "ground");
});

test("a character that is dropped is worn, and a level is baked and climbed", async () => {
    await drop("hero.glb", readFileSync(process.env.PITON_CHARACTER), "You are hero.glb");
    await drop(
        "courtyard.glb",
        readFileSync(pathOf("samples/courtyard/courtyard.glb")),
        /courtyard.glb has \d+ anchors/,
    );
    await holdUntil("KeyW", (now) => now.pose.position.z < -5);
    const ladder = -3;
    const side = Math.sign(ladder - (await status()).pose.position.x);
    await holdUntil(side > 0 ? "KeyD" : "KeyA", (now) => side * (ladder - now.pose.position.x) < 0.2);
    await holdUntil("KeyW", (now) => now.pose.position.z < -6.4);
    await page.keyboard.press("KeyE");
    await holdUntil("KeyW", (now) => now.mode === "anchor" && now.pose.position.y > 1);
    await photograph("ladder");
    await holdUntil("KeyW", (now) => now.mode === "ground" && now.pose.position.y > 3);
    await photograph("roof");
});

test("the console is clean, and nothing came from another host", () => {
    assert.deepEqual(complaints, []);
});
