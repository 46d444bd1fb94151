/** Where progress is kept: texts by key, in the browser or in somebody else's record. */

/** Any method may throw. `write` must, when the text is not kept. */
export interface StorageArea {
  read(key: string): string | null;
  write(key: string, text: string | null): void;
  keys(): string[];
  /** Tell of changes made elsewhere, such as in another tab. */
  watch?(changed: () => void): void;
}

/** The formats that are read. The first is the one that is written. */
const FORMATS = [3, 2, 1];

/** How the keys under `path` start, in each format. */
export function prefixesOf(...path: string[]): string[] {
  return FORMATS.map((format) => `explorable/${format}/${path.map(encodeURIComponent).join("/")}/`);
}

export const isUnder = (key: string, prefixes: string[]) => prefixes.some((prefix) => key.startsWith(prefix));

export function entriesUnder(prefixes: string[]): Record<string, string> {
  return Object.fromEntries(Object.entries(localStorage).filter(([key]) => isUnder(key, prefixes)));
}

export function setEntry(key: string, text: string | null): void {
  if (text === null) localStorage.removeItem(key);
  else localStorage.setItem(key, text);
}

const writers = new Set<(key: string) => void>();

/** Call `listener` with each key that this page writes to a storage area in the browser. */
export function onWrite(listener: (key: string) => void, signal: AbortSignal): void {
  writers.add(listener);
  signal.addEventListener("abort", () => writers.delete(listener));
}

/**
 * A part of `localStorage`, named by `path`. Each key is an entry of its own, so tabs never overwrite others.
 *
 * An earlier format's entry is read where it is, and stays until its key is removed. So opening it needs no
 * room, and an earlier copy of the course goes on working. `pick` chooses where two formats have a key.
 */
export function browserArea(
  path: string[],
  pick = (newer: string | null, older: string | null) => newer ?? older,
): StorageArea {
  const prefixes = prefixesOf(...path);
  const keysUnder = (prefix: string) =>
    Object.keys(entriesUnder([prefix])).map((key) => key.slice(prefix.length));
  return {
    read: (key) => prefixes.map((prefix) => localStorage.getItem(prefix + key)).reduce((a, b) => pick(a, b)),
    write(key, text) {
      for (const prefix of text === null ? prefixes : prefixes.slice(0, 1)) {
        setEntry(prefix + key, text);
        for (const written of writers) written(prefix + key);
      }
    },
    keys: () => [...new Set(prefixes.flatMap(keysUnder))],
    watch(changed) {
      addEventListener("storage", ({ key }) => (key === null || isUnder(key, prefixes)) && changed());
      // A page that comes back from the history's cache has heard nothing meanwhile.
      addEventListener("pageshow", ({ persisted }) => persisted && changed());
    },
  };
}

/** A storage area that never throws. What the real one refuses is held for the visit, and offered to it again later. */
export class BufferedArea {
  private held = new Map<string, string | null>();

  constructor(private area: StorageArea) {}

  get blocked(): boolean {
    try {
      this.area.read("");
      return false;
    } catch {
      return true;
    }
  }

  get saved(): boolean {
    return !this.held.size && !this.blocked;
  }

  /** What the real area has, whatever is held here. */
  stored(key: string): string | null {
    try {
      return this.area.read(key);
    } catch {
      return null;
    }
  }

  read(key: string): string | null {
    const held = this.held.get(key);
    return held === undefined ? this.stored(key) : held;
  }

  keys(): string[] {
    const keys = new Set([...(this.blocked ? [] : this.area.keys()), ...this.held.keys()]);
    return [...keys].filter((key) => this.read(key) !== null).sort();
  }

  /** Gives whether the real area took it. */
  write(key: string, text: string | null): boolean {
    try {
      this.area.write(key, text);
      this.held.delete(key);
      return true;
    } catch {
      this.held.set(key, text);
      return false;
    }
  }

  /** Write what is held again, in case there is room now. `latest` picks between that and what is stored. */
  retry(latest = (held: string | null, _stored: string | null) => held): void {
    for (const [key, text] of [...this.held]) this.write(key, latest(text, this.stored(key)));
  }

  /** Gives the means to tell whether any write from now on did not fit, and to undo them all. */
  checkpoint(): { undo(): void; refused(): boolean } {
    const held = new Map(this.held);
    const stored = new Map((this.blocked ? [] : this.area.keys()).map((key) => [key, this.area.read(key)]));
    return {
      refused: () => !this.blocked && [...this.held].some(([key, text]) => held.get(key) !== text),
      undo: () => {
        // What is new goes first, to make room.
        for (const key of this.area.keys()) if (!stored.has(key)) this.write(key, null);
        for (const [key, text] of stored) if (this.stored(key) !== text) this.write(key, text);
        this.held = held;
      },
    };
  }
}
