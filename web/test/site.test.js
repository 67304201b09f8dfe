// Plays the site that `web/build` has made.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, describe, test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { DESKTOP, PHONE, launch } from "./browser.js";

/** @param {string} level */
const linkTo = (level) => `#level=1.${deflateSync(level).toString("base64url")}`;

const MARKUP = "<img src=x onerror=alert(1)>";
const SWING = `Level(title: "${MARKUP}", nudge: "Round you.", map: ["#####", "#.  #", "# @$#", "#####"])`;
const PACK = "; First\n\n#####\n#@$.#\n#####\n\n; Second\n\n######\n#@ $.#\n######\n";

/**
 * Gives the function that declares a test of one visit, in which the game must log no error.
 * @param {import("playwright-core").BrowserContextOptions} device
 */
async function on(device) {
  const site = await launch(device.deviceScaleFactor);
  after(site.close);
  /**
   * @param {string} name
   * @param {(visitor: import("./browser.js").Visitor, address: string) => Promise<void>} act
   */
  return (name, act) =>
    test(name, async (context) => {
      const visitor = await site.visitor(device);
      context.after(() => visitor.page.context().close());
      await act(visitor, site.address);
      assert.deepEqual(visitor.errors, []);
    });
}

describe("at a desk", async () => {
  const visit = await on(DESKTOP);

  visit("a win, an unfinished game and a setting outlast a reload, and a hint helps", async (you, address) => {
    await you.page.goto(address);
    await you.click("Settings");
    await you.click("Speed");
    await you.sees("1.5×");
    await you.press("Escape");
    await you.click("Play");
    await you.sees("Warm-up");
    assert.equal(await you.find(/Optimum/).count(), 0);
    await you.press("d", "d", "d");
    await you.sees(/Solved in 3 steps/);
    await you.sees("Optimum 3");
    await you.press("Enter", "d");
    await you.isKept("Two at once");

    await you.page.reload();
    await you.sees(/^Levels\s+1\//);
    await you.click("Settings");
    await you.sees("1.5×");
    await you.press("Escape");
    await you.click("Continue");
    await you.sees(/You are back where you left off/);
    await you.sees("1 step");
    await you.press("h");
    if (await you.find(/again for a step/).count()) await you.press("h");
    await you.sees(/^Hint: /);
    await you.press("h");
    await you.sees("2 steps");
  });

  visit("a level is drawn, proved, kept, downloaded, and played from its link", async (you, address) => {
    await you.page.goto(address);
    await you.click("Editor");
    await you.press("3", "Space", "ArrowRight", "4", "Space", "ArrowRight", "ArrowRight", "5", "Space");
    await you.sees(/Solvable in 2 steps/);
    await you.page.reload();
    await you.click("Editor");
    await you.sees("No faults");
    await you.click("Share");
    const download = you.page.waitForEvent("download");
    await you.click("Download the level's file");
    assert.match(await readFile(await (await download).path(), "utf8"), /"#@\$ \. {3}#"/);
    await you.click("Copy a link with a solution");
    await you.page.locator("dialog[open]").waitFor();
    const link = await you.page.locator("#link").inputValue();
    assert.ok(link.startsWith(`${address}#level=1.`), link);
    assert.match(String(inflateSync(Buffer.from(link.split("=1.")[1], "base64url"))), /solution: "(rr|2r)"/);

    await you.page.goto("about:blank");
    await you.page.goto(link);
    await you.sees("0 steps");
    await you.press("d");
    await you.click("Edit");
    await you.sees(/a copy of a link/);
    await you.press("Escape", "d");
    await you.sees(/Solved in 2 steps/);
  });

  visit("bad links and files are explained, and a level's text stays text", async (you, address) => {
    await you.page.goto(address + linkTo(SWING).slice(0, -9));
    await you.sees(/cut short or damaged/);
    await you.page.goto(address + linkTo(`Level(map: ["@"]) //${"x".repeat(1 << 20)}`));
    await you.sees(/too large for a link/);
    await you.page.goto(address + linkTo(SWING));
    await you.sees(MARKUP);
    assert.equal(await you.page.locator("img").count(), 0);

    await you.press("Escape", "Escape");
    const chooser = you.page.waitForEvent("filechooser");
    await you.click("Open a file");
    await (await chooser).setFiles({ name: "pack.xsb", mimeType: "text/plain", buffer: Buffer.from(PACK, "utf16le") });
    await you.sees("0 of 2 solved");
    assert.equal(new URL(you.page.url()).hash, "");
    const dataTransfer = await you.page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(['Level(map: ["@?"])'], "mine.ron"));
      return transfer;
    });
    await you.page.dispatchEvent("canvas", "drop", { dataTransfer });
    await you.sees(/mine\.ron:1:15: unknown glyph/);
  });

  for (const [trouble, words] of /** @type {const} */ ([
    ["Storage.prototype.setItem = () => { throw new Error() }", /storage is full/],
    ["Object.defineProperty(window, 'localStorage', { get() { throw new Error() } })", /forbids storage/],
  ])) {
    visit(`play goes on after ${words}`, async (you, address) => {
      await you.page.addInitScript(trouble);
      await you.page.goto(address + linkTo('Level(map: ["@$."])'));
      await you.sees(words);
      await you.press("d");
      await you.sees("Best 1");
    });
  }

  visit("without WebGL there is a plain message", async (you, address) => {
    await you.page.addInitScript("HTMLCanvasElement.prototype.getContext = () => null");
    await you.page.goto(address);
    await you.page.getByText("needs WebGL 2").waitFor();
  });
});

describe("on a phone", async () => {
  const visit = await on(PHONE);

  visit("swipes, taps and buttons win a level, upright and on its side", async (you, address) => {
    const { width, height } = PHONE.viewport;
    await you.page.goto(address + linkTo(SWING));
    await you.sees("Grab");
    assert.equal(await you.page.locator("canvas").evaluate((it) => it.getAttribute("width")), String(width * 3));
    await you.touch([[150, 300]], [[110, 300]], [[100, 300]]);
    await you.sees("1");
    await you.tap("Undo");
    await you.sees("0");
    await you.tap("Hint");
    await you.sees(/^Round you/);

    await you.page.setViewportSize({ width: height, height: width });
    await you.sees("0 steps");
    await you.touch([[150, 200]], [[190, 200]]);
    await you.sees(/The box won't move: the wall is in its way/);
    await you.tap("Grab");
    await you.tap("↺");
    await you.sees("3 steps");
    await you.touch([[150, 200]], [[110, 200]]);
    await you.sees(/Solved in 4 steps/);
  });
});
