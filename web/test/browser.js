// The built site in headless Chromium, served from a subfolder as itch.io would.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { deflateSync } from "node:zlib";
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
    if (body?.[0] === 0x1f && body[1] === 0x8b) response.setHeader("content-encoding", "gzip");
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const onPath = (process.env.PATH ?? "").split(delimiter).map((it) => join(it, "chromium"));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      `--force-device-scale-factor=${density}`,
      "--autoplay-policy=document-user-activation-required",
    ],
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

  /**
   * Waits until an expression is true. Playwright's own calls would count as a user's gesture.
   * @param {string} expression
   */
  async untouchedUntil(expression) {
    const [session, end] = [await this.page.context().newCDPSession(this.page), Date.now() + PATIENCE];
    while (!(await session.send("Runtime.evaluate", { expression, userGesture: false })).result.value) {
      if (Date.now() > end) throw new Error(`${expression} never held`);
      await setTimeout(200);
    }
  }

  /**
   * The pixels where a label is.
   * @param {string} words
   */
  async picture(words) {
    await this.middle(words);
    return this.page.screenshot({ clip: (await this.find(words).boundingBox()) ?? undefined });
  }

  /**
   * Clicks a button that asks for a file, and gives it one.
   * @param {string} button
   * @param {string} name
   * @param {Buffer} buffer
   */
  async opens(button, name, buffer) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.click(button);
    await (await chooser).setFiles({ name, mimeType: "text/plain", buffer });
  }

  /**
   * Clicks a button, and gives the file that it sends.
   * @param {string} button
   */
  async downloads(button) {
    const download = this.page.waitForEvent("download");
    await this.click(button);
    return readFile(await (await download).path());
  }

  /** @param {string} text Waits until the storage has it. */
  async isKept(text) {
    await this.page.waitForFunction((text) => Object.values(localStorage).some((it) => it.includes(text)), text);
  }
}

/** @param {string} level */
export const linkTo = (level) => `#level=1.${deflateSync(level).toString("base64url")}`;

/**
 * Gives the function that declares a test of one visit, in which the game must log no error.
 * @param {import("playwright-core").BrowserContextOptions} device
 */
export async function on(device) {
  const site = await launch(device.deviceScaleFactor);
  after(site.close);
  /**
   * @param {string} name
   * @param {(visitor: Visitor, address: string) => Promise<void>} act
   */
  return (name, act) =>
    test(name, async (context) => {
      const visitor = await site.visitor(device);
      context.after(() => visitor.page.context().close());
      await act(visitor, site.address);
      assert.deepEqual(visitor.errors, []);
    });
}
