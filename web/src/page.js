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
const field = element("field", HTMLFormElement);
const answer = element("answer", HTMLInputElement);

/** @type {(kind: PageEvent, text?: string, bytes?: Uint8Array) => void} */
let tell = () => {};

/**
 * The page's messages by their ids, once the game has given them.
 * @type {Map<string, string>}
 */
let messages = new Map();

/** @type {PageHost["setWords"]} */
function setWords(language, title, ids, words) {
  messages = new Map(ids.map((id, place) => [id, words[place]]));
  [document.documentElement.lang, document.title] = [language, title];
  canvas.ariaLabel = messages.get("page-board") ?? null;
  for (const label of document.querySelectorAll("[data-message]")) {
    label.textContent = messages.get(label.getAttribute("data-message") ?? "") ?? "";
  }
}

/** @param {string} why */
function giveUp(why) {
  [cover.hidden, progress.hidden, message.textContent] = [false, true, why];
}

function stop() {
  giveUp(messages.get("page-stopped") ?? "The game has stopped. Reload the page to go on from what was kept.");
}

/** @param {string} name */
async function load(name) {
  const response = await fetch(name + STAMP);
  if (!response.ok) throw new Error(`${response.status} for ${name}`);
  return response;
}

/**
 * Gives an address for a script that still works offline, and after the site has been replaced.
 * @param {string} name
 */
async function holdScript(name) {
  return URL.createObjectURL(new Blob([await (await load(name)).text()], { type: "text/javascript" }));
}

async function compile() {
  // `web/build` puts a byte in front, since itch.io has browsers unpack whatever starts as gzip does.
  const unwrap = new TransformStream({
    transform(chunk, next) {
      const rest = chunk.subarray(progress.value ? 0 : 1);
      progress.value += chunk.length;
      next.enqueue(rest);
    },
  });
  const bytes = (await load("game.data")).body?.pipeThrough(unwrap).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(bytes, { headers: { "content-type": "application/wasm" } }));
}

/**
 * A browser keeps sound off until the first press. The bindings take the class as they are imported, so this
 * has to come first.
 * @returns {PageHost["isSoundBlocked"]}
 */
function startSoundAtFirstPress() {
  /** @type {AudioContext | undefined} */
  let sound;
  globalThis.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      sound = this;
    }
  };
  for (const type of ["keydown", "pointerdown", "pointerup", "touchend"]) {
    addEventListener(type, () => sound?.state === "running" || sound?.resume(), true);
  }
  return () => sound?.state !== "running";
}

/**
 * The canvas would swallow every key.
 * @returns {PageHost["useTab"]}
 */
function leaveBrowserItsKeys() {
  const MODIFIERS = ["Control", "Meta", "Alt", "Shift"];
  let hasUseForTab = false;
  /** @param {KeyboardEvent} event */
  const isOurs = ({ key, code, ctrlKey, metaKey, altKey, shiftKey }) => {
    if (MODIFIERS.includes(key)) return true;
    if (key === "Tab") return hasUseForTab && !(shiftKey || ctrlKey || metaKey || altKey);
    // A keyboard of another script has its Latin letters where a US one has.
    const letter = /^[ -~]$/.test(key) ? key.toUpperCase() : code.replace("Key", "");
    if (ctrlKey || metaKey) return !altKey && (/^[ZYSO]$/.test(letter) || (ctrlKey && key.startsWith("Arrow")));
    return !altKey && !/^(F5|F12|Browser.*)$/.test(key);
  };
  addEventListener("keydown", (event) => event.target !== canvas || isOurs(event) || event.stopPropagation(), true);
  return (hasUse) => void (hasUseForTab = hasUse);
}

/**
 * Keeps an entry in the browser's history for each screen on the way to this one.
 * @returns {PageHost["setPlace"]}
 */
function followScreens() {
  /** Tells our entries from those before a reload. */
  const visit = Math.random();
  let [depth, wanted, hash, isRewinding] = [0, 0, location.hash, false];
  const address = () => location.pathname + location.search + hash;
  const catchUp = () => {
    history.replaceState({ visit, depth }, "", address());
    while (depth < wanted) history.pushState({ visit, depth: ++depth }, "", address());
    isRewinding = depth > wanted;
    if (isRewinding) history.go(wanted - depth);
  };
  addEventListener("popstate", ({ state }) => {
    if (state?.visit !== visit) {
      // Someone has changed the address.
      if (location.hash && location.hash !== hash) tell("paste", location.hash);
      [depth, hash] = [wanted, location.hash];
    } else {
      depth = state.depth;
      if (!isRewinding && depth < wanted) tell("back", String((wanted = depth)));
    }
    catchUp();
  });
  catchUp();
  return (newDepth, fragment) => {
    [wanted, hash] = [newDepth, fragment && `#${fragment}`];
    if (!isRewinding) catchUp();
  };
}

/** @returns {Pick<PageHost, "openField" | "closeField">} */
function textField() {
  answer.addEventListener("input", () => tell("typing", answer.value));
  element("cancel", HTMLElement).addEventListener("click", () => tell("cancel"));
  field.addEventListener("submit", (event) => {
    event.preventDefault();
    tell("answer");
  });
  field.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.isComposing) tell("cancel");
    if (event.key.toLowerCase() === "s" && (event.ctrlKey || event.metaKey) && !event.altKey) {
      event.preventDefault();
      tell("save");
    }
  });
  return {
    openField(question, text, mistake, maxLength) {
      element("question", HTMLElement).textContent = question;
      element("mistake", HTMLElement).textContent = mistake;
      field.hidden = false;
      Object.assign(answer, { value: text, maxLength }).focus();
    },
    closeField() {
      field.hidden = true;
      canvas.focus();
    },
  };
}

async function copyLink() {
  const copied = element("copied", HTMLElement);
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    copied.textContent = messages.get("page-copied") ?? "";
  } catch {
    copied.textContent = messages.get("page-copy-yourself") ?? "";
  }
}

/** @type {PageHost["listen"]} */
function listen(mostBytes, onEvent) {
  tell = (kind, text = "", bytes = new Uint8Array()) => onEvent(kind, text, bytes);
  /** @param {File | undefined} file */
  const open = async (file) => {
    // A folder can't be read, and counts as an empty file.
    const bytes = await file?.slice(0, mostBytes).arrayBuffer().catch(() => new ArrayBuffer(0));
    if (file && bytes) tell("file", file.name, new Uint8Array(bytes));
    canvas.focus();
  };
  picker.addEventListener("change", () => open(picker.files?.[0]).then(() => (picker.value = "")));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const [file, text] = [event.dataTransfer?.files[0], event.dataTransfer?.getData("text")];
    if (file) open(file);
    else if (text) tell("paste", text);
  });
  addEventListener("paste", (event) => {
    if (!(event.target instanceof HTMLInputElement)) tell("paste", event.clipboardData?.getData("text"));
  });
  addEventListener("gamepadconnected", () => tell("wake"));
}

/** @type {PageHost["share"]} */
function share(text) {
  const address = document.querySelector("meta[name=address]")?.getAttribute("content");
  link.value = new URL(`#${text}`, address || location.href).href;
  dialog.showModal();
  copyLink();
}

/** @type {PageHost["download"]} */
function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {PageHost["showWords"]} */
function showWords(words, styles) {
  const spans = words.map((textContent, place) => {
    const span = Object.assign(document.createElement("span"), { textContent });
    span.style.cssText = styles[place];
    return span;
  });
  element("words", HTMLElement).replaceChildren(...spans);
  if (!cover.hidden && !progress.hidden) {
    cover.hidden = true;
    canvas.focus();
  }
}

/**
 * @param {WebAssembly.Module} program
 * @param {string} bindings The address of its bindings.
 * @param {string} script The address of a worker's script.
 * @returns {Pick<PageHost, "startSearch" | "stopSearch">}
 */
function searches(program, bindings, script) {
  /** @type {Map<number, Worker>} */
  const workers = new Map();
  let started = 0;
  return {
    startSearch(order, onReply) {
      const worker = new Worker(script, { type: "module" });
      worker.onmessage = (event) => onReply(event.data);
      worker.onerror = (event) => {
        event.preventDefault();
        onReply("");
      };
      worker.postMessage({ program, bindings, order });
      workers.set(++started, worker);
      return started;
    },
    stopSearch(number) {
      workers.get(number)?.terminate();
      workers.delete(number);
    },
  };
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    return giveUp("This game needs WebGL 2, which this browser lacks or has turned off. Try another browser.");
  }
  const [program, bindings, worker] = await Promise.all([compile(), holdScript("game.js"), holdScript("search.js")]);
  addEventListener("error", (event) => event.error instanceof WebAssembly.RuntimeError && stop());
  canvas.addEventListener("webglcontextlost", stop);
  element("copy", HTMLElement).addEventListener("click", copyLink);
  dialog.addEventListener("close", () => canvas.focus());
  /** @type {Promise<boolean> | undefined} */
  let persisted;
  globalThis.muscleman = {
    listen,
    share,
    download,
    setWords,
    showWords,
    stop,
    order: () => undefined,
    matches: (query) => matchMedia(query).matches,
    fragment: () => location.hash,
    pick: () => picker.click(),
    persist: () => void (persisted ??= navigator.storage?.persist().catch(() => false)),
    setPlace: followScreens(),
    useTab: leaveBrowserItsKeys(),
    isSoundBlocked: startSoundAtFirstPress(),
    ...textField(),
    ...searches(program, bindings, worker),
  };
  /** @type {Bindings} */
  const game = await import(bindings);
  await game.default({ module_or_path: program });
}

start().catch((error) => giveUp(`The game could not be loaded (${error}). Reload the page to try again.`));
