/**
 * What the page tells the game, with its text:
 * - `file`: its name. It alone comes with bytes
 * - `paste`: a link, or whatever is pasted
 * - `back`: the depth that the browser has gone back to
 * - `typing`: what the field holds now; `answer`, `save` and `cancel` end that
 * - `wake`: nothing
 */
type PageEvent = "file" | "paste" | "back" | "typing" | "answer" | "save" | "cancel" | "wake";

/** What the game calls in the page. */
interface PageHost {
  /** A file is cut off after `mostBytes`. */
  listen(mostBytes: number, onEvent: (kind: PageEvent, text: string, bytes: Uint8Array) => void): void;
  matches(mediaQuery: string): boolean;
  fragment(): string;
  /** How many screens lie between the title and this one, and the link that is open. */
  setPlace(depth: number, fragment: string): void;
  useTab(hasUse: boolean): void;
  isSoundBlocked(): boolean;
  persist(): void;
  pick(): void;
  share(link: string): void;
  download(name: string, bytes: Uint8Array<ArrayBuffer>): void;
  openField(question: string, text: string, mistake: string, mostChars: number): void;
  closeField(): void;
  /** With the CSS that places each. Those with a colour are seen. */
  showWords(words: string[], styles: string[]): void;
  /** The game's title, and the page's own messages in the player's language. */
  setWords(language: string, title: string, ids: string[], words: string[]): void;
  stop(): void;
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
