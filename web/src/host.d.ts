/** What the game calls in the page. */
interface PageHost {
  /** A file is cut off after `mostBytes`. `onText` gets links and whatever is pasted. */
  listen(
    mostBytes: number,
    onFile: (name: string, bytes: Uint8Array) => void,
    onText: (text: string) => void,
    wake: () => void,
  ): void;
  matches(mediaQuery: string): boolean;
  fragment(): string;
  setFragment(text: string): void;
  pick(): void;
  share(link: string): void;
  download(name: string, text: string): void;
  ask(question: string, text: string): string | null;
  /** With the left, top, width and height of each. */
  showWords(words: string[], boxes: Float32Array): void;
  /** `onReply` gets no text if the search fails. */
  startSearch(order: string, onReply: (text: string) => void): number;
  stopSearch(number: number): void;
  order(): undefined;
}

/** What it calls in a worker. */
interface SearchHost {
  order(): string;
  reply(text: string): void;
}

/** The bindings that `web/build` generates. */
interface Bindings {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
}

declare var muscleman: PageHost | SearchHost;
