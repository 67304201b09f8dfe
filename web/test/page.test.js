// What browsers and hosts do to a page.

import assert from "node:assert/strict";
import { describe } from "node:test";
import { DESKTOP, linkTo, on } from "./browser.js";

const CORRIDOR = 'Level(map: ["@         E"], solution: "rrrrrrrrrr")';

/** Notes the loudest sample that is played while sound is allowed. */
const LISTEN = `{
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (...times) {
    if (this.context.state === "running") {
      globalThis.loudest = Math.max(globalThis.loudest ?? 0, ...this.buffer.getChannelData(0));
    }
    return start.apply(this, times);
  };
}`;

/** @param {string} words */
const shows = (words) => `document.querySelector("#words")?.textContent.includes(${JSON.stringify(words)})`;

describe("the page", async () => {
  const visit = await on(DESKTOP);

  visit("there is sound after the first press, and a solution plays untouched", async (you, address) => {
    await you.page.addInitScript(LISTEN);
    await you.page.goto(address + linkTo(CORRIDOR));
    await you.untouchedUntil(`${shows("0 steps")} && muscleman.isSoundBlocked()`);
    await you.page.keyboard.press("v");
    await you.untouchedUntil(shows("Back to your game"));
    await you.untouchedUntil(`[...document.querySelectorAll("span")].some((it) => it.textContent === "10 steps")`);
    await you.untouchedUntil("globalThis.loudest > 0.01");
  });

  visit("Meta+Z undoes once, and the browser keeps its own keys and its Back", async (you, address) => {
    await you.page.goto(address + linkTo(CORRIDOR));
    await you.sees("0 steps");
    await you.press("d", "d", "d");
    await you.page.keyboard.down("Meta");
    await you.page.keyboard.down("z");
    await you.page.keyboard.up("Meta");
    await you.settle(60);
    await you.sees("2 steps");

    await you.page.evaluate(() => {
      document.body.dataset.taken = "";
      const note = (/** @type {KeyboardEvent} */ event) => {
        if (event.defaultPrevented && !/Control|Alt/.test(event.key)) document.body.dataset.taken += event.key;
      };
      addEventListener("keydown", (event) => setTimeout(note, 0, event), true);
    });
    await you.press("Control+=", "Control+p", "Alt+ArrowRight", "d", "Tab");
    await you.sees("3 steps");
    assert.equal(await you.page.locator("body").getAttribute("data-taken"), "d");

    await you.click("Help");
    await you.sees("Basics");
    await you.page.goBack();
    await you.sees("3 steps");
    await you.page.goBack();
    await you.sees("Your levels");
  });

  visit("titles in any script are drawn, each unlike the others", async (you, address) => {
    // As boxes, those of one length would be alike.
    const titles = ["Жук", "Щит", "łęś", "ążń", "λξψ", "倉庫番", "あいう"];
    const pictures = new Set();
    for (const title of titles) {
      await you.page.goto(address + linkTo(`Level(title: "${title}", map: ["@E"])`));
      pictures.add((await you.picture(title)).toString("base64"));
    }
    assert.equal(pictures.size, titles.length);
  });

  visit("a hint comes offline, and a link can be pasted", async (you, address) => {
    await you.page.goto(address);
    await you.click("Paste a link");
    await you.page.context().setOffline(true);
    await you.page.locator("#answer").fill("hello");
    await you.press("Enter");
    await you.page.getByText("no link").waitFor();
    await you.page.locator("#answer").fill(`Try https://example.org/${linkTo('Level(map: ["@$ ."])')} some time`);
    await you.press("Enter");
    await you.click("Hint");
    await you.sees(/^Hint: move right/);
  });

  visit("while its script loads, it doesn't ask for JavaScript", async (you, address) => {
    await you.page.route(/page\.js/, () => {});
    await you.page.goto(address, { waitUntil: "commit" });
    await you.page.getByText("Loading").waitFor();
    assert.doesNotMatch(await you.page.locator("body").innerText(), /JavaScript/);
  });
});
