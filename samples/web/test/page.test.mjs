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

const complaints = [];
// Chromium's own driver remarks on screenshots.
const isOurs = (message) => ["warning", "error"].includes(message.type()) && !message.text().includes("GL Driver");
let page;

async function visit(device = { viewport: { width: 960, height: 600 } }) {
    await page?.close();
    page = await browser.newPage(device);
    page.setDefaultTimeout(60_000);
    page.on("console", (message) => isOurs(message) && complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("request", (request) => {
        if (/^https?:/.test(request.url()) && !request.url().startsWith(server.url)) complaints.push(request.url());
    });
    await page.goto(`${server.url}?stepped`);
    await page.waitForFunction(() => window.game, null, { polling: 100 });
}

const message = (hasText) => page.locator("#message", { hasText }).waitFor();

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
    await message(answer);
}

const status = () => page.evaluate(() => window.game.status);
const prompt = () => page.evaluate(() => window.game.prompt());

/** Plays until the status is as wanted. `isThere` runs in the page. */
async function until(isThere, mostSteps = 900) {
    const play = `(() => {
        for (let i = 0; i < ${mostSteps}; ++i, game.advance(1 / 60))
            if ((${isThere})({ ...game.status, ...game.status.pose.position })) return true;
    })()`;
    assert.ok(await page.evaluate(play), `${isThere} is not so: ${JSON.stringify(await status())}`);
}

async function photograph(name) {
    await page.evaluate(() => window.show());
    await page.screenshot({ path: pathOf(`build-web/screenshots/${name}.png`) });
}

test("the course is run with the keyboard, and each prompt is true", async () => {
    await visit();
    const { keyboard } = page;
    assert.deepEqual(await page.evaluate(() => window.game.level.world.checkGraph()), []);
    await photograph("course");
    assert.equal(await prompt(), "");
    await keyboard.down("KeyW");
    await until(({ z }) => z < -5.2);
    assert.equal(await prompt(), "[Space] vault");
    await keyboard.press("Space");
    await until(({ z }) => z < -9);
    await keyboard.down("ShiftLeft");
    await until(({ z }) => z < -14);
    await keyboard.down("KeyC");
    await until(({ z }) => z < -17.5);
    await keyboard.up("KeyC");
    await keyboard.up("ShiftLeft");
    await until(({ z }) => z < -23.5);
    assert.equal(await prompt(), "[Space] jump and catch");
    await keyboard.press("Space");
    await until(({ mode, y }) => mode === "anchor" && y > 4);
    await photograph("ladder");
    await until(({ z }) => z < -34.6);
    await keyboard.press("Space");
    await until(({ anchor }) => anchor === "rope");
    await until(({ z }) => z < -39.5);
    await photograph("rope");
    await keyboard.press("Space");
    await until(({ mode, z }) => mode === "ground" && z < -49.6);
    await keyboard.press("Space");
    await until(({ mode, velocity }) => mode === "air" && velocity.y < -2);
    await keyboard.press("Space");
    await until(({ mode, z }) => mode === "ground" && z < -60.6);
    await keyboard.press("Space");
    await keyboard.down("KeyF");
    await until(({ z }) => z < -70);
    await photograph("glide");
    await until(({ mode, z }) => mode === "ground" && z < -82.5);
    await page.evaluate(() => window.show());
    assert.match(await page.textContent("#task"), /^Finished in \d\d\.\d s/);
    await keyboard.up("KeyF");
    await keyboard.up("KeyW");
});

test("a gamepad walks and vaults, and the prompts name its buttons", async () => {
    await page.click("#restart");
    await page.evaluate(() => {
        window.pad = { axes: [0, -1, 0, 0], buttons: [{ pressed: false }] };
        navigator.getGamepads = () => [window.pad];
    });
    await until(({ z }) => z < -5.2 && z > -6);
    assert.equal(await prompt(), "[A] vault");
    await page.evaluate(() => (window.pad.buttons[0].pressed = true));
    await until(({ mode }) => mode === "vault");
    await page.evaluate(() => (navigator.getGamepads = () => []));
});

test("a bad file gives a message, and the game goes on", async () => {
    const level = readFileSync(pathOf("samples/ruin/ruin.glb"));
    await drop("notes.txt", Buffer.from("milk, eggs"), "notes.txt: it is no GLB");
    await drop("half.glb", level.subarray(0, level.length >> 1), "half.glb: it is cut short");
    await until(({ mode }) => mode === "ground");
});

test("a chosen character is worn, and a level starts on its ground, in a unit that can be changed", async () => {
    await page.setInputFiles("#chooser", process.env.PITON_CHARACTER);
    await message("You are");
    await page.click("#ruin");
    await message(/ruin.glb has \d+ anchors/);
    assert.ok(Math.abs((await status()).pose.position.y) < 1);
    await photograph("ruin");
    for (const [unit, answer] of [
        ["-1", "must be more than 0"],
        ["0.01", /is [01] m across/],
    ]) {
        await page.fill("#unit", unit);
        await page.keyboard.press("Enter");
        await message(answer);
        assert.equal(await page.evaluate(() => document.activeElement.tagName), "BODY");
    }
    await drop("yard.glb", readFileSync(pathOf("samples/courtyard/courtyard.glb")), /yard.glb has \d\d+ anchors/);
    assert.equal(await page.inputValue("#unit"), "1");
});

test("on a phone, one thumb walks while the other jumps", async () => {
    await visit({ viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true });
    const screen = await page.context().newCDPSession(page);
    const touch = (...touchPoints) => screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    const [stick, jump] = await Promise.all(["#stick", "#jump"].map((id) => page.locator(id).boundingBox()));
    const thumb = { id: 0, x: stick.x + stick.width / 2, y: stick.y + 4 };
    await touch(thumb);
    await until(({ z }) => z < -5.2);
    assert.equal(await prompt(), "[jump] vault");
    await photograph("phone");
    await touch(thumb, { id: 1, x: jump.x + 30, y: jump.y + 30 });
    await until(({ mode }) => mode === "vault");
});

test("the console is clean, and nothing came from another host", () => {
    assert.deepEqual(complaints, []);
});

test("with no WebGL, or no piton.wasm, the page says so", async () => {
    await page.route("**/piton.wasm", (route) => route.fulfill({ status: 404 }));
    await page.reload();
    await message(/cannot start: .*piton.wasm cannot be fetched/);
    await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await page.reload();
    await message("no WebGL 2");
});
