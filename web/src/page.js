// Loads the game, and does for it what only a page can.

/** Keeps a cache from mixing the files of two builds. */
const STAMP = new URL(import.meta.url).search;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no #${id}`);
}

const canvas = element("game", HTMLCanvasElement);
const cover = element("cover", HTMLElement);
const progress = element("progress", HTMLProgressElement);
const message = element("message", HTMLElement);
const picker = element("file", HTMLInputElement);
const dialog = element("share", HTMLDialogElement);
const link = element("link", HTMLInputElement);

/** @param {string} why */
function giveUp(why) {
  [cover.hidden, progress.hidden, message.textContent] = [false, true, why];
}

async function compile() {
  const response = await fetch(`game.data${STAMP}`);
  if (!response.ok || !response.body) throw new Error(`${response.status} for game.data`);
  const counter = new TransformStream({
    transform(chunk, next) {
      progress.value += chunk.length;
      next.enqueue(chunk);
    },
  });
  const bytes = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(bytes, { headers: { "content-type": "application/wasm" } }));
}

/** A browser keeps sound off until the first press, and the game doesn't know when that is. */
function wakeSoundAtFirstPress() {
  globalThis.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      for (const type of ["keydown", "pointerup", "touchend"]) addEventListener(type, () => this.resume(), true);
    }
  };
}

/** The canvas would swallow these. */
function leaveBrowserItsKeys() {
  /** @param {KeyboardEvent} event */
  const filter = (event) => {
    const isShortcut = (event.ctrlKey || event.metaKey) && ["r", "l", "v", "f"].includes(event.key.toLowerCase());
    if (isShortcut || ["F5", "F12"].includes(event.key)) event.stopPropagation();
  };
  addEventListener("keydown", filter, true);
}

async function copyLink() {
  const copied = element("copied", HTMLElement);
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    copied.textContent = "It is copied.";
  } catch {
    copied.textContent = "Copy it from the box.";
  }
}

/** @type {PageHost["listen"]} */
function listen(mostBytes, onFile, onText, wake) {
  /** @param {File | undefined} file */
  const open = async (file) => {
    // A folder can't be read, and counts as an empty file.
    const bytes = await file?.slice(0, mostBytes).arrayBuffer().catch(() => new ArrayBuffer(0));
    if (file && bytes) onFile(file.name, new Uint8Array(bytes));
    canvas.focus();
  };
  picker.addEventListener("change", () => open(picker.files?.[0]).then(() => (picker.value = "")));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const [file, text] = [event.dataTransfer?.files[0], event.dataTransfer?.getData("text")];
    if (file) open(file);
    else if (text) onText(text);
  });
  addEventListener("paste", (event) => dialog.open || onText(event.clipboardData?.getData("text") ?? ""));
  addEventListener("hashchange", () => location.hash && onText(location.hash));
  addEventListener("gamepadconnected", wake);
}

/**
 * @param {WebAssembly.Module} program
 * @returns {PageHost}
 */
function host(program) {
  /** @type {Map<number, Worker>} */
  const searches = new Map();
  let started = 0;
  return {
    listen,
    order: () => undefined,
    matches: (query) => matchMedia(query).matches,
    fragment: () => location.hash,
    setFragment: (text) => history.replaceState(null, "", text ? `#${text}` : location.pathname + location.search),
    pick: () => picker.click(),
    ask: (question, text) => prompt(question, text),
    share(text) {
      link.value = new URL(`#${text}`, location.href).href;
      dialog.showModal();
      copyLink();
    },
    download(name, text) {
      const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
    showWords(words, boxes) {
      const spans = words.map((textContent, place) => {
        const span = Object.assign(document.createElement("span"), { textContent });
        const [left, top, width, height] = [...boxes.subarray(place * 4, place * 4 + 4)].map((it) => `${it}px`);
        Object.assign(span.style, { left, top, width, height });
        return span;
      });
      element("words", HTMLElement).replaceChildren(...spans);
      if (!cover.hidden && !progress.hidden) {
        cover.hidden = true;
        canvas.focus();
      }
    },
    startSearch(order, onReply) {
      const worker = new Worker(`search.js${STAMP}`, { type: "module" });
      worker.onmessage = (event) => onReply(event.data);
      worker.onerror = (event) => {
        event.preventDefault();
        onReply("");
      };
      worker.postMessage({ program, order });
      searches.set(++started, worker);
      return started;
    },
    stopSearch(number) {
      searches.get(number)?.terminate();
      searches.delete(number);
    },
  };
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    return giveUp("This game needs WebGL 2, which this browser lacks or has turned off. Try another browser.");
  }
  message.textContent = "Loading…";
  /** @type {[WebAssembly.Module, Bindings]} */
  const [program, game] = await Promise.all([compile(), import(`./game.js${STAMP}`)]);
  const stopped = () => giveUp("The game has stopped. Reload the page to go on from what was kept.");
  addEventListener("error", (event) => event.error instanceof WebAssembly.RuntimeError && stopped());
  canvas.addEventListener("webglcontextlost", stopped);
  element("copy", HTMLElement).addEventListener("click", copyLink);
  dialog.addEventListener("close", () => canvas.focus());
  wakeSoundAtFirstPress();
  leaveBrowserItsKeys();
  globalThis.muscleman = host(program);
  await game.default({ module_or_path: program });
}

start().catch((error) => giveUp(`The game could not be loaded (${error}). Reload the page to try again.`));
