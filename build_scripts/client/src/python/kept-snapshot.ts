/** The page's side of `resuming.ts`. An origin keeps one snapshot, the latest, since each takes about 30 MB. */

import { CAN_WAIT } from "./messages.ts";
import { mayHaveKept } from "./packs.ts";
import type { Plan, Started } from "./resuming.ts";

const CACHE = "explorable-snapshot";
const [LINKS, CHECKSUM] = ["explorable-links", "explorable-checksum"];

/** A start has both of a small machine's cores busy for about this long. */
const CHECK_AFTER_MS = 3000;

const checksum = async (memory: ArrayBuffer) =>
  String(new Uint8Array(await crypto.subtle.digest("SHA-1", memory)));

export class KeptSnapshot {
  private key = "";
  private isSuspect = false;
  private isRefused = false;
  private isWhole?: Promise<boolean>;
  private replacements = 0;

  /** For the next worker, which is made from these `files`, each named by its content. It may prove `damaged` later. */
  async plan(files: string[], damaged: () => void): Promise<Plan<Blob>> {
    // Python's memory also has what it has found out about the browser.
    this.key = `/snapshot?${encodeURIComponent(String([...files, navigator.userAgent, CAN_WAIT]))}`;
    try {
      const kept = !this.isSuspect && mayHaveKept() && (await caches.match(this.key, { cacheName: CACHE }));
      if (kept) {
        const plan = { links: JSON.parse(kept.headers.get(LINKS) ?? ""), memory: await kept.blob() };
        this.isWhole ??= this.check(plan.memory, kept.headers.get(CHECKSUM));
        this.isWhole.then((isWhole) => isWhole || damaged());
        return plan;
      }
    } catch {
      // Python starts afresh.
    }
    return !this.isRefused;
  }

  async keep({ memory, links }: Started): Promise<void> {
    this.replacements += 1;
    try {
      const headers = { [LINKS]: JSON.stringify(links), [CHECKSUM]: await checksum(memory) };
      await caches.delete(CACHE);
      const store = await caches.open(CACHE);
      await store.put(this.key, new Response(memory, { headers }));
      [this.isSuspect, this.isWhole] = [false, Promise.resolve(true)];
    } catch {
      this.isRefused = true;
    }
  }

  private async check(memory: Blob, expected: string | null): Promise<boolean> {
    const { replacements } = this;
    await new Promise((go) => setTimeout(go, CHECK_AFTER_MS));
    // It cannot be read if another tab has replaced it meanwhile, and nothing is known against it.
    const found = await memory.arrayBuffer().then(checksum, () => expected);
    // A start that failed may have left a sound one in its place.
    if (found === expected || replacements !== this.replacements) return found === expected;
    this.distrust();
    await caches.delete(CACHE).catch(() => {});
    return false;
  }

  distrust(): void {
    this.isSuspect = true;
  }
}
