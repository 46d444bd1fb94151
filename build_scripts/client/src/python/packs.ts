/** Downloading the packs that hold Python, once for all workers and all visits. */

import { PACKS_CACHE, packKey } from "../offline/protocol.ts";
import type { PackList, Start } from "../page.ts";
import { t } from "../words.ts";
import { type Bytes, read } from "./archive.ts";
import { download } from "./download.ts";
import { Failure } from "./failure.ts";
import { fromScript } from "./scripts.ts";

/** The next stage is asked for this many bytes early, so that the line never idles. */
const OVERLAP = 300_000;

/** Storing a pack copies it, which can wait until the worker has got going with it. */
const KEEP_AFTER_MS = 250;

/**
 * In the order that a start uses them. Python gets on with one stage while the next downloads, which it could
 * not if they all shared the line and arrived together.
 */
function stages({ interpreter, stdlib, numpy, imports, course }: Start): string[][] {
  return [[interpreter, stdlib], [numpy], [...imports, course]];
}

/** In `localStorage` once the origin has kept any pack. That can be asked at once, and Cache Storage cannot. */
const HAS_KEPT = "__explorable_packs";

export function mayHaveKept(): boolean {
  try {
    // A saved copy has filled the store itself.
    return HAS_KEPT in localStorage || Boolean(navigator.serviceWorker?.controller);
  } catch {
    return true;
  }
}

export const firstPacks = (start: Start) => stages(start).flat();

export class Packs {
  private downloads = new Map<string, Promise<Bytes>>();
  /** The packs whose copies are not to be trusted, and since when. */
  private suspect = new Map<string, number>();
  private received = new Map<string, number>();
  private watchers = new Set<() => void>();
  private store?: Promise<Cache | undefined>;

  constructor(
    readonly folder: URL,
    readonly list: PackList,
    /** That of the page which the reader is on. */
    public start: Start,
  ) {}

  /** In bytes. */
  size(names: string[]): number {
    return names.reduce((sum, name) => sum + this.list[name].size, 0);
  }

  /** The share of their bytes that is here. */
  share(names: string[]): number {
    return names.reduce((sum, name) => sum + (this.received.get(name) ?? 0), 0) / this.size(names);
  }

  watch(changed: () => void, signal: AbortSignal): void {
    this.watchers.add(changed);
    signal.addEventListener("abort", () => this.watchers.delete(changed));
  }

  /** Whether a start would download next to nothing. */
  async stored(): Promise<boolean> {
    return this.downloads.has(this.start.numpy) || Boolean(await this.kept(this.start.numpy));
  }

  /** Those of these packs that need no download. */
  async here(names: string[]): Promise<string[]> {
    const isHere = (name: string) =>
      this.received.get(name) === this.list[name].size ||
      (mayHaveKept() && !this.suspect.has(name) && this.kept(name));
    const found = await Promise.all(names.map(isHere));
    return names.filter((_, at) => found[at]);
  }

  /** A pack, still zipped. One that is `urgent` waits for no other. */
  async get(name: string, urgent = false): Promise<ArrayBuffer> {
    return read(await this.unread(name, urgent)).catch(() => Promise.reject(this.discard([name])));
  }

  /** The same, to hand to a worker. */
  unread(name: string, urgent = false): Promise<Bytes> {
    const pack =
      this.downloads.get(name) ??
      this.obtain(name, urgent).catch((error) => {
        this.downloads.delete(name);
        this.count(name, 0);
        this.suspect.set(name, Date.now());
        throw error instanceof Failure ? error : new Failure("download", t("download_failed"));
      });
    this.downloads.set(name, pack);
    return pack;
  }

  /** One pack is damaged. Whatever did that may have got at the others, so the next try downloads all afresh. */
  discard(names = Object.keys(this.list)): Failure {
    for (const name of names) {
      this.downloads.delete(name);
      this.received.delete(name);
      this.suspect.set(name, Date.now());
    }
    this.openStore()
      .then((store) => Promise.all(names.map((name) => store?.delete(packKey(this.url(name))))))
      .catch(() => {});
    return new Failure("download", t("download_failed"));
  }

  /** Without waiting for the store to open, since each wait on a page that is being laid out is a long one. */
  private async kept(name: string): Promise<Response | undefined> {
    try {
      return await caches.match(packKey(this.url(name)), { cacheName: PACKS_CACHE });
    } catch {
      return undefined;
    }
  }

  private url(name: string): URL {
    return new URL(this.list[name].file, this.folder);
  }

  /**
   * Hosts' cache headers vary, so the packs are kept here, where the browser allows it. Each site on the origin
   * lists those that it uses, and one that no site lists is cleared.
   */
  private openStore(): Promise<Cache | undefined> {
    const open = async () => {
      // The space that an earlier release took for this site alone.
      await caches.delete(`${PACKS_CACHE} ${this.folder}`);
      const store = await caches.open(PACKS_CACHE);
      await store.put(
        this.folder,
        Response.json(Object.keys(this.list).map((name) => packKey(this.url(name)))),
      );
      const keys = (await store.keys()).map(({ url }) => url);
      const lists = keys
        .filter((key) => key.endsWith("/"))
        .map(async (site) => (await store.match(site))?.json());
      const used = (await Promise.all(lists)).flat();
      for (const key of keys) if (!key.endsWith("/") && !used.includes(key)) await store.delete(key);
      return store;
    };
    this.store ??= open().catch(() => undefined);
    return this.store;
  }

  private async obtain(name: string, urgent: boolean): Promise<Bytes> {
    const [url, { file, size }] = [this.url(name), this.list[name]];
    const since = this.suspect.get(name);
    // On a first visit the download starts at once, since any wait lasts until the page is laid out.
    const unkept = since || !mayHaveKept();
    const kept = unkept ? undefined : await (await this.kept(name))?.blob().catch(() => undefined);
    let pack: Bytes | undefined = kept?.size === size ? kept : undefined;
    if (!pack) {
      if (!urgent) await this.turnOf(name);
      // An address that no cache on the way has seen.
      const source = since ? new URL(`?again=${since}`, url) : url;
      pack = file.endsWith(".js")
        ? await fromScript(source, file)
        : await download(source, size, (bytes) => this.count(name, bytes));
      const whole = pack;
      new Promise((go) => setTimeout(go, KEEP_AFTER_MS))
        .then(() => this.openStore())
        // It may have proved damaged by now.
        .then((store) =>
          this.downloads.has(name) ? store?.put(packKey(url), new Response(whole)) : undefined,
        )
        .then(() => localStorage.setItem(HAS_KEPT, ""))
        .catch(() => {});
    }
    this.count(name, size);
    return pack;
  }

  /** Resolves once the earlier stages' downloads, if any are under way, are nearly here. */
  private turnOf(name: string): Promise<void> {
    // Any other pack goes with the last.
    const stage = stages(this.start).findIndex((names) => names.includes(name));
    const earlier = stages(this.start).slice(0, stage).flat();
    const left = (other: string) =>
      this.downloads.has(other) ? this.list[other].size - (this.received.get(other) ?? 0) : 0;
    return new Promise((resolve) => {
      const check = () => {
        if (earlier.reduce((sum, other) => sum + left(other), 0) > OVERLAP) return;
        this.watchers.delete(check);
        resolve();
      };
      this.watchers.add(check);
      check();
    });
  }

  private count(name: string, bytes: number): void {
    this.received.set(name, bytes);
    for (const changed of this.watchers) changed();
  }
}
