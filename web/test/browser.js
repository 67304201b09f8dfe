// The built site in headless Chromium, served from a subfolder with no special headers.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

const SITE = process.env.SITE ?? join(import.meta.dirname, "../dist");
const FOLDER = "/some/folder/";
/** Every wait is for a condition, so a slow machine only makes it slow. */
const PATIENCE = Number(process.env.PATIENCE ?? 300) * 1000;
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

export const DESKTOP = { viewport: { width: 960, height: 600 } };
export const PHONE = { viewport: { width: 390, height: 700 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

/** @param {number} density The device's pixel ratio. An emulated one doesn't reach a canvas. */
export async function launch(density = 1) {
  const server = createServer(async (request, response) => {
    const name = new URL(request.url ?? "", "http://localhost").pathname.slice(FOLDER.length) || "index.html";
    const body = await readFile(join(SITE, name)).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const onPath = (process.env.PATH ?? "").split(delimiter).map((it) => join(it, "chromium"));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", `--force-device-scale-factor=${density}`],
  });
  return {
    address: `http://127.0.0.1:${port}${FOLDER}`,
    /** @param {import("playwright-core").BrowserContextOptions} device */
    async visitor(device) {
      const context = await browser.newContext(device);
      context.setDefaultTimeout(PATIENCE);
      return new Visitor(await context.newPage());
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** Someone at the page, who goes by the words on the screen. */
export class Visitor {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    /** @type {string[]} */
    this.errors = [];
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("console", (line) => /ERROR|panicked/.test(line.text()) && this.errors.push(line.text()));
  }

  /** @param {string | RegExp} words A string is a whole label. */
  find(words) {
    return this.page.locator("#words").getByText(words, { exact: true }).first();
  }

  /** @param {string | RegExp} words */
  async sees(words) {
    await this.find(words)
      .waitFor({ state: "attached" })
      .catch(async () => {
        const screen = await this.page.locator("span, #message").allTextContents();
        throw new Error(`never saw ${words} in: ${screen.join(" | ")}\n${this.errors.join("\n")}`);
      });
  }

  /** Lets the game run for some frames. */
  async settle(frames = 4) {
    for (let frame = 0; frame < frames; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle(2);
    }
  }

  /** @param {string | RegExp} words */
  async middle(words) {
    await this.sees(words);
    await this.settle();
    const box = await this.find(words).boundingBox();
    if (!box) throw new Error(`${words} has no place`);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  /** @param {string | RegExp} words */
  async click(words) {
    const { x, y } = await this.middle(words);
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  /** @param {string | RegExp} words */
  async tap(words) {
    const { x, y } = await this.middle(words);
    await this.page.touchscreen.tap(x, y);
    await this.settle();
  }

  /**
   * Puts fingers down, moves them through each set of places, and lifts them.
   * @param {[number, number][][]} places
   */
  async touch(...places) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [step, fingers] of places.entries()) {
      const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
      await session.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await this.settle();
  }

  /** @param {string} text Waits until the storage has it. */
  async isKept(text) {
    await this.page.waitForFunction((text) => Object.values(localStorage).some((it) => it.includes(text)), text);
  }
}
