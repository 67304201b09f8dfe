// A worker that runs the game's program for one search, and ends. A fresh one each time gives its memory back.

/** @param {MessageEvent<{ program: WebAssembly.Module, bindings: string, order: string }>} event */
onmessage = async ({ data: { program, bindings, order } }) => {
  globalThis.muscleman = { order: () => order, reply: (text) => postMessage(text) };
  try {
    /** @type {Bindings} */
    const game = await import(bindings);
    await game.default({ module_or_path: program });
  } catch (error) {
    console.error(error);
    postMessage("");
  }
  close();
};
