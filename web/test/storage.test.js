// What the browser keeps of a player's and a designer's work.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe } from "node:test";
import { DESKTOP, Visitor, linkTo, on } from "./browser.js";

const PACK = "; First\n\n#####\n#@$.#\n#####\n\n; Second\n\n######\n#@ $.#\n######\n";
const THIRD = "\n; Third\n\n#####\n#.$@#\n#####\n";

describe("storage", async () => {
  const visit = await on(DESKTOP);

  visit("an opened file is kept, keeps its progress when it changes, and travels in a backup", async (you, address) => {
    await you.page.goto(address);
    await you.opens("Open a file", "pack.xsb", Buffer.from(`\uFEFF${PACK}`, "utf16le"));
    await you.sees("0 of 2 solved");
    await you.press("Enter", "d");
    await you.sees("Best 1");
    await you.press("Escape", "Escape");
    await you.opens("Open a file", "pack.xsb", Buffer.from(PACK + THIRD));
    await you.sees("1 of 3 solved");
    await you.press("Escape");
    await you.click("Settings");
    const backup = await you.downloads("Save a backup of everything");

    await you.page.evaluate(() => localStorage.clear());
    await you.page.reload();
    await you.opens("Open a file", "backup.ron", backup);
    await you.sees(/The backup is put back/);
    await you.press("ArrowDown");
    await you.click("Your levels");
    await you.sees(/^Deleted: pack\.xsb, 2 levels/);
    await you.click("Play");
    await you.sees("1 of 3 solved");
  });

  visit("typing outlasts a click on Save, a double click does one thing, and tabs keep their drafts", async (you, address) => {
    await you.page.goto(address);
    await you.click("Editor");
    await you.click("Level");
    const { x, y } = await you.middle("Wider");
    await you.page.mouse.click(x, y);
    await you.sees(/^Size: 10/);
    await you.page.mouse.click(x, y);
    await you.sees(/^Size: 11/);
    await you.click(/^Title:/);
    await you.page.locator("#answer").fill("倉庫 é");
    await you.click("Save");
    await you.page.getByLabel("Save as").fill("mine");
    await you.press("Enter");
    await you.sees("倉庫 é · mine.ron");

    const other = new Visitor(await you.page.context().newPage());
    await other.page.goto(address);
    await other.click("Editor");
    await other.sees("倉庫 é · mine.ron");
    await other.press("Space");
    await other.sees(/· unsaved$/);
    await other.page.close();

    await you.click("Open");
    await you.sees(/^Unsaved: .*mine\.ron/);
    await you.sees(/^mine\.ron · /);
    // The second click would land on the board.
    const edit = await you.page.locator("#words").getByText("Edit", { exact: true }).last().boundingBox();
    assert.ok(edit);
    await you.page.mouse.click(edit.x + 5, edit.y + 5, { clickCount: 2, delay: 60 });
    await you.sees("倉庫 é · mine.ron");
  });

  for (const [trouble, words] of /** @type {const} */ ([
    ["Storage.prototype.setItem = () => { throw new Error() }", /is not being kept/],
    ["Object.defineProperty(window, 'localStorage', { get() { throw new Error() } })", /Nothing can be kept/],
  ])) {
    visit(`play goes on, and the screen goes on saying ${words}`, async (you, address) => {
      await you.page.addInitScript(trouble);
      await you.page.goto(address + linkTo('Level(map: ["@$."])'));
      await you.sees("0 steps");
      await you.press("d");
      await you.sees("Best 1");
      assert.equal(await you.find(/data\//).count(), 0);
      await you.press("Escape", "Escape");
      await you.sees(words);
      assert.match(String(await you.downloads("Save a backup")), /best_steps/);
    });
  }

  visit("storage of version 1 still opens", async (you, address) => {
    const fixture = new URL("../../crates/muscleman_play/tests/version-1/local-storage.json", import.meta.url);
    await you.page.addInitScript(`Object.assign(localStorage, ${await readFile(fixture, "utf8")})`);
    await you.page.goto(address);
    await you.click("Your levels");
    await you.sees(/^pack\.xsb, 2 levels/);
    await you.click("Play");
    await you.sees("1 of 2 solved");
  });

  visit("damaged progress can be set aside", async (you, address) => {
    await you.page.addInitScript('localStorage.setItem("muscleman:data/progress.ron", "1\\n(oops")');
    await you.page.goto(address);
    await you.sees(/^your progress/);
    await you.click("Set it aside");
    await you.sees(/progress is kept again/);
  });
});
