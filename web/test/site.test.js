// Plays the site that `web/build` has made.

import assert from "node:assert/strict";
import { describe } from "node:test";
import { inflateSync } from "node:zlib";
import { DESKTOP, PHONE, linkTo, on } from "./browser.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const SWING = `Level(title: "${MARKUP}", nudge: "Round you.", map: ["#####", "#.  #", "# @$#", "#####"])`;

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
    assert.match(String(await you.downloads("Download the level's file")), /"#@\$ \. {3}#"/);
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

    const dataTransfer = await you.page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(['Level(map: ["@?"])'], "mine.ron"));
      return transfer;
    });
    await you.page.dispatchEvent("canvas", "drop", { dataTransfer });
    await you.sees(/^mine\.ron:1:15: unknown glyph/);
  });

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
    await you.sees(/^Swipe to walk/);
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

  visit("a tap on a swing's mark swings, and a tap on a player chooses him", async (you, address) => {
    // The board is five cells wide, and fills most of the screen's width.
    const cell = (16 * 10) / PHONE.deviceScaleFactor;
    await you.page.goto(address + linkTo(`Level(map: ["@    ", "  P$ ", "  .  "], legend: {'P': [PlayerFacing(Right)]})`));
    const [top, bottom] = [await you.middle("0"), await you.middle(/^Swipe to walk/)];
    const [x, y] = [PHONE.viewport.width / 2, (top.y + bottom.y) / 2 - 20];
    await you.page.touchscreen.tap(x, y);
    await you.sees("Player 2");
    await you.tap("Grab");
    await you.sees("1");
    await you.page.touchscreen.tap(x, y + cell);
    await you.sees(/Solved in 2 steps/);
  });
});
